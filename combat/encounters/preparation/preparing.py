"""Making, ordering and changing encounters before they start. Pages and the API both call these."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import cast

from django import forms
from django.db import transaction
from django.db.models import F, Max, Prefetch, QuerySet
from django.shortcuts import get_object_or_404

from characters.campaigns.models import Campaign, Member, folded
from characters.forms.concurrent_edits import fingerprint
from characters.roster.access import party_of
from characters.roster.models import Character
from combat.encounters.fight.starting import entrants_of
from combat.encounters.models import Encounter, Entrant, Status
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.limits import MOST_SIDES

LONGEST_NAME, LONGEST_NOTES, LONGEST_SIDE = 80, 10_000, 40


class AlreadyStarted(Refused):
    def __init__(self) -> None:
        super().__init__("This encounter has started, so it is changed in the fight.")


class NotesChanged(Refused):
    def __init__(self, theirs: str) -> None:
        super().__init__("Someone else changed these notes, so yours are not saved yet.")
        self.theirs = theirs


def encounters_of(campaign: Campaign) -> QuerySet[Encounter]:
    return campaign.encounters.filter(rehearsal=False)


def with_entrants(encounters: QuerySet[Encounter]) -> QuerySet[Encounter]:
    return encounters.prefetch_related(
        Prefetch("entrants", Entrant.objects.select_related("character"))
    )


def upcoming(campaign: Campaign) -> QuerySet[Encounter]:
    """In the GM's order."""
    prepared = encounters_of(campaign).filter(status=Status.PREPARED, archived=False)
    return prepared.order_by("position", "pk")


def past(campaign: Campaign) -> QuerySet[Encounter]:
    ended = encounters_of(campaign).filter(status=Status.ENDED, archived=False)
    return ended.order_by("-started", "-pk")


def archived(campaign: Campaign) -> QuerySet[Encounter]:
    # An archived fight runs again if its end is undone.
    shelved = encounters_of(campaign).filter(archived=True).exclude(status=Status.RUNNING)
    return shelved.order_by("-pk")


def encounter_of(gm: Member, encounter_id: int) -> Encounter:
    return get_object_or_404(encounters_of(gm.campaign), pk=encounter_id)


def locked(gm: Member, encounter_id: int) -> Encounter:
    return get_object_or_404(encounters_of(gm.campaign).select_for_update(), pk=encounter_id)


@contextmanager
def editing(gm: Member, encounter_id: int) -> Iterator[Encounter]:
    """A prepared encounter, which nobody can start or change until the block ends."""
    with transaction.atomic():
        encounter = locked(gm, encounter_id)
        if encounter.status != Status.PREPARED:
            raise AlreadyStarted
        yield encounter


def text(typed: str, longest: int, *, required: bool = True) -> str:
    wording = {
        "required": "Give it a name.",
        "max_length": "Use at most %(limit_value)d characters. This has %(show_value)d.",
    }
    field = forms.CharField(max_length=longest, required=required, error_messages=wording)
    try:
        return cast("str", field.clean(typed.replace("\r\n", "\n")))
    except forms.ValidationError as error:
        raise Refused(error.messages[0]) from error


def _last_place(campaign: Campaign) -> int:
    last: int = upcoming(campaign).aggregate(last=Max("position", default=0))["last"]
    return last + 1


def why_left_out(character: Character) -> str:
    """Empty unless one of the party enters a new encounter only when the GM puts him in."""
    if character.is_foe:
        return ""
    fighter = character.fighter()
    if fighter.dead:
        return "dead"
    return "bedridden" if fighter.bedridden else ""


@transaction.atomic
def create(gm: Member, name: str = "") -> Encounter:
    """With the party on the first side, less the dead and the bedridden."""
    campaign = gm.campaign
    name = text(name or f"Encounter {encounters_of(campaign).count() + 1}", LONGEST_NAME)
    encounter = campaign.encounters.create(name=name, position=_last_place(campaign))
    Entrant.objects.bulk_create(
        Entrant(encounter=encounter, character=character, side=0)
        for character in party_of(gm)
        if not why_left_out(character)
    )
    return encounter


