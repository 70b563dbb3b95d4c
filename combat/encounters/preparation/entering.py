"""Who enters a prepared encounter, and how. Pages and the API both call these."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from copy import copy
from typing import Annotated, Any, Literal

from django.db import transaction
from django.db.models import Sum
from pydantic import Field, ValidationError

from characters.campaigns.models import Member
from characters.forms.schema import Schema, schema_of
from characters.roster.models import Character
from combat.encounters.fight import places
from combat.encounters.fight.standing import BreaksField, LeaderField
from combat.encounters.fight.starting import check_heads, lasting_wounds, start, with_sheets
from combat.encounters.models import Encounter, Entrant
from combat.encounters.preparation import fields, preparing
from combat.rules.conditions.condition import MOST_EFFECTS
from combat.rules.conditions.condition_terms import check_names
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.fighter_record import Wits
from combat.rules.core.limits import MOST_FIGHTERS
from combat.rules.core.strict import Name, StrictModel, about
from combat.rules.core.validation_wording import first_in_plain_words
from combat.rules.field.placing import place_named

COUNT_WANTED = f"Enter a whole number from 1 to {MOST_FIGHTERS}."


class Entrance(StrictModel):
    """How an entrant comes into the fight."""

    side: Annotated[int, Field(ge=0)] = Field(default=0, title="Side")
    place: str = Field(default="", max_length=60, title="Place")
    joins: Annotated[int, Field(ge=1, le=9999)] | None = Field(default=1, title="Arrives")
    cover: str = Field(
        default="", max_length=50, title="Cover name", description="What the players see."
    )
    wits: Literal["", Wits] = Field(
        default="", title="Wits", json_schema_extra=about(labels={"": "Their own"})
    )
    breaks: BreaksField = "never"
    leader: LeaderField = False
    hidden: bool = Field(default=False, title="Hidden from players")
    opened: bool = Field(default=False, title="Players see the numbers")
    out_of_melee: bool = Field(default=False, title="Out of melee")
    conditions: list[Name] = Field(
        default=[], max_length=MOST_EFFECTS, title="Starts under", json_schema_extra={"ticks": True}
    )

    @classmethod
    def of(cls, entrant: Entrant) -> dict[str, Any]:
        return {name: getattr(entrant, name) for name in cls.model_fields}


def entrant_in(encounter: Encounter, entrant_id: int) -> Entrant:
    entrant = encounter.entrants.prefetch_related(with_sheets()).filter(pk=entrant_id).first()
    if entrant is None:
        raise Refused("That fighter has been taken out.")
    return entrant


@contextmanager
def _editing(gm: Member, encounter_id: int, entrant_id: int) -> Iterator[Entrant]:
    with preparing.editing(gm, encounter_id) as encounter:
        yield entrant_in(encounter, entrant_id)


def _save(entrant: Entrant) -> Entrant:
    encounter = entrant.encounter
    preparing.check_side(encounter, entrant.side)
    if entrant.count < 1:
        raise Refused(COUNT_WANTED)
    if entrant.count > 1 and not entrant.character.is_foe:
        raise FieldError("count", f"There is only one {entrant.character.name}.")
    others = encounter.entrants.exclude(pk=entrant.pk).aggregate(heads=Sum("count", default=0))
    check_heads(others["heads"] + entrant.count)
    _check_conditions(entrant)
    _find_room(entrant)
    entrant.save()
    return entrant


def _check_conditions(entrant: Entrant) -> None:
    """One that the encounter has already may have been taken off the campaign's list since."""
    if entrant.conditions:
        campaign, stored = entrant.encounter.campaign, entrant.encounter.entrants.all()
        known = {name for names in stored.values_list("conditions", flat=True) for name in names}
        check_names(campaign.rules, campaign.house, set(entrant.conditions) - known)


def _find_room(entrant: Entrant) -> None:
    """One with no place yet goes to where his side starts."""
    encounter, field = entrant.encounter, entrant.encounter.battlefield
    if entrant.place:
        place_named(field, entrant.place)
    if field is None:
        return
    others = list(encounter.entrants.exclude(pk=entrant.pk))
    if not entrant.place:
        places.put_with_his_side(encounter, entrant, places.occupancy(field, others))
    places.occupancy(field, others).take(entrant.place, places.band_of(entrant, field))


def enter(
    gm: Member,
    encounter_id: int,
    character_id: int,
    side: int,
    count: int = 1,
    *,
    apart: bool = False,
) -> Entrant:
    """Foes join a group of their kind with no options, unless `apart`. A character enters once."""
    with preparing.editing(gm, encounter_id) as encounter:
        character = gm.campaign.characters.filter(pk=character_id).first()
        if character is None:
            raise FieldError("character", "That one is no longer in the party or the bestiary.")
        preparing.check_side(encounter, side)
        if count < 1:
            raise Refused(COUNT_WANTED)
        alike = list(encounter.entrants.filter(character=character))
        if alike and not character.is_foe:
            return alike[0]
        new = Entrant(encounter=encounter, character=character, side=side, count=count)
        _find_room(new)
        return _save(new if apart else _joined(new, alike))


