"""A field as a GM lays it out: named places, and ways between them."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import Field, ValidationInfo, field_validator
from pydantic_core import InitErrorDetails, PydanticCustomError, ValidationError

from combat.rules.core.strict import Name, StrictModel
from combat.rules.field.chart import Chart

MOST_PLACES = 16
MOST_WAYS = MOST_PLACES * (MOST_PLACES - 1) // 2
UNLIMITED = 100_000
"""A range, in paces, that covers any field."""

Percent = Annotated[float, Field(ge=0, le=100)]


class Place(StrictModel):
    name: Name = Field(title="Name")
    cover: bool = Field(default=False, title="Cover", description="Missiles into it are hindered.")
    rough: bool = Field(default=False, title="Rough", description="Entering it ends a move.")
    tight: bool = Field(default=False, title="Tight", description="Nobody can back up.")
    room: Annotated[int, Field(ge=1, le=200)] | None = Field(
        default=None,
        title="Room",
        description="It holds so many of each side, and nobody gets past a foe in it.",
    )
    exit: bool = Field(
        default=False, title="Exit", description="Fleeing from here leaves the fight."
    )
    hidden: bool = Field(
        default=False, title="Hidden", description="Players know nothing of it until it is found."
    )
    x: Percent | None = Field(default=None, description="From the left of the board, in percent.")
    y: Percent | None = Field(default=None, description="From the top of the board, in percent.")


class Way(StrictModel):
    between: tuple[Name, Name] = Field(title="Between")
    kind: Literal["open", "door", "gap"] = Field(
        default="open",
        title="Kind",
        description="Nobody can shoot through a door, or walk across a gap.",
    )
    behind: bool = Field(
        default=False,
        title="Behind",
        description="Whoever comes by it strikes from behind in that round.",
    )


def _fault(at: tuple[int | str, ...], reason: str) -> ValidationError:
    """Raised within a validator, it adds `at` to the error's path."""
    kind = PydanticCustomError("field", "{reason}", {"reason": reason})
    return ValidationError.from_exception_data(
        "", [InitErrorDetails(type=kind, loc=at, input=None)]
    )


class Battlefield(StrictModel):
    paces: int = Field(default=10, ge=1, le=1000, title="Paces to a step")
    places: tuple[Place, ...] = Field(min_length=1, max_length=MOST_PLACES, title="Places")
    ways: tuple[Way, ...] = Field(default=(), max_length=MOST_WAYS, title="Ways")

    @field_validator("places")
    @classmethod
    def _named_apart(cls, places: tuple[Place, ...]) -> tuple[Place, ...]:
        names = [place.name.casefold() for place in places]
        for at, name in enumerate(names):
            if name in names[:at]:
                raise _fault((at, "name"), f"There is already a place called “{places[at].name}”.")
        if places and all(place.hidden for place in places):
            raise _fault((0, "hidden"), "At least one place must be in sight.")
        return places

    @field_validator("ways")
    @classmethod
    def _lead_somewhere(cls, ways: tuple[Way, ...], info: ValidationInfo) -> tuple[Way, ...]:
        if "places" not in info.data:
            return ways
        names = {place.name for place in info.data["places"]}
        joined = [set(way.between) for way in ways]
        for at, ends in enumerate(joined):
            if nowhere := ends - names:
                raise _fault((at, "between"), f"There is no place called “{min(nowhere)}”.")
            if len(ends) == 1:
                raise _fault((at, "between"), "A way joins two different places.")
            if ends in joined[:at]:
                one, other = ways[at].between
                raise _fault((at, "between"), f"“{one}” and “{other}” are joined already.")
        return ways

    def __deepcopy__(self, memo: dict[int, Any] | None = None) -> Self:
        return self

    @cached_property
    def named(self) -> dict[str, Place]:
        return {place.name: place for place in self.places}

    @cached_property
    def chart(self) -> Chart:
        """Of the places that have been found. The rules know of no others."""
        return Chart([place for place in self.places if not place.hidden], self.ways)

    @property
    def first_place(self) -> str:
        """Where one stands who has been put nowhere else."""
        return next(iter(self.chart.places))

    @cached_property
    def charts(self) -> dict[str, Chart]:
        """For one who stands in each place. If it is hidden, he alone knows of it."""
        known = self.chart.places.values()
        return {
            place.name: Chart([*known, place], self.ways) if place.hidden else self.chart
            for place in self.places
        }

    def chart_from(self, name: str) -> Chart:
        return self.charts.get(name) or self.chart

    def in_sight(self) -> "Battlefield":
        """Without its hidden places, or the ways to them."""
        known = self.chart.places
        if len(known) == len(self.places):
            return self
        ways = tuple(way for way in self.ways if all(end in known for end in way.between))
        return Battlefield(paces=self.paces, places=tuple(known.values()), ways=ways)

    def found(self, names: set[str]) -> "Battlefield":
        """With these places no longer hidden."""
        if names <= self.chart.places.keys():
            return self
        shown = {"hidden": False}
        places = [p.model_copy(update=shown) if p.name in names else p for p in self.places]
        return Battlefield(paces=self.paces, places=tuple(places), ways=self.ways)
