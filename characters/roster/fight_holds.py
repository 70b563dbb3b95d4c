"""A running fight holds its characters, and hands them back with their wounds."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from django.db import transaction
from django.db.models import Q

from characters.equipment.armoury import Armoury
from characters.roster.characters import store_sheet
from characters.roster.models import Character
from combat.rules.core.errors import Refused
from combat.rules.core.sheets import Sheet

STAYS_ENDED = "The end of this fight cannot be undone."


@dataclass(frozen=True)
class FightResult:
    """What one character takes away from a fight."""

    sheet: Sheet
    state: Mapping[str, Any]
    orders: Mapping[str, str]


@transaction.atomic
def hold(character_ids: Collection[int], encounter_id: int) -> None:
    """Holds all of them or none. Read their sheets afterwards, when nobody else can change them."""
    if taken := _hold_the_free(character_ids, encounter_id):
        raise Refused(f"{taken}: already in another fight. End that fight first.")


def _hold_the_free(character_ids: Collection[int], encounter_id: int) -> str:
    """Returns the names of those that another fight holds."""
    wanted = Character.objects.filter(pk__in=character_ids, is_foe=False)
    free = Q(held_by=None) | Q(held_by=encounter_id)
    wanted.filter(free).update(held_by=encounter_id)
    return ", ".join(wanted.exclude(held_by=encounter_id).values_list("name", flat=True))


@transaction.atomic
def release(encounter_id: int, results: Mapping[int, FightResult]) -> dict[int, int]:
    """Frees everyone that the encounter holds, and returns the revision of each by id.

    One who has no result is freed as he was.
    """
    held = Character.objects.filter(held_by=encounter_id)
    characters = list(held.select_related("campaign"))
    if not characters:
        return {}
    armoury = Armoury(characters[0].campaign, after_fight=True)
    for character in characters:
        if result := results.get(character.pk):
            store_sheet(character, _with_weapons_renamed(result.sheet, armoury), armoury)
            held.filter(pk=character.pk).update(
                state=dict(result.state), orders=dict(result.orders)
            )
    held.update(held_by=None)
    return {character.pk: character.revision for character in characters}


def _with_weapons_renamed(sheet: Sheet, armoury: Armoury) -> Sheet:
    """A quiver goes on feeding a bow that the armoury renamed during the fight."""
    if not sheet.counters:
        return sheet
    names = {
        item.name.casefold(): row.name
        for item in (sheet.in_slot("weapon"), *sheet.pack)
        if item and (row := armoury.find(item)) and row.name != item.name
    }
    fed = [dict(c, weapon=names.get(c.weapon.casefold(), c.weapon)) for c in sheet.counters]
    return sheet.changed(counters=fed) if names else sheet


@transaction.atomic
def hold_again(encounter_id: int, revisions: Mapping[int, int]) -> None:
    """Undoes a release, given what it returned. It is refused if anyone has moved on."""
    if taken := _hold_the_free(revisions.keys(), encounter_id):
        raise Refused(f"{STAYS_ENDED} {taken}: already in another fight.")
    now = {c.pk: c for c in Character.objects.filter(pk__in=revisions)}
    if changed := [
        now[pk].name if pk in now else "A deleted character"
        for pk, revision in revisions.items()
        if pk not in now or now[pk].revision != revision
    ]:
        raise Refused(f"{STAYS_ENDED} {', '.join(changed)}: changed since the fight ended.")
