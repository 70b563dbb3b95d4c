from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "combat.encounters"

    def ready(self) -> None:
        from characters.campaigns.signals import seats_changed
        from combat.encounters.playing import reseat

        seats_changed.connect(reseat)
