from django.apps import AppConfig


class EncountersConfig(AppConfig):
    name = "combat.encounters"

    def ready(self) -> None:
        from characters.campaigns.signals import (
            condition_renamed,
            credential_lapsed,
            house_rules_changed,
            links_revoked,
            seats_changed,
        )
        from characters.roster.signals import face_changed, fighting_asked, locations_renamed
        from combat.encounters import screen_links
        from combat.encounters.fight.faces import follow_face
        from combat.encounters.fight.playing import reseat
        from combat.encounters.live import relay
        from combat.encounters.live.broadcast import dismiss_departed
        from combat.encounters.preparation import entrant_conditions, entrant_wounds
        from combat.encounters.visibility.whereabouts import fighting_known_to

        seats_changed.connect(reseat)
        credential_lapsed.connect(dismiss_departed)
        credential_lapsed.connect(relay.mark_lapse)
        links_revoked.connect(screen_links.follow_revoked_links)
        face_changed.connect(follow_face)
        fighting_asked.connect(fighting_known_to)
        locations_renamed.connect(entrant_wounds.follow_locations)
        house_rules_changed.connect(entrant_wounds.follow_house_rules)
        condition_renamed.connect(entrant_conditions.follow_renaming)
