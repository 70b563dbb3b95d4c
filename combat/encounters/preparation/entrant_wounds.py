"""Keeps the wounds that entrants are prepared with true when a body or the house rules change."""

from collections.abc import Mapping

from django.db.models import Prefetch

from characters.campaigns.models import Campaign
from characters.roster.models import Character
from characters.roster.saving import state_under
from characters.roster.sheet_changes import with_wounds_moved
from combat.encounters.models import Entrant
from combat.rules.core.sheets import HouseRules


def follow_locations(character: Character, moved: Mapping[str, str], **_: object) -> None:
    entrants = list(Entrant.with_deleted.filter(character=character).exclude(state={}))
    for entrant in entrants:
        entrant.state = with_wounds_moved(entrant.state, moved)
    Entrant.with_deleted.bulk_update(entrants, ["state"])


def follow_house_rules(campaign: Campaign, before: HouseRules, **_: object) -> None:
    wounded = Entrant.with_deleted.filter(encounter__campaign=campaign).exclude(state={})
    sheets = Prefetch("character", Character.with_deleted.with_gear())
    for entrant in wounded.prefetch_related(sheets):
        state = state_under(campaign, entrant.character.sheet, entrant.state, before)
        if state != entrant.state:
            entrant.state = state
            entrant.save(update_fields=["state"])
