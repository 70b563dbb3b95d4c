"""Weapons, armour and shields. The source lists none, so all of these figures are house."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules import BodilyItem, Catalogue, about

AUTHORS_SKILLS = "https://groups.google.com/g/chimerarpg/c/sXyiTmiI1vs"

Sides = Literal[2, 3, 4, 6, 8, 10, 12, 20]


class Weapon(BodilyItem):
    kind: Literal["weapon"] = "weapon"
    die: Sides = Field(
        default=6,
        title="Damage die",
        description="How many sides it has. Each boost rolls it again.",
        json_schema_extra=about("house"),
    )
    ranged: bool = Field(
        default=False,
        title="Ranged",
        description="Uses Shoot and DEX, in place of Fight and STR.",
        json_schema_extra=about("author", link=AUTHORS_SKILLS),
    )


class Protection(BodilyItem):
    resistance: Annotated[int, Field(ge=0, le=99)] = Field(
        default=1, title="Adds to damage resistance", json_schema_extra=about("house")
    )


class Armour(Protection):
    kind: Literal["armour"] = "armour"


class Shield(Protection):
    kind: Literal["shield"] = "shield"


UNARMED = Weapon(name="Unarmed", die=4, natural=True)

CATALOGUE = Catalogue(
    *(
        item.listed("house")
        for item in (
            UNARMED,
            Weapon(name="Dagger", die=4),
            Weapon(name="Club", die=6),
            Weapon(name="Short sword", die=6),
            Weapon(name="Spear", die=6),
            Weapon(name="Mace", die=8),
            Weapon(name="Sword", die=8),
            Weapon(name="Battle axe", die=10),
            Weapon(name="Great sword", die=12),
            Weapon(name="Sling", die=4, ranged=True),
            Weapon(name="Bow", die=6, ranged=True),
            Weapon(name="Crossbow", die=8, ranged=True),
            Armour(name="Leather", resistance=1),
            Armour(name="Mail", resistance=2),
            Armour(name="Plate", resistance=3),
            Shield(name="Shield", resistance=1),
        )
    )
)