@transaction.atomic
def copy(gm: Member, encounter_id: int) -> Encounter:
    """The encounter as it was prepared, whatever has become of it, less the dead and bedridden."""
    original = locked(gm, encounter_id)
    suffix = " (copy)" if original.status == Status.PREPARED else " (again)"
    encounter = gm.campaign.encounters.create(
        name=original.name.removesuffix(suffix)[: LONGEST_NAME - len(suffix)] + suffix,
        notes=original.notes,
        sides=original.sides,
        brawl=original.brawl,
        field=original.field,
        starts=original.starts,
        map_id=original.map_id,
        map_shown=original.map_shown,
        position=_last_place(gm.campaign),
    )
    entrants = [e for e in entrants_of(original) if not why_left_out(e.character)]
    for entrant in entrants:
        entrant.pk, entrant.encounter = None, encounter
    Entrant.objects.bulk_create(entrants)
    return encounter


@transaction.atomic
def archive(gm: Member, encounter_id: int, *, archived: bool = True) -> Encounter:
    encounter = locked(gm, encounter_id)
    if archived and encounter.status == Status.RUNNING:
        raise Refused("End the fight before you archive it.")
    if encounter.archived != archived:
        encounter.archived, encounter.position = archived, _last_place(gm.campaign)
        encounter.save(update_fields=["archived", "position"])
    return encounter


@transaction.atomic
def move(gm: Member, encounter_id: int, by: int) -> None:
    """So many places later in the GM's order, or earlier when negative."""
    gm.campaign.lock()
    with editing(gm, encounter_id) as encounter:
        order = list(upcoming(gm.campaign).only("position", "campaign"))
        if encounter not in order:
            raise Refused("An archived encounter has no place in the order.")
        place = order.index(encounter)
        order.insert(max(0, place + by), order.pop(place))
        for position, each in enumerate(order, 1):
            each.position = position
        Encounter.objects.bulk_update(order, ["position"])


def rename(gm: Member, encounter_id: int, name: str) -> None:
    with editing(gm, encounter_id) as encounter:
        encounter.name = text(name, LONGEST_NAME)
        encounter.save(update_fields=["name"])


def make_brawl(gm: Member, encounter_id: int, *, brawl: bool) -> None:
    with editing(gm, encounter_id) as encounter:
        encounter.brawl = brawl
        encounter.save(update_fields=["brawl"])


def write_notes(gm: Member, encounter_id: int, notes: str, seen: str | None = None) -> str:
    """`seen` is the fingerprint of the notes that he means to replace. Returns that of his own."""
    with editing(gm, encounter_id) as encounter:
        notes = text(notes, LONGEST_NOTES, required=False)
        if seen not in (None, fingerprint(encounter.notes)) and notes != encounter.notes:
            raise NotesChanged(encounter.notes)
        encounter.notes = notes
        encounter.save(update_fields=["notes"])
    return fingerprint(notes)


def check_side(encounter: Encounter, side: int) -> None:
    if not 0 <= side < len(encounter.sides):
        raise FieldError("side", "There is no such side.")


def add_side(gm: Member, encounter_id: int) -> None:
    with editing(gm, encounter_id) as encounter:
        if len(encounter.sides) >= MOST_SIDES:
            raise Refused(f"A fight can have at most {MOST_SIDES} sides.")
        number = len(encounter.sides) + 1
        while f"Side {number}" in encounter.sides:
            number += 1
        encounter.sides.append(f"Side {number}")
        encounter.save(update_fields=["sides"])


def rename_side(gm: Member, encounter_id: int, side: int, name: str) -> None:
    with editing(gm, encounter_id) as encounter:
        check_side(encounter, side)
        encounter.sides[side] = name = text(name, LONGEST_SIDE)
        if [folded(each) for each in encounter.sides].count(folded(name)) > 1:
            raise FieldError("name", "Another side has that name.")
        encounter.save(update_fields=["sides"])


def remove_side(gm: Member, encounter_id: int, side: int) -> None:
    with editing(gm, encounter_id) as encounter:
        check_side(encounter, side)
        if len(encounter.sides) <= 2:
            raise Refused("A fight needs two sides.")
        if encounter.entrants.filter(side=side).exists():
            raise Refused("Move or take out that side’s fighters first.")
        del encounter.sides[side], encounter.starts[side : side + 1]
        encounter.save(update_fields=["sides", "starts"])
        entrants = Entrant.with_deleted.filter(encounter=encounter)
        entrants.filter(side=side).delete()
        entrants.filter(side__gt=side).update(side=F("side") - 1)
