"""Keeps entrants under a condition that is renamed."""

from characters.campaigns.conditions import renamed
from characters.campaigns.models import Campaign
from combat.encounters.models import Entrant


def follow_renaming(campaign: Campaign, old: str, new: str, **_: object) -> None:
    everyone = Entrant.with_deleted.filter(encounter__campaign=campaign)
    entrants = list(everyone.exclude(conditions=[]))
    for entrant in entrants:
        entrant.conditions = renamed(entrant.conditions, old, new)
    Entrant.with_deleted.bulk_update(entrants, ["conditions"])
