"""Weapons and armour."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules import BodilyItem, Catalogue, Measures, Scale
from combat.rules import Power as BasePower
from combat.rules.systems.wheel.ready_powers import POWERS

Modifier = Annotated[int, Field(ge=-99, le=99)]


class Weapon(BodilyItem):
    kind: Literal["weapon"] = "weapon"
    skill: str = Field(
        default="",
        max_length=60,
        title="Skill",
        description="Such as Blades. Leave empty for a skill of the weapon’s own name.",
    )
    damage: Annotated[int, Field(ge=0, le=99)] = Field(
        default=1, title="Damage", description="Multiplies the margin of a hit."
    )
    attack: Modifier = Field(default=0, title="Attack modifier")
    defence: Modifier = Field(default=0, title="Defence modifier")
    range: Annotated[int, Field(ge=1, le=9999)] | None = Field(
        default=None, title="Range in paces", description="Leave empty for a melee weapon."
    )


class Armour(BodilyItem):
    kind: Literal["armour"] = "armour"
    armour: Annotated[int, Field(ge=0, le=999)] = Field(default=0, title="Taken off each blow")


class Power(BasePower):
    measures = Measures(
        harm=Scale("{} damage"),
        heal=Scale("{} Health"),
        checks=("Strength", "Agility", "Will"),
        agility="Agility",
        improvised=5,
    )


def _melee(skill: str, name: str, damage: int, attack: int, defence: int) -> Weapon:
    return Weapon(name=name, skill=skill, damage=damage, attack=attack, defence=defence)


UNARMED = Weapon(name="Unarmed", skill="Unarmed Combat", damage=1, natural=True)

CATALOGUE = Catalogue(
    _melee("Axes", "Axe", 5, 2, 0).listed("house"),
    _melee("Blades", "Long Sword", 4, 3, 3).listed("house"),
    _melee("Blades", "Sabre", 4, 5, 1).listed("source"),
    _melee("Blades", "Scimitar", 4, 4, 2).listed("house"),
    _melee("Clubs", "Cudgel", 4, 2, 2).listed("source"),
    *(
        item.listed("house")
        for item in (
            _melee("Clubs", "Mace", 5, 1, 1),
            _melee("Knives", "Knife", 2, 2, 0),
            _melee("Polearms", "Halberd", 5, 2, 2),
            _melee("Polearms", "Quarterstaff", 3, 2, 5),
            _melee("Polearms", "Staff", 3, 1, 4),
            _melee("Spears", "Lance", 6, 2, 0),
            _melee("Spears", "Short-spear", 3, 3, 2),
            _melee("Spears", "Spear", 4, 3, 2),
            UNARMED,
            Weapon(name="Bow", damage=4, range=150),
            Weapon(name="Crossbow", damage=5, range=100),
            Weapon(name="Thrown knife", damage=2, range=10),
            Weapon(name="Sling", damage=2, range=50),
            Armour(name="Leather", armour=5),
            Armour(name="Mail", armour=10),
            Armour(name="Plate", armour=20),
        )
    ),
    *(Power(**fields).listed("house") for fields in POWERS),
)
