"""Weapons, shields and armour."""

from operator import not_
from typing import Annotated, Literal

from pydantic import Field, ValidationInfo, field_validator

from combat.rules import Catalogue, Item, Measures, Name, Scale, about
from combat.rules import Power as BasePower
from combat.rules.systems.jorune.charts import SEVERITIES
from combat.rules.systems.jorune.ready_powers import POWERS

Modifier = Annotated[int, Field(ge=-30, le=30)]
ArmourFigure = Annotated[int, Field(ge=0, le=30)]
Reach = Annotated[int, Field(ge=0, le=2)]
Paces = Annotated[
    Annotated[int, Field(ge=1, le=9999)] | None,
    Field(
        title="Range in paces",
        description="Leave empty unless it is a missile.",
        json_schema_extra=about("house"),
        exclude_if=not_,
    ),
]
Grip = Literal["one_hand", "thikes", "two_hands", "pole", "fist", "kick", "disarm", "natural"]

ONE_HANDED = frozenset({"one_hand", "thikes"})
TWO_HANDED = frozenset({"two_hands", "pole"})
HELD = ONE_HANDED | TWO_HANDED
"""The grips of what can be put down or taken away."""

GRIPS = {
    "one_hand": "In one hand",
    "thikes": "In one hand, in any stance",
    "two_hands": "In both hands",
    "pole": "In both hands, off arm leading",
    "fist": "As a fist",
    "kick": "As a kick",
    "disarm": "To disarm",
    "natural": "As part of the body",
}


class Weapon(Item):
    kind: Literal["weapon"] = "weapon"
    defence: Modifier = Field(default=0, title="DEF")
    attack: Modifier = Field(default=0, title="ATT")
    damage: Modifier = Field(default=0, title="Damage")
    minimum_strength: Annotated[int, Field(ge=0, le=40)] = Field(default=0, title="Minimum STR")
    reach: Reach = Field(default=1, title="Reach")
    grip: Grip = Field(default="one_hand", title="Used", json_schema_extra=about(labels=GRIPS))
    verb: Name = Field(
        default="hits",
        title="In the log it",
        description="Such as “cuts” or “stabs”.",
        json_schema_extra=about("house", rare=True),
    )
    skill: str = Field(
        default="",
        max_length=60,
        title="Skill",
        description="If it is not the weapon’s own name.",
        json_schema_extra=about(rare=True),
    )
    range: Paces = None

    @field_validator("range")
    @classmethod
    def _can_be_shot(cls, paces: int | None, info: ValidationInfo) -> int | None:
        if paces and info.data.get("grip") in ("fist", "kick", "disarm"):
            message = "a fist, a kick or a disarm cannot have a range"
            raise ValueError(message)
        return paces

    @property
    def is_natural(self) -> bool:
        return self.grip not in HELD


class Shield(Item):
    kind: Literal["shield"] = "shield"
    defence: Modifier = Field(default=1, title="DEF")
    attack: Modifier = Field(default=0, title="ATT")


class Armour(Item):
    kind: Literal["armour"] = "armour"
    armour: ArmourFigure = Field(default=1, title="Taken off damage")


class Power(BasePower):
    measures = Measures(
        harm=Scale(names=tuple(f"a {severity} wound" for severity in SEVERITIES)),
        heal=Scale("{} wound grade(s)", most=20),
        checks=("Strength", "Agility", "Nerve"),
        agility="Agility",
        improvised=2,
    )


_COLUMNS = ("name", "defence", "attack", "damage", "minimum_strength", "reach", "grip", "verb")
WEAPONS = tuple(
    Weapon.model_validate(dict(zip(_COLUMNS, row, strict=True)))
    for row in (
        ("Disarm", 2, -4, 0, 0, 0, "disarm", "disarms"),
        ("Fist", 0, 0, -2, 0, 0, "fist", "punches"),
        ("Kick", -1, -1, -1, 0, 1, "kick", "kicks"),
        ("Knife", 1, 1, 0, 0, 0, "one_hand", "stabs"),
        ("Thikes", 1, 1, 1, 0, 0, "thikes", "slashes"),
        ("Club", 2, 1, 0, 0, 1, "one_hand", "clubs"),
        ("Mace", 1, 1, 2, 10, 1, "one_hand", "batters"),
        ("Staff", 3, 1, 1, 0, 1, "two_hands", "strikes"),
        ("Hand axe", 2, 1, 2, 0, 1, "one_hand", "hacks"),
        ("Sword", 2, 2, 2, 0, 1, "one_hand", "cuts"),
        ("Axe", 1, 0, 3, 11, 1, "two_hands", "hacks"),
        ("Big sword", 2, 0, 3, 10, 1, "two_hands", "cuts"),
        ("Big axe", -1, -1, 4, 13, 1, "two_hands", "hews"),
        ("Short spear", 0, 1, 0, 0, 1, "one_hand", "stabs"),
        ("Long spear", 0, 2, 2, 0, 2, "pole", "spears"),
        ("Chain weapons", -1, 2, 2, 0, 1, "one_hand", "lashes"),
        ("Pole arms", -1, 0, 3, 11, 2, "pole", "hews"),
    )
)
DISARM, FIST, KICK = WEAPONS[:3]

_MISSILE_COLUMNS = ("name", "attack", "damage", "minimum_strength", "range", "grip", "verb")
MISSILES = tuple(
    Weapon.model_validate(dict(zip(_MISSILE_COLUMNS, row, strict=True), reach=0))
    for row in (
        ("Short bow", 0, 1, 0, 80, "two_hands", "shoots"),
        ("Long bow", 0, 2, 12, 150, "two_hands", "shoots"),
        ("Crossbow", -2, 3, 0, 100, "two_hands", "shoots"),
        ("Sling", -1, 0, 0, 50, "one_hand", "strikes"),
        ("Javelin", 0, 1, 0, 20, "one_hand", "spears"),
        ("Thrown knife", 0, -1, 0, 10, "one_hand", "pierces"),
    )
)

SHIELDS = (
    Shield(name="Small buckler", defence=1, attack=0),
    Shield(name="Medium", defence=3, attack=-1),
    Shield(name="Large", defence=4, attack=-2),
)

ARMOURS = (
    Armour(name="Thin leather", armour=1),
    Armour(name="Leather armour", armour=3),
    Armour(name="Chainmail", armour=4),
    Armour(name="Grunder", armour=5),
    Armour(name="Steel plate", armour=6),
    Armour(name="Thailerian plate", armour=7),
    Armour(name="Heavy leather gauntlet", armour=3),
)

CATALOGUE = Catalogue(
    *(item.listed("source") for item in (*WEAPONS, *SHIELDS, *ARMOURS)),
    *(missile.listed("house") for missile in MISSILES),
    Armour(name="Heavy leather boot", armour=3).listed("house"),
    *(Power(**fields).listed("house") for fields in POWERS),
)
