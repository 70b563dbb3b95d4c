"""Reads a sheet that was sent as JSON, with its items taken from the armoury."""

from collections.abc import Mapping
from typing import Any

from characters.campaigns.models import Campaign, Member, folded
from characters.equipment.armoury import declared, visible_to
from characters.forms.checking import Invalid, checked
from characters.roster.characters import split
from combat.rules.sheets import Sheet

GIVEN = "Only the keys given change. An item is its name in the armoury, or written out."


def sheet_from(member: Member, given: Mapping[str, Any], old: Sheet) -> Sheet:
    """As on the pages, a player has only what he had already or can find in the armoury."""
    campaign, system = member.campaign, member.campaign.rules
    had = [item for each in (system.sheet(), old) for _, item in split(system, each)[1]]
    at_hand = [*had, *(item.definition for item in visible_to(member))]
    slots = [*system.slots(system.sheet()), *system.slots(old)]
    gear = {"carried", *(slot.path.partition(".")[0] for slot in slots)}
    named = {folded(item["name"]): item for item in at_hand}
    given = {k: _written_out(campaign, v, named) if k in gear else v for k, v in given.items()}
    sheet = checked(system.sheet, given, "sheet", over=old.model_dump(mode="json"))
    if not member.is_gm:
        allowed = [declared(campaign, item) for item in at_hand]
        for slot, item in split(system, sheet)[1]:
            if declared(campaign, item) not in allowed:
                reason = f"The armoury has no such {item['name']}. Only the GM can add one."
                raise Invalid(f"sheet.{slot or 'carried'}", reason)
    return sheet


def _written_out(campaign: Campaign, value: object, named: Mapping[str, Any]) -> object:
    """A name is left to the system wherever its catalogue has the very same item."""
    if isinstance(value, list):
        return [_written_out(campaign, each, named) for each in value]
    if isinstance(value, dict) and "name" not in value:
        return {key: _written_out(campaign, each, named) for key, each in value.items()}
    if isinstance(value, str) and (item := named.get(folded(value.strip()))):
        listing = campaign.rules.catalogue.find(value)
        return value if listing and listing.item == declared(campaign, item) else item
    return value
