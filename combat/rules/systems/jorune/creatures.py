"""A creature's part of a sheet: fixed figures, its own attacks and its own location chart."""

from collections import Counter
from functools import cached_property
from typing import Annotated, Self

from pydantic import Field, field_validator, model_validator

from combat.rules import Name, StrictModel, about
from combat.rules.systems.jorune.charts import Chart
from combat.rules.systems.jorune.items import ArmourFigure, Modifier, Paces, Reach, Weapon

Figure = Annotated[int, Field(ge=-20, le=60)]
Face = Annotated[int, Field(ge=1, le=20)]
FACES = range(1, 21)
SIZE = "Taken off damage, even through a chink. Below 0 for something frail."


def location_key(name: str) -> str:
    return "_".join(name.lower().split())


class Attack(StrictModel):
    name: Name = Field(default="Bite", title="Attack")
    damage: Modifier = Field(default=0, title="Damage")
    reach: Reach = Field(default=0, title="Reach", description="Usually 0 to bite, 1 to claw.")
    verb: Name = Field(default="hits", title="In the log it", json_schema_extra=about(rare=True))
    limb: str = Field(
        default="",
        max_length=60,
        title="Made with",
        description="A location on its chart. A major wound there stops this attack.",
        json_schema_extra=about("house", rare=True),
    )
    range: Paces = None

    def as_weapon(self) -> Weapon:
        return Weapon(grip="natural", **self.model_dump(exclude={"limb"}))


class Zone(StrictModel):
    name: Name = Field(default="Body", title="Location")
    first: Face = Field(default=1, title="From")
    last: Face = Field(default=20, title="To")
    size: Modifier = Field(default=0, title="Size", description=SIZE)
    armour: ArmourFigure = Field(default=0, title="Armour")

    @model_validator(mode="after")
    def _runs_upwards(self) -> Self:
        if self.first > self.last:
            message = f"{self.name} must run from the lower roll to the higher"
            raise ValueError(message)
        return self


class Creature(StrictModel):
    attack: Figure = Field(default=8, title="ATT", json_schema_extra=about("house"))
    defence: Figure = Field(default=8, title="DEF", json_schema_extra=about("house"))
    attacks: tuple[Attack, ...] = Field(
        default=(Attack(verb="bites"),), min_length=1, max_length=10, title="Attacks"
    )
    size: Modifier = Field(default=0, title="Size, if small", description=SIZE)
    armour: ArmourFigure = Field(default=0, title="Armour, if small")
    chart: tuple[Zone, ...] = Field(
        default=(),
        max_length=20,
        title="Location chart",
        description="Covers each roll of a d20 once. A small creature has none: it is all body.",
        json_schema_extra=about("house"),
    )

    @field_validator("attacks", "chart")
    @classmethod
    def _named_once(cls, rows: tuple[Attack | Zone, ...]) -> tuple[Attack | Zone, ...]:
        names = [location_key(row.name) for row in rows]
        for row, name in zip(rows, names, strict=True):
            if names.count(name) > 1:
                message = f"“{row.name}” is listed more than once"
                raise ValueError(message)
        return rows

    @field_validator("chart")
    @classmethod
    def _covers_the_die(cls, chart: tuple[Zone, ...]) -> tuple[Zone, ...]:
        times = Counter(face for zone in chart for face in range(zone.first, zone.last + 1))
        if chart and (wrong := [face for face in FACES if times[face] != 1]):
            fault = "is in more than one location" if times[wrong[0]] else "has no location"
            message = f"the chart must cover 1 to 20 exactly once, and {wrong[0]} {fault}"
            raise ValueError(message)
        return chart

    @model_validator(mode="after")
    def _has_its_limbs(self) -> Self:
        for attack in self.attacks:
            if attack.limb and location_key(attack.limb) not in self.zones:
                message = f"{attack.name} is made with “{attack.limb}”, which is not on the chart"
                raise ValueError(message)
        return self

    @cached_property
    def zones(self) -> dict[str, Zone]:
        chart = self.chart or [Zone(size=self.size, armour=self.armour)]
        return {location_key(zone.name): zone for zone in chart}

    @cached_property
    def faces(self) -> Chart:
        zones = self.zones.items()
        return Chart.of(key for face in FACES for key, z in zones if z.first <= face <= z.last)
