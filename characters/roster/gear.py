"""Wielding, wearing, carrying and dropping, on a sheet: the same between fights and in them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from pydantic import ValidationError

from characters.roster.characters import split
from characters.roster.models import assemble
from combat.rules.core.errors import Refused
from combat.rules.core.sheets import Item, Sheet, Slot
from combat.rules.core.system import AnySystem
from combat.rules.core.validation_wording import first_in_plain_words


@contextmanager
def by_the_rules() -> Iterator[None]:
    """Says in a sentence why a sheet made within it is not accepted."""
    try:
        yield
    except ValidationError as error:
        raise Refused(first_in_plain_words(error)) from error


def fits(item: Item, slot: Slot) -> bool:
    return bool(dict(item)["kind"] == slot.kind)


def given(system: AnySystem, sheet: Sheet, item: Item) -> Sheet:
    """With one more item. He carries it, unless it is a weapon and his hands are bare."""
    for slot in system.slots(sheet):
        there = sheet.in_slot(slot.path)
        if there and sheet.is_innate(there) and fits(item, slot):
            # One that he carries already stays where it is.
            return sheet.equipping(slot.path, item).changed(carried=sheet.pack)
    return sheet.carrying(item)


def armed(system: AnySystem, sheet: Sheet, passing_over: Collection[Item] = ()) -> Sheet:
    """If his hands are bare, with the first weapon that he carries in them."""
    for slot in system.slots(sheet):
        there = sheet.in_slot(slot.path)
        weapons = [item for item in sheet.pack if fits(item, slot) and item not in passing_over]
        if there and sheet.is_innate(there) and weapons:
            sheet = sheet.equipping(slot.path, weapons[0])
    return sheet


def with_swaps(system: AnySystem, old: Sheet, new: Sheet) -> Sheet:
    """Where the new sheet has in a slot something that he carried, the two change places."""
    # A slot that only the new one has may be a renamed location's, whose armour has not moved.
    for slot in (slot for slot in system.slots(new) if slot in system.slots(old)):
        was, item = old.in_slot(slot.path), new.in_slot(slot.path)
        if item and item != was and item in old.pack and item in new.pack:
            new = new.dropping(item)
            new = new.carrying(was) if was and not old.is_innate(was) else new
    return new


def with_replaced(system: AnySystem, sheet: Sheet, old: Collection[Item], new: Item) -> Sheet:
    """With the new item wherever he has one of the old."""
    figures, gear = split(system, sheet)
    kinds = system.items
    items = [(slot, kinds[item["kind"]].model_validate(item)) for slot, item in gear]
    replaced = [(slot, new if item in old else item) for slot, item in items]
    figures["innate_versions"] = sheet.innate_versions
    return sheet.model_validate(assemble(figures, replaced))


def parted_from(system: AnySystem, sheet: Sheet, item: Item) -> Sheet:
    """With one fewer of an item, if he has any: one that he carries, or else one in use."""
    in_use = [slot for slot in system.slots(sheet) if sheet.in_slot(slot.path) == item]
    if item in sheet.pack or not in_use:
        return sheet.dropping(item)
    # Emptied beside nothing carried, so that a full pack is no obstacle.
    slot = in_use[-1]
    sheet = sheet.changed(carried=()).equipping(slot.path, None).changed(carried=sheet.pack)
    there, spare = sheet.in_slot(slot.path), [each for each in sheet.pack if fits(each, slot)]
    if there and sheet.is_innate(there) and spare:  # He takes up what he last put away.
        return sheet.equipping(slot.path, spare[-1])
    return sheet
