"""Editing a sheet, so that whatever names a location or a skill follows it to its new name."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from copy import deepcopy
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from itertools import islice
from typing import Any

from characters.forms.schema import schema_of
from combat.rules.core.errors import Refused
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.sheets import Sheet
from combat.rules.core.system import AnySystem

Values = dict[str, Any]
MOST_COMPARED, LONGEST_COMPARED = 100, 60
"""Of locations, and of a name's letters. Comparing more is slow, and no sheet would take them."""


@dataclass(frozen=True)
class SheetChange:
    sheet: Sheet
    moved: Mapping[str, str] = field(default_factory=dict)
    """The new key of each location that was renamed, by its old one."""


def revised(
    system: AnySystem, old: Sheet, values: Mapping[str, Any], skills: Collection[str] = ()
) -> SheetChange:
    """The sheet that `values` make in place of the old one. `skills` are the armoury's."""
    sheet = system.sheet.model_validate(followed(system, old, values))
    kept = {slot.path for slot in system.slots(sheet)}
    for slot in system.slots(old):
        # A creature has no slots, so what he had in use is put away.
        if slot.path not in kept and sheet.in_slot(slot.path):
            sheet = sheet.equipping(slot.path, None)
    if (aliases := _aliases(system, old, sheet, skills)) != sheet.skill_aliases:
        sheet = sheet.changed(skill_aliases=aliases)
    return SheetChange(sheet, _moves(old, sheet.model_dump(mode="json")))


def followed(system: AnySystem, old: Sheet, values: Mapping[str, Any]) -> Values:
    """The values with armour and limbs on their locations' new names. They may not be valid."""
    new = {"skill_aliases": old.skill_aliases} | deepcopy(dict(values))
    new["innate_versions"] = old.innate_versions
    if old.anatomy is None:
        return new
    before, after = _locations(old, old.model_dump(mode="json")), _locations(old, new)
    moved = _moves(old, new)
    for path in old.anatomy.references:
        for holder, key in _texts_at(new, path):
            if (was := old.anatomy.key(holder[key])) in moved:
                holder[key] = after[moved[was]]
    for slot in system.slots(old):
        name, _, key = slot.path.partition(".")
        worn, carried = new.get(name), new.get("carried", [])
        if key in before and key not in after and isinstance(worn, dict):
            item = worn.pop(key, None)
            if item and key in moved and moved[key] not in worn:
                worn[moved[key]] = item
            elif item and isinstance(carried, list):
                new["carried"] = [*carried, item]
    return new


def with_wounds_moved(state: Mapping[str, Any], moved: Mapping[str, str]) -> Values:
    """Wounds on locations are a dict by location, or a list of those that have a `location`."""
    new = deepcopy(dict(state))
    if isinstance(wounds := new.get("wounds"), dict):
        stayed = {key: wound for key, wound in wounds.items() if key not in moved}
        new["wounds"] = stayed | {moved[key]: w for key, w in wounds.items() if key in moved}
    for wound, key in _texts_at(new, "wounds.location"):
        wound[key] = moved.get(wound[key], wound[key])
    return new


def check_wounds(before: AnyFighter, after: AnyFighter) -> None:
    """Refuses to remove a location that is wounded, since that would heal him."""
    names = _locations(before.sheet, before.sheet.model_dump(mode="json"))
    if lost := [names[key] for key in after.stray_wounds() if key in names]:
        raise Refused(f"There is a wound on “{lost[0]}”. Keep that location until it heals.")


def _texts_at(value: object, path: str) -> Iterator[tuple[Values, str]]:
    """The dict and key of each text at a path, which goes through any lists on the way."""
    key, _, rest = path.partition(".")
    if isinstance(value, list):
        for each in value:
            yield from _texts_at(each, path)
    elif isinstance(value, dict) and rest:
        yield from _texts_at(value.get(key), rest)
    elif isinstance(value, dict) and isinstance(value.get(key), str):
        yield value, key


def _locations(sheet: Sheet, values: Values) -> dict[str, str]:
    """The name of each location that the values list, by its key."""
    if sheet.anatomy is None:
        return {}
    rows = islice(_texts_at(values, sheet.anatomy.names), MOST_COMPARED)
    names = [holder[key].strip()[:LONGEST_COMPARED] for holder, key in rows]
    return {sheet.anatomy.key(name): name for name in names}


def _moves(old: Sheet, values: Values) -> dict[str, str]:
    """A location is renamed when a new name stands where its own did."""
    before, after = (
        list(_locations(old, old.model_dump(mode="json"))),
        list(_locations(old, values)),
    )
    moved: dict[str, str] = {}
    for _, start, end, new_start, new_end in SequenceMatcher(None, before, after).get_opcodes():
        gone = [key for key in before[start:end] if key not in after]
        come = [key for key in after[new_start:new_end] if key not in before]
        moved |= _paired(gone, come)
    return moved


def _paired(gone: Sequence[str], come: Sequence[str]) -> dict[str, str]:
    """In order. Where some were also added or removed, the most alike go together."""
    if len(gone) == len(come):
        return dict(zip(gone, come, strict=True))
    pairs: dict[str, str] = {}
    every_way = [(old, new) for old in gone for new in come]
    for old, new in sorted(every_way, key=lambda pair: -SequenceMatcher(None, *pair).ratio()):
        if old not in pairs and new not in pairs.values():
            pairs[old] = new
    return pairs


def _aliases(system: AnySystem, old: Sheet, new: Sheet, skills: Collection[str]) -> dict[str, str]:
    """A skill is renamed when it gives way to one that nothing uses.

    One that gives way to another weapon's has been traded for it.
    """
    before, after = _skills(old), _skills(new)
    examples = schema_of(system.sheet)["properties"].get("skills", {}).get("examples", ())
    items = *(listing.item for listing in system.catalogue), *new.pack, new.in_slot("weapon")
    in_use = *skills, *(i.skill_used for i in items if i), *(k for e in examples for k in e)
    known = {name.casefold() for name in in_use}
    gone = [name for name in before if name not in after]
    come = [name for name in after if name not in before and name not in known]
    renamed = _paired(gone, come)
    aliases = {before[name]: after[renamed[name]] for name in renamed if name in known}
    for name, own in new.skill_aliases.items():
        now = renamed.get(own.casefold(), own.casefold())
        if now in after and name.casefold() not in after:
            aliases[name] = after[now]
    return aliases


def _skills(sheet: Sheet) -> dict[str, str]:
    """The names of those that he can name freely, by their casefolded forms."""
    skills = getattr(sheet, "skills", None)
    return {name.casefold(): name for name in skills} if isinstance(skills, dict) else {}
