"""Adding an item to the armoury, or changing one. Pages, the API and files all call these."""

import re
from collections.abc import Sequence
from typing import Any

from django.db import transaction
from pydantic import ValidationError

from characters.campaigns.models import Campaign, folded
from characters.equipment.models import Item
from combat.rules.conditions.condition_terms import check_laid
from combat.rules.core import sheets
from combat.rules.core.errors import FieldError
from combat.rules.core.validation_wording import first_in_plain_words

MOST_ITEMS = 2000


def check_place(item: Item, name: str) -> None:
    """Refuses an item for which the armoury has no room, or none under that name."""
    others = Item.objects.filter(campaign=item.campaign).listed().exclude(pk=item.pk or 0)
    if item.listed and others.filter(folded_name=folded(name)).exists():
        raise FieldError("name", "The armoury already has something of that name.")
    if (item.deleted or not item.pk) and item.listed and others.count() >= MOST_ITEMS:
        raise FieldError("", f"The armoury is full: it holds {MOST_ITEMS} items.")


def check_condition(item: Item, declared: sheets.Item, unsaved: Sequence[Item] = ()) -> None:
    """Refuses a power that is newly to lay or end a condition which the campaign does not have."""
    if power := declared.as_power:
        known = [item] if item.pk else []
        if power.ends:
            known += [
                each for each in (*item.campaign.items.all(), *unsaved) if each.kind != item.kind
            ]
        definitions = [each.definition for each in known]
        check_laid(item.campaign.rules, item.campaign.house, [declared], definitions)


def copy_of(item: Item) -> dict[str, Any]:
    """The definition that a copy starts with. It is used with the same skill."""
    skill = item.declared.skill_used
    return (
        item.definition | {"name": f"{item.name[:53]} (copy)"} | ({"skill": skill} if skill else {})
    )


def as_a_variant(campaign: Campaign, new: sheets.Item) -> sheets.Item:
    """A new "Longsword +1" that names no skill is used with the Longsword's."""
    plain = re.sub(r" ?[+−-]\d+$", "", new.name)
    if plain == new.name or new.skill_used != new.name:
        return new
    original = campaign.items.filter(listed=True, folded_name=folded(plain)).first()
    return _used_with(new, original.declared.skill_used) if original else new


def _used_with(item: sheets.Item, skill: str) -> sheets.Item:
    return item.model_validate(item.model_dump() | {"skill": skill})


def _with_its_skill(item: Item, new: sheets.Item) -> sheets.Item:
    """A weapon whose skill has its own name goes on using it when renamed, if anyone has it."""
    old = item.declared.skill_used
    if old != item.name or new.skill_used != new.name or old.casefold() == new.name.casefold():
        return new
    everyone = item.campaign.characters(manager="with_deleted")
    for tables in everyone.values_list("figures__skills", "figures__skill_aliases"):
        if old.casefold() in (name.casefold() for table in tables for name in table or ()):
            return _used_with(new, old)
    return new


@transaction.atomic
def redefine(item: Item, declared: sheets.Item, secrecy: str) -> None:
    """Saves a new or changed item, unless its name is taken or it would spoil someone's sheet."""
    check_place(item, declared.name)
    check_condition(item, declared)
    if item.pk and item.name != declared.name:
        _rename_in_counters(item, declared.name)
    item.define(
        _with_its_skill(item, declared) if item.pk else as_a_variant(item.campaign, declared)
    )
    item.secrecy = secrecy
    item.save()
    in_use = item.gear.select_related("character__campaign")
    for gear in in_use.prefetch_related("character__gear__item"):
        try:
            gear.character.fighter()
        except ValidationError as error:
            reason = first_in_plain_words(error)
            raise FieldError("", f"{gear.character} could not use it so. {reason}") from error


def _rename_in_counters(item: Item, name: str) -> None:
    """A quiver goes on feeding the bow that it named."""
    for gear in item.gear.select_related("character"):
        character = gear.character
        counters = character.figures.get("counters", ())
        if feeding := [c for c in counters if folded(c.get("weapon", "")) == item.folded_name]:
            for counter in feeding:
                counter["weapon"] = name
            character.save(update_fields=["figures"])
