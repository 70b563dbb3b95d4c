"""A Chimera character sheet."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Annotated, Literal, get_args

from pydantic import Field

from combat.rules import Explained, StrictModel, about, first_of_each_name
from combat.rules import Sheet as BaseSheet
from combat.rules.systems.chimera.items import (
    AUTHORS_SKILLS,
    CATALOGUE,
    UNARMED,
    Armour,
    Power,
    Shield,
    Weapon,
)

AUTHORS_ATTRIBUTES = "https://groups.google.com/g/chimerarpg/c/rpb0wALnuyc"

Grade = Literal["primary", "secondary", "tertiary"]
GRADES: tuple[Grade, ...] = get_args(Grade)
RESISTANCE = {"primary": 4, "secondary": 3, "tertiary": 2}
WOUND_LIMIT = {"primary": 6, "secondary": 5, "tertiary": 4}

Rank = Annotated[int, Field(ge=0, le=30)]
Gear = Annotated[
    Weapon | Armour | Shield | Power,
    Field(discriminator="kind"),
    CATALOGUE.by_name(Weapon, Armour, Shield, Power),
]


class Attributes(StrictModel):
    str: Grade = Field(default="tertiary", title="Strength (STR)")
    int: Grade = Field(default="tertiary", title="Intelligence (INT)")
    wil: Grade = Field(default="tertiary", title="Willpower (WIL)")
    dex: Grade = Field(default="tertiary", title="Dexterity (DEX)")
    con: Grade = Field(default="tertiary", title="Constitution (CON)")
    cha: Grade = Field(default="tertiary", title="Charisma (CHA)")


class Skills(StrictModel):
    fight: Rank = Field(
        default=0,
        title="Fight",
        description="Rolled against STR.",
        json_schema_extra=about("author", link=AUTHORS_SKILLS),
    )
    shoot: Rank = Field(
        default=0,
        title="Shoot",
        description="Rolled against DEX.",
        json_schema_extra=about("author", link=AUTHORS_SKILLS),
    )
    heal: Rank = Field(
        default=0, title="Heal", description="Rolled against INT.", json_schema_extra=about("house")
    )


@dataclass(frozen=True, slots=True)
class Ability:
    """What a sheet brings to one kind of d20 roll."""

    label: str
    rank: int
    attribute: str
    grade: int
    """The attribute's place among the target numbers."""
    hindered: bool = True
    """Whether wounds count against it."""


@dataclass(frozen=True, slots=True)
class WeaponProfile:
    """A weapon, with the ability that he rolls to attack with it."""

    name: str
    die: int
    range: int
    """In paces. It is 0 for melee."""
    two_handed: bool
    ability: Ability


class Sheet(BaseSheet):
    innate = (UNARMED,)

    attributes: Attributes = Field(
        default=Attributes(),
        title="Attributes",
        description="For a player character, make one primary and two secondary.",
        json_schema_extra=about("author", link=AUTHORS_ATTRIBUTES),
    )
    skills: Skills = Field(default=Skills(), title="Skill ranks")
    weapon: Annotated[Weapon, CATALOGUE.by_name(Weapon)] = UNARMED
    armour: Annotated[Armour | None, CATALOGUE.by_name(Armour)] = None
    shield: Annotated[Shield | None, CATALOGUE.by_name(Shield)] = None
    carried: tuple[Gear, ...] = Field(default=(), max_length=60)
    damage_resistance: Annotated[int, Field(ge=1, le=999)] | None = Field(
        default=None,
        title="Damage resistance",
        description="In place of what CON, armour and shield give.",
        json_schema_extra=about("house", rare=True),
    )
    wound_limit: Annotated[int, Field(ge=1, le=50)] | None = Field(
        default=None,
        title="Wound limit",
        description="In place of what CON gives.",
        json_schema_extra=about("house", rare=True),
    )
    movement: Annotated[int, Field(ge=0, le=999)] = Field(
        default=12,
        title="Movement",
        description="On a field, a step for every 6 or part of 6.",
        json_schema_extra=about("house", rare=True),
    )

    def ability(self, label: str, rank: int, attribute: str) -> Ability:
        grade = getattr(self.attributes, attribute.lower())
        return Ability(label, rank, attribute, GRADES.index(grade))

    def attacking(self, paces: int) -> Ability:
        if paces:
            return self.ability("Attack", self.skills.shoot, "DEX")
        return self.ability("Attack", self.skills.fight, "STR")

    @cached_property
    def profiles(self) -> dict[str, WeaponProfile]:
        return {
            name: WeaponProfile(
                name, each.die, each.paces, each.two_handed, self.attacking(each.paces)
            )
            for name, each in self.weapons.items()
        }

    @cached_property
    def shoots(self) -> bool:
        return any(weapon.range for weapon in self.profiles.values())

    @cached_property
    def healing(self) -> Ability:
        return self.ability("Heal", self.skills.heal, "INT")

    @cached_property
    def save(self) -> Ability:
        return replace(self.ability("Knock-out save", 0, "CON"), hindered=False)

    @cached_property
    def weapons(self) -> dict[str, Weapon]:
        return first_of_each_name(Weapon, (self.weapon, *self.carried, self.own(UNARMED)))

    @cached_property
    def resistance(self) -> Explained:
        if self.damage_resistance:
            return self.total("Damage resistance", sheet=self.damage_resistance)
        return self.total(
            "Damage resistance",
            CON=RESISTANCE[self.attributes.con],
            armour=self.armour.resistance if self.armour else 0,
            shield=self.shielding,
        )

    @cached_property
    def bare_resistance(self) -> Explained:
        """With no armour or shield. A figure that the sheet sets outright has no such parts."""
        if self.damage_resistance:
            return self.resistance
        return self.total("Damage resistance", CON=RESISTANCE[self.attributes.con])

    @cached_property
    def shielding(self) -> int:
        """The part of `resistance` that comes from a shield."""
        return self.shield.resistance if self.shield and not self.damage_resistance else 0

    @cached_property
    def limit(self) -> Explained:
        if self.wound_limit:
            return self.total("Wound limit", sheet=self.wound_limit)
        return self.total("Wound limit", CON=WOUND_LIMIT[self.attributes.con])
