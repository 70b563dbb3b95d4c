from django.apps import AppConfig


class RosterConfig(AppConfig):
    name = "characters.roster"

    def ready(self) -> None:
        from characters.campaigns.signals import (
            checks_renamed,
            condition_renamed,
            house_rules_changed,
        )
        from characters.roster.conditions import follow_checks, follow_renaming
        from characters.roster.saving import follow_house_rules

        house_rules_changed.connect(follow_house_rules)
        condition_renamed.connect(follow_renaming)
        checks_renamed.connect(follow_checks)
