"""Takes back one change of a player's, and leaves what has happened since."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from django.db.models import QuerySet

from characters.campaigns.models import Member
from characters.equipment.armoury import Armoury, declared
from characters.roster.access import free_to_change
from characters.roster.characters import split
from characters.roster.edits.counting import CounterState, counter_states, with_counters
from characters.roster.edits.versions import Difference, possessions
from characters.roster.gear import by_the_rules
from characters.roster.models import CARRIED, SheetEdit, assemble
from characters.roster.saving import change
from characters.roster.sheet_changes import revised
from combat.rules.core.errors import Refused
from combat.rules.core.sheets import Item, Sheet

CHANGED_SINCE = "That has been changed again since. Take back the later change first."
_ABSENT = object()


def edits_of(gm: Member) -> QuerySet[SheetEdit]:
    """The latest first."""
    edits = SheetEdit.objects.filter(character__campaign=gm.campaign, character__deleted=None)
    return edits.select_related("character__campaign").order_by("-made", "-pk")


def take_back(gm: Member, edit: SheetEdit) -> None:
    """Ask with the campaign locked."""
    if edit.taken_back:
        return
    character = free_to_change(gm, edit.character_id)
    system, difference = gm.campaign.rules, Difference(edit)
    if _dropped_since(edit, difference.gained - possessions(gm.campaign, character.sheet)):
        raise Refused(CHANGED_SINCE)
    present = {key: getattr(character, key) for key in difference.profiles[0]}
    profile = _reverted(present, *difference.profiles)
    with by_the_rules():
        sheet = _with_counters_back(_with_gear_back(character.sheet, difference), edit, difference)
        figures, gear = split(system, sheet)
        sheet_change = revised(
            system, sheet, assemble(_reverted(figures, *difference.figures), gear)
        )
    change(gm, character, sheet_change, profile)
    edit.taken_back = True
    edit.save(update_fields=["taken_back"])


def _dropped_since(edit: SheetEdit, missing: Counter[Item]) -> bool:
    """Whether he dropped what it gave him. Taking that back afterwards would leave it with him."""
    return bool(missing) and any(each.lost & missing for each in _later(edit))


def _later(edit: SheetEdit) -> Iterator[Difference]:
    return map(Difference, edit.character.edits.filter(pk__gt=edit.pk, taken_back=False))


def _with_counters_back(sheet: Sheet, edit: SheetEdit, difference: Difference) -> Sheet:
    """Each goes back by as much as he moved it. What he gained and has used in a fight is gone."""
    if not difference.counters:
        return sheet
    counters = counter_states(difference.campaign, sheet)
    for key, changed in difference.counters.items():
        present, old, new = counters.get(key), changed.old, changed.new
        if present and old and new:
            count = present.count - changed.added
            # Taking back the later change afterwards would leave him with what it spent.
            if count < 0 and any(key in each.counters for each in _later(edit)):
                raise Refused(CHANGED_SINCE)
            counters[key] = CounterState(count, _reverted(present.terms, old.terms, new.terms))
        elif present != new:
            raise Refused(CHANGED_SINCE)
        elif old:
            counters[key] = old
        else:
            del counters[key]
    return with_counters(difference.campaign, sheet, counters)


def _reverted(
    now: Mapping[str, Any], before: Mapping[str, Any], after: Mapping[str, Any]
) -> dict[str, Any]:
    values = dict(now)
    for key in {*before, *after}:
        present, old, new = (each.get(key, _ABSENT) for each in (now, before, after))
        if old in (new, present):
            continue
        if present == new:
            values[key] = old
        elif isinstance(present, dict) and isinstance(old, dict) and isinstance(new, dict):
            values[key] = _reverted(present, old, new)
        else:
            raise Refused(CHANGED_SINCE)
    return {key: value for key, value in values.items() if value is not _ABSENT}


def _with_gear_back(sheet: Sheet, difference: Difference) -> Sheet:
    """What he took and has used up since is gone anyway."""
    campaign, (old, new) = difference.campaign, difference.sheets
    system, armoury = campaign.rules, Armoury(campaign, after_fight=True)

    def as_it_is_now(item: Item) -> Item:
        row = armoury.find(item)
        return row.declared if row else item

    def held(sheet: Sheet, path: str) -> Item | None:
        item = sheet.in_slot(path)
        return item and as_it_is_now(item)

    # Slots that he has not changed again are cleared into his pack, and filled from it at the end.
    figures, gear = split(system, sheet)
    paths = {slot.path for slot in difference.slots} & {slot.path for slot in system.slots(sheet)}
    cleared = sorted(path for path in paths if held(sheet, path) == held(new, path))
    in_use = {path: declared(campaign, item) for path, item in gear if path != CARRIED}
    put_away = [in_use.pop(path) for path in cleared if path in in_use]
    pack = [*sheet.pack, *(item for item in put_away if not sheet.is_innate(item))]
    pack += map(as_it_is_now, difference.lost.elements())
    for item in map(as_it_is_now, difference.gained.elements()):
        if item in pack:
            pack.remove(item)
        elif places := [path for path, there in in_use.items() if there == item]:
            del in_use[places[-1]]
    for path in cleared:
        if (was := held(old, path)) and was in pack:
            in_use[path] = pack.pop(pack.index(was))
        elif was and sheet.is_innate(was):
            in_use[path] = was
    placed = [*in_use.items(), *((CARRIED, item) for item in pack)]
    return system.sheet.model_validate(assemble(figures, placed))