def _joined(new: Entrant, alike: Iterable[Entrant]) -> Entrant:
    """The last group that differs from his in nothing, with his added to it. Or his own."""
    same = [e for e in alike if (Entrance.of(e), e.state) == (Entrance.of(new), new.state)]
    if not same:
        return new
    same[-1].count += new.count
    return same[-1]


def put(gm: Member, encounter_id: int, entrant_id: int, number: int, count: int | None) -> None:
    """Moves the group, or so many of it, to that place, where it joins any that is just like it."""
    with _editing(gm, encounter_id, entrant_id) as entrant:
        encounter, moved = entrant.encounter, copy(entrant)
        moved.place = fields.name_at(fields.field_of(encounter), number)
        if moved.place == entrant.place:
            return
        if count is not None and count < entrant.count:
            moved.pk, moved.count, entrant.count = None, count, entrant.count - count
            entrant.save()
        alike = encounter.entrants.filter(character=entrant.character).exclude(pk=entrant.pk)
        if (group := _joined(moved, alike)) is not moved:
            encounter.entrants.filter(pk=moved.pk).delete()
        _save(group)


def put_side(gm: Member, encounter_id: int, side: int, number: int) -> None:
    """The whole side goes to that place, and so do any who are added to it later."""
    with preparing.editing(gm, encounter_id) as encounter:
        preparing.check_side(encounter, side)
        field = fields.field_of(encounter)
        name = fields.name_at(field, number)
        encounter.starts = [
            places.start_of(encounter, n, field) for n in range(len(encounter.sides))
        ]
        encounter.starts[side] = name
        encounter.save(update_fields=["starts"])
        entrants = list(encounter.entrants.filter(side=side))
        for entrant in entrants:
            entrant.place = name
        places.check_room(field, entrants)
        Entrant.objects.bulk_update(entrants, ["place"])


def set_count(gm: Member, encounter_id: int, entrant_id: int, count: int) -> None:
    with _editing(gm, encounter_id, entrant_id) as entrant:
        entrant.count = count
        _save(entrant)


def step_count(gm: Member, encounter_id: int, entrant_id: int, by: int) -> None:
    """Relative, so that quick taps all count. It stops at one."""
    with _editing(gm, encounter_id, entrant_id) as entrant:
        entrant.count = max(1, entrant.count + by)
        _save(entrant)


def add_group(gm: Member, encounter_id: int, entrant_id: int) -> Entrant:
    """One more of the same foe in a row of his own, who can then arrive or hide apart."""
    with _editing(gm, encounter_id, entrant_id) as entrant:
        if not entrant.character.is_foe:
            raise Refused(f"There is only one {entrant.character.name}.")
        if field := entrant.encounter.battlefield:
            taken = places.occupancy(field, entrant.encounter.entrants.all())
            entrant.count = 1
            entrant.place = taken.take_near(entrant.place, places.band_of(entrant, field))
        entrant.pk, entrant.count = None, 1
        return _save(entrant)


def take_out(gm: Member, encounter_id: int, entrant_id: int) -> None:
    with preparing.editing(gm, encounter_id) as encounter:
        encounter.entrants.filter(pk=entrant_id).delete()


def state_fields(character: Character) -> dict[str, Schema]:
    state: type = character.campaign.rules.state
    return dict(schema_of(state)["properties"])


def unsettable(character: Character) -> set[str]:
    """The fields of his state that cannot be prepared.

    No fighter has an id yet, the rare and the unasked fields are a fight's own bookkeeping, and
    lasting wounds are changed on the sheet.
    """
    barred = {
        name
        for name, field in state_fields(character).items()
        if field.get("rare") or field.get("unasked") or _names_fighter(field)
    }
    return barred | lasting_wounds(character).keys()


def _names_fighter(schema: Schema) -> bool:
    parts = (part for part in schema.values() if isinstance(part, dict))
    return schema.get("fighter") is True or any(map(_names_fighter, parts))


def arrange(
    gm: Member,
    encounter_id: int,
    entrant_id: int,
    entrance: Mapping[str, Any] | None = None,
    state: Mapping[str, Any] | None = None,
) -> None:
    """Change the given fields of his `Entrance` and of his system's state."""
    with _editing(gm, encounter_id, entrant_id) as entrant:
        try:
            for name, value in Entrance.model_validate(Entrance.of(entrant) | {**(entrance or {})}):
                setattr(entrant, name, value)
            entrant.state = _differences(entrant.character, entrant.state | {**(state or {})})
        except ValidationError as failure:
            raise Refused(first_in_plain_words(failure)) from failure
        _save(entrant)


def _differences(character: Character, wanted: Mapping[str, Any]) -> dict[str, Any]:
    states, barred = character.campaign.rules.states, unsettable(character)
    allowed = {name: value for name, value in wanted.items() if name not in barred}
    usual, prepared = (
        states.dump_python(states.validate_python(character.state | changes), mode="json")
        for changes in ({}, allowed)
    )
    return {name: value for name, value in prepared.items() if value != usual[name]}


@transaction.atomic
def quick_fight(gm: Member, foe: Character, count: int) -> Encounter:
    """All of the party who can come against so many of one foe, started at once."""
    encounter = preparing.create(gm, f"{foe.name} ×{count}" if count > 1 else foe.name)
    enter(gm, encounter.pk, foe.pk, side=1, count=count)
    return start(gm, encounter.pk)
