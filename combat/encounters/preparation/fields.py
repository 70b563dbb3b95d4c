"""Laying out a prepared encounter's field. Pages and the API both call these."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any

from django.shortcuts import get_object_or_404
from pydantic import ValidationError

from characters.campaigns.models import Member
from characters.campaigns.signals import announce_seats
from characters.pictures.storing import store_map, sweep
from combat.encounters.field_layout import lay_out
from combat.encounters.fight import places
from combat.encounters.models import Encounter, Entrant, FormerField, Status
from combat.encounters.preparation import former_fields, preparing
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.validation_wording import first_in_plain_words
from combat.rules.field.battlefield import MOST_PLACES, Battlefield
from combat.rules.field.placing import place_named
from combat.rules.field.ready_fields import ready_fields

Plain = dict[str, Any]
LONGEST_PLACE = 60
MARKS = {
    "cover": "Missiles at anyone in it are hindered.",
    "rough": "Entering it ends a move.",
    "tight": "Nobody in it can back up.",
    "exit": "Fleeing from here leaves the fight.",
    "hidden": "Players know nothing of it, or of anyone in it, until it is found.",
}


def field_of(encounter: Encounter) -> Battlefield:
    if (field := encounter.battlefield) is None:
        raise Refused("This encounter has no field.")
    return field


def name_at(field: Battlefield, number: int) -> str:
    """Pages know a place by its number, which outlasts a change of name."""
    if not 0 <= number < len(field.places):
        raise Refused("That place has been removed.")
    return field.places[number].name


def check_starts(field: Battlefield | None, starts: Sequence[str]) -> None:
    for side, name in enumerate(starts):
        try:
            place_named(field, name)
        except FieldError as error:
            raise FieldError(f"starts.{side}", str(error)) from None


def put_field(encounter: Encounter, field: Battlefield | None, starts: Sequence[str] = ()) -> None:
    """With `starts`, everyone goes to his side's. Without, only those whose place has gone do."""
    check_starts(field, starts)
    names = [place.name for place in field.places] if field else []
    if field is None:
        encounter.map, encounter.starts = None, []
    else:
        first = place_named(field, "").name
        encounter.starts = [n if n in names else first for n in starts or encounter.starts]
    encounter.field = field and field.model_dump(mode="json")
    encounter.save(update_fields=["field", "starts", "map", "map_shown"])
    entrants = list(Entrant.with_deleted.filter(encounter=encounter).select_related("character"))
    for entrant in entrants:
        if starts or entrant.place not in names:
            entrant.place = ""
    if field is not None:
        _place_everyone(encounter, field, entrants)
    Entrant.with_deleted.bulk_update(entrants, ["place"])


def _place_everyone(encounter: Encounter, field: Battlefield, entrants: list[Entrant]) -> None:
    living = [entrant for entrant in entrants if not entrant.character.deleted]
    taken = places.occupancy(field, (entrant for entrant in living if entrant.place))
    for entrant in living:
        if not entrant.place:
            places.put_with_his_side(encounter, entrant, taken)
    for entrant in entrants:  # The deleted take no room, but may be restored.
        entrant.place = entrant.place or places.start_of(encounter, entrant.side, field)
    for number, place in enumerate(field.places):
        try:
            places.check_room(field, (each for each in living if each.place == place.name))
        except FieldError as error:
            raise FieldError(f"field.places.{number}.room", str(error)) from None


def set_field(
    gm: Member, encounter_id: int, field: Battlefield | None, starts: Sequence[str] = ()
) -> None:
    with preparing.editing(gm, encounter_id) as encounter:
        former_fields.keep(encounter)
        put_field(encounter, field, starts)
        sweep(gm.campaign)


def use_ready(gm: Member, encounter_id: int, key: str) -> None:
    if (ready := ready_fields().get(key)) is None:
        raise FieldError("ready", f"The ready fields are: {', '.join(ready_fields())}.")
    with preparing.editing(gm, encounter_id) as encounter:
        former_fields.keep(encounter)
        encounter.map = None
        put_field(encounter, ready.field, ready.starts)
        sweep(gm.campaign)


def put_back(gm: Member, encounter_id: int) -> None:
    """The field that gives way is kept in its turn."""
    with preparing.editing(gm, encounter_id) as encounter:
        if (former := FormerField.objects.filter(encounter=encounter).first()) is None:
            raise Refused("There is no earlier field to put back.")
        former.delete()
        former_fields.keep(encounter)
        entrants = list(Entrant.with_deleted.filter(encounter=encounter))
        for entrant in entrants:
            entrant.place = former.places.get(str(entrant.pk), "")
        encounter.map_id, encounter.map_shown = former.map_id, former.map_shown
        encounter.starts = former.starts
        Entrant.with_deleted.bulk_update(entrants, ["place"])
        try:
            put_field(encounter, former.battlefield)
        except FieldError:  # A group has since outgrown its place.
            put_field(encounter, former.battlefield, former.starts or [""])


