"""A character sheet for streamlined hit locations."""

from functools import cached_property
from typing import Annotated, Literal, Self

from pydantic import Field, field_validator, model_validator

from combat.rules import Anatomy, Name, about, first_of_each_name
from combat.rules import Sheet as BaseSheet
from combat.rules.systems.stance.body import (
    HUMAN,
    MOST_LOCATIONS,
    Body,
    Location,
    body_of,
    location_key,
)
from combat.rules.systems.stance.items import CATALOGUE, SWORD, Armour, Power, Shield, Weapon

MOST_STANCE = 20

Gear = Annotated[
    Weapon | Armour | Shield | Power,
    Field(discriminator="kind"),
    CATALOGUE.by_name(Weapon, Armour, Shield, Power),
]


class Sheet(BaseSheet):
    anatomy = Anatomy("locations.name", location_key)

    stance: Annotated[int, Field(ge=0, le=MOST_STANCE)] = Field(
        default=3,
        title="Stance",
        description="Sets the order of turns, and is spent to lunge or to lessen a blow.",
        json_schema_extra=about("source"),
    )
    wound_limit: Annotated[int, Field(ge=1, le=100)] = Field(
        default=8,
        title="Wound limit",
        description="He is out of the fight when the tiers of his wounds add up to this.",
        json_schema_extra=about("house"),
    )
    handed: Literal["right", "left"] = Field(
        default="right",
        title="Weapon arm",
        description="A creature with no such arm fights with the first location that has a weapon.",
        json_schema_extra=about("house", labels={"right": "Right", "left": "Left"}),
    )
    weapon: Annotated[Weapon, CATALOGUE.by_name(Weapon)] = SWORD
    shield: Annotated[Shield | None, CATALOGUE.by_name(Shield)] = None
    armour: dict[Name, Annotated[Armour | None, CATALOGUE.by_name(Armour)]] = Field(
        default={}, max_length=MOST_LOCATIONS
    )
    carried: tuple[Gear, ...] = Field(default=(), max_length=60)
    locations: tuple[Location, ...] = Field(
        default=HUMAN,
        min_length=1,
        max_length=MOST_LOCATIONS,
        title="Hit locations",
        description="A human has six. A creature can have any others.",
        json_schema_extra=about("source", rare=True),
    )

    @field_validator("locations")
    @classmethod
    def _each_has_its_own_name(cls, locations: tuple[Location, ...]) -> tuple[Location, ...]:
        keys = [location.key for location in locations]
        for location in locations:
            if keys.count(location.key) > 1:
                message = f"two locations are called “{location.name}”"
                raise ValueError(message)
        return locations

    @model_validator(mode="after")
    def _armour_fits(self) -> Self:
        for key, piece in self.armour.items():
            if piece and key not in self.body.names:
                message = f"there is armour on “{key}”, which is not one of the hit locations"
                raise ValueError(message)
        return self

    @cached_property
    def body(self) -> Body:
        worn = tuple((key, piece.tiers) for key, piece in self.armour.items() if piece)
        return body_of(self.locations, self.handed, worn, self.wound_limit)

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return first_of_each_name(Weapon, (self.weapon, *self.carried))

    @cached_property
    def shoots(self) -> bool:
        return any(weapon.range for weapon in self.weapons.values())
