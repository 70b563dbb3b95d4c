"""Weapons, armour and shields. The source lists none, so all of these figures are house."""

from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator, model_validator

from combat.rules import BodilyItem, Catalogue, Measures, Scale, about
from combat.rules import Power as BasePower
from combat.rules.systems.chimera.ready_powers import POWERS

AUTHORS_SKILLS = "https://groups.google.com/g/chimerarpg/c/sXyiTmiI1vs"

Sides = Literal[2, 3, 4, 6, 8, 10, 12, 20]

USUAL_RANGE = 40
RANGES = {"bow": 60, "crossbow": 80}
"""In paces, for a ranged weapon of that name which is given none."""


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
    range: Annotated[int, Field(ge=0, le=9999)] = Field(
        default=0,
        validate_default=True,
        title="Range in paces",
        description="For a ranged weapon, on a field. Leave it at 0 for the usual.",
        json_schema_extra=about("house"),
    )
    two_handed: bool = Field(
        default=False,
        title="Two-handed",
        description="It counts only under the house rule on both hands.",
        json_schema_extra=about("house", rare=True),
    )

    @field_validator("range")
    @classmethod
    def _usual_range(cls, paces: int, info: ValidationInfo) -> int:
        if paces or not info.data.get("ranged"):
            return paces
        return RANGES.get(info.data.get("name", "").casefold(), USUAL_RANGE)

    @model_validator(mode="before")
    @classmethod
    def _what_goes_without_saying(cls, given: object) -> object:
        if not isinstance(given, dict):
            return given
        great = given.get("die") in (12, 20) or str(given.get("name")).casefold().endswith("bow")
        two_handed = great and not given.get("natural")
        return {"ranged": bool(given.get("range")), "two_handed": two_handed, **given}

    @property
    def paces(self) -> int:
        return self.range if self.ranged else 0


class Protection(BodilyItem):
    resistance: Annotated[int, Field(ge=0, le=99)] = Field(
        default=1, title="Adds to damage resistance", json_schema_extra=about("house")
    )


class Armour(Protection):
    kind: Literal["armour"] = "armour"


class Shield(Protection):
    kind: Literal["shield"] = "shield"


class Power(BasePower):
    measures = Measures(
        harm=Scale("{} damage"),
        heal=Scale("{} point(s) of severity"),
        checks=("DEX", "STR", "CON", "WIL", "INT", "CHA"),
        meets={"armour": "DR", "body": "DR without armour", "nothing": "Nothing"},
        improvised=2,
    )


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
    ),
    *(Power(**fields).listed("house") for fields in POWERS),
)
