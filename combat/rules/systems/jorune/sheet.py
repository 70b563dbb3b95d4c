"""A Jorune character sheet, which also serves for creatures."""

import re
from collections.abc import Hashable
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, get_args

from pydantic import Field

from combat.rules import Anatomy, Name, about
from combat.rules import Sheet as BaseSheet
from combat.rules.systems.jorune.charts import Location, Side, worded
from combat.rules.systems.jorune.creatures import Creature, location_key
from combat.rules.systems.jorune.items import (
    CATALOGUE,
    DISARM,
    FIST,
    KICK,
    Armour,
    Modifier,
    Power,
    Shield,
    Weapon,
)

Score = Annotated[int, Field(ge=1, le=40, json_schema_extra=about("source"))]
Level = Literal["unfamiliar", "familiar", "experienced", "seasoned"]
Worn = Annotated[Armour | None, CATALOGUE.by_name(Armour)]
Gear = Annotated[
    Weapon | Shield | Armour | Power,
    Field(discriminator="kind"),
    CATALOGUE.by_name(Weapon, Shield, Armour, Power),
]

MOST_CARRIED = 60
UNTRAINED = 5
LOW_SCORE, HIGH_SCORE = 5, 16
LOCATIONS: tuple[Location, ...] = get_args(Location)
LEAST_RANK: dict[Level, int] = {"seasoned": 16, "experienced": 11, "familiar": 6, "unfamiliar": 0}
TRIES: dict[Level, int] = {"unfamiliar": 0, "familiar": 2, "experienced": 3, "seasoned": 4}
RACIAL_DAMAGE = {"muadra": -1, "boccord": 1, "bronth": 2}
_LEG = re.compile(r"legs?(?![a-z])")


def modifier_of(score: int) -> int:
    if score >= HIGH_SCORE:
        return 1
    return -1 if score <= LOW_SCORE else 0


class Protection(NamedTuple):
    """What one location takes off damage."""

    armour: int
    size: int = 0


UNLESS_A_CREATURE: dict[str, list[str | None]] = {"creature": [None]}


class Sheet(BaseSheet):
    innate = (FIST, KICK, DISARM)
    anatomy = Anatomy("creature.chart.name", location_key, ("creature.attacks.limb",))

    strength: Score = Field(
        default=10, title="Strength", json_schema_extra=about(counts_if=UNLESS_A_CREATURE)
    )
    agility: Score = Field(
        default=10, title="Agility", json_schema_extra=about(counts_if=UNLESS_A_CREATURE)
    )
    race: Name = Field(
        default="human",
        title="Race",
        description="A muadra deals 1 less damage, a boccord 1 more and a bronth 2 more.",
        json_schema_extra=about("source", counts_if=UNLESS_A_CREATURE),
    )
    handed: Side = Field(
        default="right",
        title="Weapon hand",
        json_schema_extra=about(
            labels={"left": "Left", "right": "Right"}, counts_if=UNLESS_A_CREATURE
        ),
    )
    skills: dict[Name, Annotated[int, Field(ge=0, le=60)]] = Field(
        default={},
        max_length=60,
        title="Skills",
        description="The rank in each weapon, by its name. An untrained skill is 5.",
        examples=[{"Sword": 8, "Fist": 5}],
    )
    weapon: Annotated[Weapon, CATALOGUE.by_name(Weapon)] = FIST
    shield: Annotated[Shield | None, CATALOGUE.by_name(Shield)] = None
    armour: dict[Location, Worn] = {}
    gauntlets: Worn = None
    boots: Worn = None
    carried: tuple[Gear, ...] = Field(default=(), max_length=MOST_CARRIED)
    levels: dict[Name, Level] = Field(
        default={},
        max_length=60,
        title="Skill levels",
        description="In place of those that the ranks give. They set the tries when aiming.",
        json_schema_extra=about("house", rare=True),
    )
    racial_damage: Modifier | None = Field(
        default=None,
        title="Racial damage modifier",
        description="In place of the one that the race gives.",
        json_schema_extra=about("source", rare=True),
    )
    creature: Creature | None = Field(
        default=None,
        title="Creature",
        description="A creature fights with these figures alone: no scores, skills or gear.",
        json_schema_extra=about("house"),
    )

    def rank(self, weapon: Weapon) -> int:
        return self.by_skill(self.skills).get(weapon.skill_used.casefold(), UNTRAINED)

    def level(self, weapon: Weapon) -> Level:
        rank = UNTRAINED if self.creature else self.rank(weapon)
        by_rank = next(level for level, least in LEAST_RANK.items() if rank >= least)
        return self.by_skill(self.levels).get(weapon.skill_used.casefold(), by_rank)

    @property
    def size_damage(self) -> int:
        if self.racial_damage is None:
            return RACIAL_DAMAGE.get(self.race.casefold(), 0)
        return self.racial_damage

    @property
    def fist(self) -> Weapon:
        return self.own(FIST)

    @property
    def wielded(self) -> Weapon:
        """His weapon, and for a bare hand or foot the campaign's version of it."""
        return self.own(self.weapon) if self.weapon in self.innate else self.weapon

    @cached_property
    def weapon_arm(self) -> str:
        return f"{self.handed}_arm"

    @cached_property
    def legs(self) -> frozenset[str]:
        """A creature's are the locations that its chart calls legs."""
        return frozenset(location for location in self.protection if _LEG.search(location))

    @cached_property
    def protection(self) -> dict[str, Protection]:
        """By location."""
        if self.creature:
            return {
                key: Protection(zone.armour, zone.size) for key, zone in self.creature.zones.items()
            }
        worn = {location: item.armour for location, item in self.armour.items() if item}
        return {location: Protection(worn.get(location, 0)) for location in LOCATIONS}

    @cached_property
    def stops(self) -> dict[str, int]:
        """All that each location takes off damage."""
        return {location: sum(protection) for location, protection in self.protection.items()}

    @cached_property
    def usual_protection(self) -> int:
        return sum(self.stops.values()) // len(self.stops)

    @cached_property
    def locations(self) -> dict[str, str]:
        """Each one's label."""
        return {location: worded(location).capitalize() for location in self.protection}

    @cached_property
    def arsenals(self) -> dict[Hashable, Any]:
        """The arsenals worked out from this sheet so far, since each wound asks for one."""
        return {}
