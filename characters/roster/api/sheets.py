"""Reads a sheet that was sent as JSON, with its items taken from the armoury."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from ninja.errors import HttpError

from characters.campaigns.models import Campaign, Member, folded
from characters.equipment.armoury import declared, skills_of, visible_to
from characters.forms.json_values import checked
from characters.roster.characters import gear_fields, split
from characters.roster.gear import armed, by_the_rules, with_swaps
from characters.roster.sheet_changes import SheetChange, followed, revised
from combat.rules.conditions.condition_terms import check_laid, check_names
from combat.rules.core.errors import FieldError, Refused, fields_within
from combat.rules.core.sheets import Sheet

GIVEN = (
    "Only the keys given change. An item is its name in the armoury, or written out. "
    "One that he carries changes places with what was in its slot."
)


@contextmanager
def unprocessable() -> Iterator[None]:
    """A sheet that the rules refuse is the request's fault, and no conflict to wait out."""
    try:
        yield
    except Refused as refusal:
        raise HttpError(422, str(refusal)) from refusal


def sheet_change_from(member: Member, given: Mapping[str, Any], old: Sheet) -> SheetChange:
    """As on the pages, a player has only what he had already or can find in the armoury."""
    campaign, system = member.campaign, member.campaign.rules
    had = [item for each in (system.sheet(), old) for _, item in split(system, each)[1]]
    had += [old.own(item).model_dump(mode="json") for item in old.innate]
    stock = list(visible_to(member))
    at_hand, gear = [*had, *(item.definition for item in stock)], gear_fields(system, old)
    named = {folded(item["name"]): item for item in at_hand}
    given = {k: _written_out(campaign, v, named) if k in gear else v for k, v in given.items()}
    values = followed(system, old, old.model_dump(mode="json") | given)
    sheet = checked(system.sheet, values, "sheet")
    added = [name for name in sheet.conditions if name not in old.conditions]
    if not member.is_gm and sheet.conditions != old.conditions:
        raise FieldError("sheet.conditions", "Only the GM can lay or end a condition.")
    with fields_within("sheet"):
        check_names(system, campaign.house, added)
    with fields_within("sheet.carried"):
        check_laid(system, campaign.house, sheet.pack, at_hand)
    if "carried" not in given:
        sheet = with_swaps(system, old, sheet)
    if "weapon" not in given:
        sheet = armed(system, sheet, passing_over=old.pack)
    if not member.is_gm:
        allowed = [declared(campaign, item) for item in at_hand]
        for slot, item in split(system, sheet)[1]:
            if declared(campaign, item) not in allowed:
                reason = f"The armoury has no such {item['name']}. Only the GM can add one."
                raise FieldError(f"sheet.{slot or 'carried'}", reason)
    with unprocessable(), by_the_rules():
        return revised(system, old, sheet.model_dump(mode="json"), skills_of(stock))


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
