"""The fields that a campaign keeps for reuse. An encounter takes a copy of one."""

from collections import Counter
from collections.abc import Sequence

from django.db import transaction

from characters.campaigns.models import Member, folded
from characters.pictures.storing import sweep
from combat.encounters.fight.places import start_of
from combat.encounters.models import MOST_SAVED_FIELDS, Encounter, SavedField
from combat.encounters.preparation import fields, former_fields, preparing
from combat.rules.core.errors import FieldError, Refused
from combat.rules.field.battlefield import Battlefield

LONGEST_NAME = 60


class NameTaken(FieldError):
    def __init__(self) -> None:
        super().__init__("name", "A saved field has that name.")


@transaction.atomic
def save(
    gm: Member, name: str, field: Battlefield, starts: Sequence[str], *, replace: bool = False
) -> SavedField:
    """One that it replaces is deleted, and so can be restored."""
    gm.campaign.lock()
    name = preparing.text(name, LONGEST_NAME)
    fields.check_starts(field, starts)
    if former := _namesake(gm, name):
        if not replace:
            raise NameTaken
        former.discard()
    saved = SavedField(campaign=gm.campaign)
    saved.name, saved.field, saved.starts = name, field.model_dump(mode="json"), list(starts)
    saved.save()
    return saved


def _namesake(gm: Member, name: str) -> SavedField | None:
    """With none, there must be room for one more."""
    kept = list(gm.campaign.saved_fields.all())
    saved = next((each for each in kept if folded(each.name) == folded(name)), None)
    if not saved and len(kept) >= MOST_SAVED_FIELDS:
        raise Refused(f"A campaign can save {MOST_SAVED_FIELDS} fields. Delete one first.")
    return saved


def save_from(gm: Member, encounter_id: int, name: str, *, replace: bool = False) -> SavedField:
    """With its map, and with each side starting where most of it stands now."""
    with preparing.editing(gm, encounter_id) as encounter:
        starts = [_main_place(encounter, side) for side in range(len(encounter.sides))]
        saved = save(gm, name, fields.field_of(encounter), starts, replace=replace)
        saved.map_id, saved.map_shown = encounter.map_id, encounter.map_shown
        saved.save(update_fields=["map", "map_shown"])
    return saved


def _main_place(encounter: Encounter, side: int) -> str:
    heads = Counter[str]()
    for entrant in encounter.entrants.filter(side=side, joins=1):
        heads[entrant.place] += entrant.count
    return max(
        heads, key=heads.__getitem__, default=start_of(encounter, side, fields.field_of(encounter))
    )


def use(gm: Member, encounter_id: int, field_id: int) -> None:
    with preparing.editing(gm, encounter_id) as encounter:
        if (saved := gm.campaign.saved_fields.filter(pk=field_id).first()) is None:
            raise FieldError("saved", "That field is no longer saved.")
        former_fields.keep(encounter)
        encounter.map_id, encounter.map_shown = saved.map_id, saved.map_shown
        field = Battlefield.model_validate(saved.field)
        fields.put_field(encounter, field, saved.starts or [""])
        sweep(gm.campaign)


def delete(gm: Member, field_id: int) -> None:
    if saved := gm.campaign.saved_fields.filter(pk=field_id).first():
        saved.discard()


@transaction.atomic
def restore(gm: Member, saved: SavedField) -> None:
    gm.campaign.lock()
    if _namesake(gm, saved.name):
        raise Refused(f"Another saved field is now called {saved}. Delete that one first.")
    saved.restore()
