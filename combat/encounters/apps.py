from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "combat.encounters"

    def ready(self) -> None:
        from characters.campaigns.signals import credential_lapsed, links_revoked, seats_changed
        from combat.encounters import screen_links
        from combat.encounters.live.broadcast import dismiss_departed
        from combat.encounters.playing import reseat

        seats_changed.connect(reseat)
        credential_lapsed.connect(dismiss_departed)
        links_revoked.connect(screen_links.revoke)
