"""What is sent and received about an encounter that is being prepared."""

from datetime import datetime
from typing import Annotated, Any

from pydantic import BaseModel, Field, StringConstraints

from characters.common.api_shapes import Guarded, Id, Patch, by_system, revision_of
from characters.pictures.models import picture_url
from combat.encounters import models
from combat.encounters.fight.starting import entrants_of
from combat.encounters.preparation.entering import Entrance
from combat.encounters.preparation.preparing import LONGEST_NAME, LONGEST_NOTES, LONGEST_SIDE
from combat.encounters.preparation.readiness import Readiness
from combat.rules.core.limits import MOST_FIGHTERS, MOST_SIDES
from combat.rules.core.strict import Name, StrictModel
from combat.rules.field.battlefield import Battlefield

Count = Annotated[int, Field(ge=1, le=MOST_FIGHTERS)]
Title = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NAME)
]
SideName = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_SIDE)
]
Starts = Annotated[list[Name], Field(max_length=MOST_SIDES)]
STARTS = "The place in which each side starts, by its number. Any further side starts in the last."
MAP = "The address of its picture, or empty."
STARTING = "Surprise, position and wounds at the start. Only the keys given change."


class Entrant(Entrance):
    id: int
    character: int
    name: str
    count: int
    state: dict[str, Any] = by_system("state", "What is laid over his lasting state.")

    @staticmethod
    def described(entrant: models.Entrant) -> "Entrant":
        return Entrant(
            **Entrance.of(entrant),
            id=entrant.pk,
            character=entrant.character_id,
            name=entrant.character.name,
            count=entrant.count,
            state=entrant.state,
        )


class Encounter(BaseModel):
    id: int = Field(description="Once it has started, also that of its fight.")
    name: str
    notes: str
    status: models.Status
    archived: bool
    started: datetime | None
    sides: list[str] = Field(description="A side’s number is its place here, from 0.")
    brawl: bool
    field: Battlefield | None
    starts: list[str] = Field(description=STARTS)
    map: str = Field(description=MAP)
    map_shown: bool
    revision: int = Field(description="Differs whenever its name, notes or field do.")

    @staticmethod
    def of(encounter: models.Encounter) -> "Encounter":
        revision = revision_of([encounter.name, encounter.notes, encounter.field])
        more = {"revision": revision, "map": picture_url(encounter.map_id)}
        return Encounter.model_validate(vars(encounter) | more)


class EncounterInFull(Encounter):
    entrants: list[Entrant]
    readiness: Readiness | None = Field(description="Until it starts.")

    @staticmethod
    def of(encounter: models.Encounter) -> "EncounterInFull":
        entrants, prepared = entrants_of(encounter), encounter.status == models.Status.PREPARED
        return EncounterInFull(
            **dict(Encounter.of(encounter)),
            entrants=[Entrant.described(entrant) for entrant in entrants],
            readiness=Readiness.of(encounter, entrants) if prepared else None,
        )


class NewEncounter(StrictModel):
    name: Title = ""
    notes: str = Field(default="", max_length=LONGEST_NOTES, description="For GMs alone.")
    brawl: bool = Field(default=False, description="Blows are pulled, and do not kill.")
    field: Battlefield | None = None
    starts: Starts = Field(default=[], description=f"{STARTS} Giving it moves everyone there.")


class EncounterChange(Guarded, NewEncounter):
    archived: bool = False


class Shift(StrictModel):
    by: int = Field(ge=-9999, le=9999, description="Places later, or earlier when negative.")


class NamedSide(StrictModel):
    name: SideName


class Arrival(Entrance):
    """`joins` is the round in which they arrive. With null, they wait until they are called."""

    side: Annotated[int, Field(ge=0, le=99)] = 1
    count: Count = 1

    def entrance(self) -> dict[str, Any]:
        return self.model_dump(include=set(Entrance.model_fields))


class Boss(StrictModel):
    character: Id
    side: Annotated[int, Field(ge=0, le=99)] = 1


class QuickFight(StrictModel):
    foe: Id
    count: Count = 1


class NewEntrant(Arrival):
    character: Id = Field(description="One of the party, or of the bestiary.")
    state: dict[str, Any] = by_system("state", STARTING)


class EntrantChange(Patch, Entrance):
    count: Count = 1
    state: dict[str, Any] = by_system("state", STARTING)
