"""Weapons, armour and shields."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules import BodilyItem, Catalogue, Item, about
from combat.rules.systems.stance.tiers import Edge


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
        )
    ),
    Shield(name="Shield").listed("source"),
    Armour(name="Light", tiers=1).listed("source"),
    Armour(name="Heavy", tiers=2).listed("source"),
)
