from typing import Annotated, Literal

from pydantic import Field

from combat.rules import Catalogue, HouseRules, Item, Measures, Scale, about
from combat.rules import Power as BasePower
from combat.rules import Sheet as BaseSheet


class House(HouseRules):
    bruises: Annotated[int, Field(ge=1, le=9)] = Field(
        default=3,
        title="Bruises",
        description="How many it takes to put someone out.",
        json_schema_extra=about("house"),
    )


class Weapon(Item):
    kind: Literal["weapon"] = "weapon"
    bonus: Annotated[int, Field(ge=0, le=9)] = Field(default=0, title="Bonus")


class Power(BasePower):
    measures = Measures(Scale("{} bruise(s)", most=9), Scale("{} bruise(s)", most=9), ("Brawn",))


CATALOGUE = Catalogue(
    Weapon(name="Mug").listed("source"), Weapon(name="Stool", bonus=1).listed("source")
)
AnyWeapon = Annotated[Weapon, CATALOGUE.by_name(Weapon)]
Gear = Annotated[Weapon | Power, Field(discriminator="kind"), CATALOGUE.by_name(Weapon)]


class Sheet(BaseSheet):
    brawn: Annotated[int, Field(ge=0, le=9)] = Field(default=0, title="Brawn")
    weapon: AnyWeapon = Weapon(name="Mug")
    carried: tuple[Gear, ...] = Field(default=(), max_length=10)
