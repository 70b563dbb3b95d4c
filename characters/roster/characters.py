"""Making characters, and storing a whole sheet as figures and gear."""

from collections.abc import Collection, Iterable
from typing import Any

from django.db import transaction
from django.db.models import F

from characters.campaigns.models import Campaign, folded
from characters.equipment.armoury import Armoury, declared, stock_armoury
from characters.equipment.models import Item
from characters.roster.models import CARRIED, Character, Gear, innate_items, place_of
from characters.roster.profiles import PartyProfile
from combat.rules.core.errors import Refused
from combat.rules.core.samples import Sample
from combat.rules.core.sheets import Sheet
from combat.rules.core.system import AnySystem

MOST_IN_PARTY, MOST_FOES = 200, 5000


def split(system: AnySystem, sheet: Sheet) -> tuple[dict[str, Any], list[tuple[str, Any]]]:
    """A sheet's figures, and each of its items with its slot."""
    figures = sheet.model_dump(mode="json", exclude={"innate_versions"})
    gear = []
    for slot in system.slots(sheet):
        holder, key = place_of(figures, slot.path)
        if holder.get(key) is not None:
            gear.append((slot.path, holder.pop(key)))
        elif holder is not figures:
            holder.pop(key, None)
    gear += [(CARRIED, item) for item in figures.pop("carried", ())]
    return figures, gear


def gear_fields(system: AnySystem, sheet: Sheet) -> set[str]:
    """The fields of a sheet that hold items, whatever body it is given."""
    slots = *system.slots(system.sheet()), *system.slots(sheet)
    return {"carried", *(slot.path.partition(".")[0] for slot in slots)}


def blank_sheet(campaign: Campaign) -> Sheet:
    """A new character's. What he starts with has the armoury's figures, which may be the GM's."""
    system, gear = campaign.rules, []
    for slot, usual in split(system, system.sheet())[1]:
        listed = campaign.items.filter(listed=True, kind=usual["kind"], stands_for="")
        if item := listed.filter(folded_name=folded(usual["name"])).first():
            gear.append(Gear(slot=slot, item=item))
    return Character(campaign=campaign).sheet_with(gear, innate_items(campaign))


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
    Gear.objects.bulk_create(gear_rows(character, sheet, items, armoury, own))
    Character.objects.filter(pk=character.pk).update(figures=figures, revision=F("revision") + 1)
    character.refresh_from_db(fields=["figures", "revision", "gear"])


def gear_rows(
    character: Character,
    sheet: Sheet,
    items: Iterable[tuple[str, Any]],
    armoury: Armoury,
    own: Collection[int],
) -> list[Gear]:
    """Not yet saved. `items` are the sheet's, from `split`, and `own` the ids of those he had."""
    gear = []
    for slot, definition in items:
        item = declared(character.campaign, definition)
        # What he would have there anyway must not bring a deleted item back to the armoury.
        if slot == CARRIED or item != sheet.usual(slot) or armoury.find(item):
            row = armoury.row_for(item, own=own, secret=character.is_foe)
            gear.append(Gear(character=character, slot=slot, item=row))
    return gear


@transaction.atomic
def copy_character(original: Character) -> Character:
    """Unhurt, and with no player."""
    original.campaign.lock()
    check_room(original)
    copied = *PartyProfile.model_fields.keys() - {"name"}, "is_foe", "figures", "orders"
    fields = {key: getattr(original, key) for key in (*copied, "portrait_id")}
    name = f"{original.name[:53]} (copy)"
    copy = Character.objects.create(campaign=original.campaign, name=name, **fields)
    Gear.objects.bulk_create(
        Gear(character=copy, item_id=gear.item_id, slot=gear.slot) for gear in original.gear.all()
    )
    return copy


def lacking_foes(campaign: Campaign) -> list[Sample]:
    """Those of the system's own foes that the bestiary has none of the name of."""
    names = set(campaign.characters.filter(is_foe=True).values_list("folded_name", flat=True))
    return [foe for foe in campaign.rules.samples.bestiary if folded(foe.name) not in names]


@transaction.atomic
def stock_bestiary(campaign: Campaign) -> list[Character]:
    return _add_samples(campaign, lacking_foes(campaign), is_foe=True)


@transaction.atomic
def add_sample_party(campaign: Campaign) -> list[Character]:
    return _add_samples(campaign, campaign.rules.samples.party, is_foe=False)


def _add_samples(campaign: Campaign, samples: Iterable[Sample], *, is_foe: bool) -> list[Character]:
    if not campaign.items.exists():
        # Otherwise a foe's ordinary sword would enter the armoury as a secret.
        stock_armoury(campaign)
    campaign.lock()
    system, armoury = campaign.rules, Armoury(campaign, dry_run=True)
    characters, gear = [], []
    for sample in samples:
        sheet = system.sheet.model_validate(sample.sheet)
        figures, items = split(system, sheet)
        character = Character(
            campaign=campaign,
            name=sample.name,
            folded_name=folded(sample.name),
            notes=sample.notes if is_foe else "",
            shared_notes="" if is_foe else sample.notes,
            tactic=sample.tactic,
            wits=sample.wits or "",
            emblem=sample.emblem,
            is_foe=is_foe,
            figures=figures,
        )
        characters.append(character)
        gear += gear_rows(character, sheet, items, armoury, own=())
    Item.objects.bulk_create(armoury.added)
    Character.objects.bulk_create(characters)
    Gear.objects.bulk_create(gear)
    return characters


def no_room_for(character: Character) -> str:
    most = MOST_FOES if character.is_foe else MOST_IN_PARTY
    full = character.campaign.characters.filter(is_foe=character.is_foe).count() >= most
    return f"There is room for {most} at most. Delete one first." if full else ""


def check_room(character: Character) -> None:
    if reason := no_room_for(character):
        raise Refused(reason)


@transaction.atomic
def add_character(character: Character, sheet: Sheet) -> None:
    """Saves a new one, if there is room for him."""
    character.campaign.lock()
    check_room(character)
    character.save()
    store_sheet(character, sheet)
