"""Wielding, wearing, carrying and dropping. Each change is made whole, or refused with a reason."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from django.db import transaction
from django.db.models import F, QuerySet
from pydantic import ValidationError

from characters.campaigns.models import folded
from characters.equipment.armoury import declared
from characters.equipment.models import Item
from characters.forms.declared import in_plain_words
from characters.roster.characters import split
from characters.roster.models import CARRIED, Character, Gear
from combat.rules.sheets import Slot


class CannotChange(ValueError):
    """The rules allow no such sheet. Its message is a sentence."""


@contextmanager
def changing(character: Character) -> Iterator[None]:
    """Keeps the changes made within it only if they leave a character that the rules accept."""
    try:
        with transaction.atomic():
            yield
            stored = Character.objects.filter(pk=character.pk)
            stored.with_gear().get().fighter()
            stored.update(revision=F("revision") + 1)
    except ValidationError as error:
        raise CannotChange(in_plain_words(error.errors()[0])) from error


def gear_of(character: Character) -> QuerySet[Gear]:
    return Gear.objects.filter(character=character)


def fallbacks(character: Character) -> dict[str, Any]:
    """By slot, what he uses when he has nothing there, such as his bare hands."""
    system = character.campaign.rules
    _, gear = split(system, system.sheet.model_validate(character.figures))
    return dict(gear)


def fall_back(character: Character) -> None:
    """Fills his empty slots from the armoury, whose figures for bare hands may be the GM's own."""
    listed = Item.objects.filter(campaign=character.campaign).listed()
    for slot, usual in fallbacks(character).items():
        item = listed.filter(folded_name=folded(usual["name"]), kind=usual["kind"]).first()
        if item and not gear_of(character).filter(slot=slot).exists():
            _take_up(character, slot, item)


def equip(character: Character, slot: Slot, item: Item | None) -> None:
    """What was there is put away, unless it is part of him."""
    with changing(character):
        there = gear_of(character).filter(slot=slot.path).select_related("item").first()
        if there and there.item == item:
            return
        if there:
            there.delete()
        if item:
            _take_up(character, slot.path, item)
        fall_back(character)
        if there and not _always_to_hand(character, slot, there.item):
            Gear.objects.create(character=character, item=there.item)


def _take_up(character: Character, slot: str, item: Item) -> None:
    """One that he carries, or else a new one."""
    carried = gear_of(character).filter(slot=CARRIED, item=item).first()
    gear = carried or Gear(character=character, item=item)
    gear.slot = slot
    gear.save()


def _always_to_hand(character: Character, slot: Slot, item: Item) -> bool:
    """Bare hands are. A bite is natural too, but would be lost unless his sheet kept it."""
    is_fallback = item.name == fallbacks(character).get(slot.path, {}).get("name")
    return is_fallback and declared(character.campaign, item.definition).is_natural


def equip_wherever_it_fits(character: Character, slots: Sequence[Slot], item: Item | None) -> None:
    refusals = []
    for slot in slots:
        try:
            equip(character, slot, item)
        except CannotChange as refusal:
            refusals.append(refusal)
    if len(refusals) == len(slots):
        raise refusals[0]


def carry(character: Character, item: Item) -> None:
    with changing(character):
        Gear.objects.create(character=character, item=item)


def drop(character: Character, item: Item) -> None:
    """One of those that he carries."""
    with changing(character):
        if gear := gear_of(character).filter(slot=CARRIED, item=item).last():
            gear.delete()