def set_map(gm: Member, encounter_id: int, picture: bytes | None) -> None:
    """A map may show what is hidden, so with any hidden place it starts as the GM's alone."""
    with preparing.editing(gm, encounter_id) as encounter:
        encounter.map_shown = not any(place.hidden for place in field_of(encounter).places)
        # A map that he takes off is meant to go, even if the last field had it too.
        FormerField.objects.filter(encounter=encounter, map=encounter.map_id).update(map=None)
        encounter.map = None if picture is None else store_map(gm.campaign, picture)
        encounter.save(update_fields=["map", "map_shown"])
        sweep(gm.campaign)


def show_map(gm: Member, encounter_id: int, *, shown: bool) -> None:
    """Also once the fight has begun, for when its hidden places have been found."""
    encounter = get_object_or_404(gm.campaign.encounters, pk=encounter_id)
    encounter.map_shown = shown
    encounter.save(update_fields=["map_shown"])
    if encounter.status == Status.RUNNING:
        announce_seats(gm.campaign_id)


@contextmanager
def _editing(gm: Member, encounter_id: int) -> Iterator[tuple[Encounter, Plain]]:
    """Yields the field as plain data to change, which must then still be a field."""
    with preparing.editing(gm, encounter_id) as encounter:
        plain = field_of(encounter).model_dump(mode="json")
        yield encounter, plain
        try:
            put_field(encounter, Battlefield.model_validate(plain))
        except ValidationError as failure:
            raise Refused(first_in_plain_words(failure)) from failure


def set_paces(gm: Member, encounter_id: int, paces: int) -> None:
    with _editing(gm, encounter_id) as (_, plain):
        plain["paces"] = paces


def add_place(gm: Member, encounter_id: int) -> None:
    with _editing(gm, encounter_id) as (_, plain):
        others = plain["places"]
        if len(others) >= MOST_PLACES:
            raise Refused(f"A field can have {MOST_PLACES} places at most.")
        used = {place["name"].casefold() for place in others}
        number = next(n for n in count(len(others) + 1) if f"place {n}" not in used)
        others.append({"name": f"Place {number}"})
        _pin(plain)


def move_place(gm: Member, encounter_id: int, number: int, x: int, y: int) -> None:
    with _editing(gm, encounter_id) as (encounter, plain):
        name_at(field_of(encounter), number)
        _pin(plain)
        plain["places"][number] |= {"x": x, "y": y}


def _pin(plain: Plain) -> None:
    """Each place keeps the spot that it is drawn in, or moving one would rearrange the rest."""
    spots = lay_out(Battlefield.model_validate(plain)).spots
    for place, spot in zip(plain["places"], spots, strict=True):
        place |= {"x": round(spot.x), "y": round(spot.y)}


def change_place(gm: Member, encounter_id: int, number: int, changes: Mapping[str, Any]) -> None:
    with _editing(gm, encounter_id) as (encounter, plain):
        name_at(field_of(encounter), number)
        plain["places"][number] |= changes


def rename_place(gm: Member, encounter_id: int, number: int, typed: str) -> None:
    """Its ways, and those who stand or start in it, follow."""
    with _editing(gm, encounter_id) as (encounter, plain):
        old, new = name_at(field_of(encounter), number), preparing.text(typed, LONGEST_PLACE)
        plain["places"][number]["name"] = new
        for way in plain["ways"]:
            way["between"] = [new if end == old else end for end in way["between"]]
        encounter.starts = [new if name == old else name for name in encounter.starts]
        Entrant.with_deleted.filter(encounter=encounter, place=old).update(place=new)


def remove_place(gm: Member, encounter_id: int, name: str) -> None:
    """Those in it go to where their side starts."""
    with _editing(gm, encounter_id) as (encounter, plain):
        if any(place["name"] == name for place in plain["places"]):
            former_fields.keep(encounter)
        plain["places"] = [place for place in plain["places"] if place["name"] != name]
        plain["ways"] = [way for way in plain["ways"] if name not in way["between"]]
        if not plain["places"]:
            raise Refused("A field needs a place. To do without one, remove the field.")


def change_way(
    gm: Member, encounter_id: int, ends: Sequence[int], changes: Mapping[str, Any] | None
) -> None:
    """Joins the two places if they are not yet joined. With no `changes` at all, parts them."""
    with _editing(gm, encounter_id) as (encounter, plain):
        between, ways = [name_at(field_of(encounter), end) for end in ends], plain["ways"]
        way = next((way for way in ways if {*way["between"]} == {*between}), None)
        if way is None:
            ways.append(way := {"between": between})
        if changes is None:
            ways.remove(way)
        else:
            way.update(changes)
