"""Who enters a prepared encounter, and how. Pages and the API both call these."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Annotated, Any

from django.db import transaction
from django.db.models import Sum
from pydantic import Field, ValidationError

from characters.campaigns.models import Member
from characters.forms.schema import Schema, schema_of
from characters.roster.models import Character
from combat.encounters.fight.starting import check_heads, lasting_wounds, start, with_sheets
from combat.encounters.models import Encounter, Entrant
from combat.encounters.preparation import preparing
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.limits import MOST_FIGHTERS
from combat.rules.core.sheets import StrictModel
from combat.rules.core.validation_wording import first_in_plain_words

COUNT_WANTED = f"Enter a whole number from 1 to {MOST_FIGHTERS}."


class Entrance(StrictModel):
    """How an entrant comes into the fight."""

    side: Annotated[int, Field(ge=0)] = Field(default=0, title="Side")
    joins: Annotated[int, Field(ge=1, le=9999)] | None = Field(default=1, title="Arrives")
    cover: str = Field(
        default="", max_length=50, title="Cover name", description="What the players see."
    )
    hidden: bool = Field(default=False, title="Hidden from players")
    opened: bool = Field(default=False, title="Players see the numbers")
    out_of_melee: bool = Field(default=False, title="Out of melee")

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
    entrant.save()
    return entrant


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
        new = Entrant(encounter=encounter, character=character, side=side, count=0)
        plain = [e for e in alike if Entrance.of(e) == Entrance.of(new) and not e.state]
        entrant = plain[-1] if plain and not apart else new
        entrant.count += count
        return _save(entrant)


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
