"""A Wheel of Time character sheet."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated

from pydantic import Field

from combat.rules import Name, about, first_of_each_name
from combat.rules import Sheet as BaseSheet
from combat.rules.systems.wheel.items import CATALOGUE, UNARMED, Armour, Power, Weapon

ORDINARY_HEALTH, MOST_HEALTH = 100, 9999

Gear = Annotated[
    Weapon | Armour | Power, Field(discriminator="kind"), CATALOGUE.by_name(Weapon, Armour, Power)
]


@dataclass(frozen=True, slots=True)
class Arm:
    """A weapon in one fighter's hands, with the points that his skill gives it."""

    name: str
    points: int
    damage: int
    attack: int
    defence: int
    range: int | None
    melee: bool


class Sheet(BaseSheet):
    innate = (UNARMED,)

    skills: dict[Name, Annotated[int, Field(ge=0, le=999)]] = Field(
        default={},
        max_length=60,
        title="Skills",
        description=(
            "Points in Axes, Blades, Clubs, Knives, Polearms, Spears and Unarmed Combat, and in "
            "each missile weapon by its name. Nobody can attack with a skill of 0."
        ),
        examples=[{"Blades": 30, "Unarmed Combat": 10}],
        json_schema_extra=about("source"),
    )
    weapon: Annotated[Weapon, CATALOGUE.by_name(Weapon)] = UNARMED
    armour: Annotated[Armour | None, CATALOGUE.by_name(Armour)] = None
    carried: tuple[Gear, ...] = Field(default=(), max_length=60)
    health: Annotated[int, Field(ge=1, le=MOST_HEALTH)] = Field(
        default=ORDINARY_HEALTH,
        title="Health",
        description="100 for most people. The house rule for Health 25 quarters it by itself.",
        json_schema_extra=about("house"),
    )

    @cached_property
    def held(self) -> Weapon:
        return self.own(UNARMED) if self.weapon == UNARMED else self.weapon

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return first_of_each_name(Weapon, (self.held, *self.carried, self.own(UNARMED)))

    @cached_property
    def has_missile(self) -> bool:
        """One that others can see him carry."""
        return any(weapon.range and not weapon.natural for weapon in self.weapons.values())

    @cached_property
    def arms(self) -> dict[str, Arm]:
        skills = self.by_skill(self.skills)

        def arm(weapon: Weapon) -> Arm:
            points = skills.get(weapon.skill_used.casefold(), 0)
            figures = weapon.damage, weapon.attack, weapon.defence, weapon.range
            return Arm(weapon.name, points, *figures, melee=weapon.range is None)

        return {name: arm(weapon) for name, weapon in self.weapons.items()}
