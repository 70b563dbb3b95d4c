"""Weapons, armour and shields."""

from typing import Annotated, Literal

from pydantic import Field, model_validator

from combat.rules import BodilyItem, Catalogue, Item, Measures, Scale, about
from combat.rules import Power as BasePower
from combat.rules.systems.stance.ready_powers import POWERS
from combat.rules.systems.stance.tiers import NUMERALS, Edge


class Weapon(BodilyItem):
    kind: Literal["weapon"] = "weapon"
    edge: Edge = Field(
        default="cutting",
        title="Wounds by",
        description="This only chooses the words for its wounds.",
        json_schema_extra=about(
            "house", labels={"cutting": "Cutting", "blunt": "Blunt force", "piercing": "Piercing"}
        ),
    )
    heavy: bool = Field(
        default=False,
        title="Heavy",
        description="It can make heavy attacks, on d8s.",
        json_schema_extra=about("source"),
    )
    range: Annotated[int, Field(ge=0, le=9999)] = Field(
        default=0,
        title="Range in paces",
        description="0 for melee. A heavy missile weapon takes a turn to reload.",
        json_schema_extra=about("house"),
    )
    two_handed: bool = Field(
        default=False,
        title="Two-handed",
        description="It counts only under the house rule on both hands.",
        json_schema_extra=about("house", rare=True),
    )

    @model_validator(mode="before")
    @classmethod
    def _great_weapons_take_both_hands(cls, given: object) -> object:
        if isinstance(given, dict) and "two_handed" not in given:
            great = given.get("heavy") is True or str(given.get("name")).casefold().endswith("bow")
            return {**given, "two_handed": great and not given.get("natural")}
        return given

    @property
    def needs_reloading(self) -> bool:
        return self.heavy and self.range > 0


class Armour(BodilyItem):
    """Armour for any one location."""

    kind: Literal["armour"] = "armour"
    tiers: Annotated[int, Field(ge=1, le=4)] = Field(
        default=1,
        title="Tiers taken off",
        description="1 for light armour and 2 for heavy.",
        json_schema_extra=about("source"),
    )


class Shield(Item):
    """Whoever attacks its bearer loses a die."""

    kind: Literal["shield"] = "shield"


class Power(BasePower):
    measures = Measures(
        harm=Scale(names=tuple(f"a tier {numeral} wound" for numeral in NUMERALS.values())),
        heal=Scale("{} tier(s)", most=100),
        checks=("Footwork", "Toughness", "Nerve"),
    )


SWORD = Weapon(name="Sword")

CATALOGUE = Catalogue(
    *(
        weapon.listed("house")
        for weapon in (
            Weapon(name="Dagger", edge="piercing"),
            Weapon(name="Spear", edge="piercing"),
            SWORD,
            Weapon(name="Axe"),
            Weapon(name="Mace", edge="blunt"),
            Weapon(name="Greatsword", heavy=True),
            Weapon(name="Maul", edge="blunt", heavy=True),
            Weapon(name="Poleaxe", edge="piercing", heavy=True),
            Weapon(name="Sling", edge="blunt", range=40),
            Weapon(name="Bow", edge="piercing", range=60),
            Weapon(name="Crossbow", edge="piercing", heavy=True, range=80),
        )
    ),
    Shield(name="Shield").listed("source"),
    Armour(name="Light", tiers=1).listed("source"),
    Armour(name="Heavy", tiers=2).listed("source"),
    *(Power(**fields).listed("house") for fields in POWERS),
)
