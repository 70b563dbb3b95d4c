"""Making characters, and storing a whole sheet as figures and gear."""

from collections.abc import Iterable
from typing import Any

from django.db import transaction
from django.db.models import F

from characters.campaigns.models import Campaign, folded
from characters.equipment.armoury import Armoury, declared, stock_armoury
from characters.roster.models import CARRIED, Character, Gear, place_of
from combat.rules.samples import Sample
from combat.rules.sheets import Sheet
from combat.rules.system import AnySystem


def split(system: AnySystem, sheet: Sheet) -> tuple[dict[str, Any], list[tuple[str, Any]]]:
    """A sheet's figures, and each of its items with its slot."""
    figures = sheet.model_dump(mode="json")
    gear = []
    for slot in system.slots(sheet):
        holder, key = place_of(figures, slot.path)
        if holder.get(key) is not None:
            gear.append((slot.path, holder.pop(key)))
    gear += [(CARRIED, item) for item in figures.pop("carried", ())]
    return figures, gear


@transaction.atomic
def create_character(campaign: Campaign, name: str, sheet: Sheet, **fields: Any) -> Character:
    character = Character.objects.create(campaign=campaign, name=name, revision=0, **fields)
    store_sheet(character, sheet)
    return character


@transaction.atomic
def store_sheet(character: Character, sheet: Sheet, armoury: Armoury | None = None) -> None:
    """Replaces his figures and gear, then reloads him. Items are matched as `Armoury` says."""
    campaign = character.campaign
    armoury = armoury or Armoury(campaign)
    figures, items = split(campaign.rules, sheet)
    had = Gear.objects.filter(character=character)
    own = set(had.values_list("item_id", flat=True))
    had.delete()
    Gear.objects.bulk_create(
        Gear(
            character=character,
            slot=slot,
            item=armoury.row_for(declared(campaign, item), own=own, secret=character.is_foe),
        )
        for slot, item in items
    )
    Character.objects.filter(pk=character.pk).update(figures=figures, revision=F("revision") + 1)
    character.refresh_from_db(fields=["figures", "revision", "gear"])


@transaction.atomic
def copy_character(original: Character) -> Character:
    """Unhurt, and with no player."""
    fields = {key: getattr(original, key) for key in ("notes", "is_foe", "tactic", "figures")}
    name = f"{original.name[:53]} (copy)"
    copy = Character.objects.create(campaign=original.campaign, name=name, **fields)
    Gear.objects.bulk_create(
        Gear(character=copy, item_id=gear.item_id, slot=gear.slot) for gear in original.gear.all()
    )
    return copy


@transaction.atomic
def stock_bestiary(campaign: Campaign) -> list[Character]:
    """Adds those of the system's own foes that the bestiary lacks."""
    foes = campaign.characters.filter(is_foe=True)
    names = set(foes.values_list("folded_name", flat=True))
    lacking = [foe for foe in campaign.rules.samples.bestiary if folded(foe.name) not in names]
    return _add_samples(campaign, lacking, is_foe=True)


@transaction.atomic
def add_sample_party(campaign: Campaign) -> list[Character]:
    return _add_samples(campaign, campaign.rules.samples.party, is_foe=False)


def _add_samples(campaign: Campaign, samples: Iterable[Sample], *, is_foe: bool) -> list[Character]:
    if not campaign.items.exists():
        # Otherwise a foe's ordinary sword would enter the armoury as a secret.
        stock_armoury(campaign)
    return [
        create_character(
            campaign,
            sample.name,
            campaign.rules.sheet.model_validate(sample.sheet),
            notes=sample.notes,
            tactic=sample.tactic,
            is_foe=is_foe,
        )
        for sample in samples
    ]
