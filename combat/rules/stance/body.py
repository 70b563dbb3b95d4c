"""Hit locations, and what the wounds on them come to."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated

from pydantic import Field, StringConstraints

from combat.rules.sheets import Declared, about
from combat.rules.stance.tiers import DISABLING, INJURY, WORST, deepened

CACHED = 16384
MOST_LOCATIONS = 20


class Location(Declared):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=30)] = (
        Field(title="Name")
    )
    vital: bool = Field(
        default=False,
        title="Vital",
        description="Tier IV here ends the fight for him, and tier V kills.",
        json_schema_extra=about("house"),
    )
    wields: bool = Field(
        default=False,
        title="Holds or is a weapon",
        description="An arm, jaws or a sting. With all of these disabled he is out of the fight.",
        json_schema_extra=about("house"),
    )

    @cached_property
    def key(self) -> str:
        return re.sub(r"\W", "_", self.name.casefold())


HUMAN = (
    Location(name="Head", vital=True),
    Location(name="Torso", vital=True),
    Location(name="Left arm", wields=True),
    Location(name="Right arm", wields=True),
    Location(name="Left leg"),
    Location(name="Right leg"),
)


@dataclass(frozen=True, eq=False)
class Body:
    """All that a blow needs to know of a sheet. Everything is by the location's key."""

    names: dict[str, str]
    vitals: frozenset[str]
    arms: tuple[str, ...]
    """The weapon arm, then the shield arm, then any others."""
    armour: dict[str, int]
    wound_limit: int

    @property
    def weapon_arm(self) -> str:
        return self.arms[0] if self.arms else ""


@lru_cache(CACHED)
def body_of(
    locations: tuple[Location, ...],
    handed: str,
    worn: tuple[tuple[str, int], ...],
    wound_limit: int,
) -> Body:
    """Sheets that are built alike share one body, and so all that is worked out for it."""
    names = {location.key: location.name for location in locations}
    arms = [location.key for location in locations if location.wields]
    armour = dict(worn)
    return Body(
        names,
        frozenset(location.key for location in locations if location.vital),
        tuple(sorted(arms, key=lambda arm: arm != f"{handed}_arm")),
        {key: armour.get(key, 0) for key in names},
        wound_limit,
    )


class Condition:
    """A body with its wounds. Fighters in the same condition share one, so it never changes."""

    def __init__(self, body: Body, tiers: tuple[int, ...]) -> None:
        self.body = body
        self.tiers = wounds = dict(zip(body.names, tiers, strict=True))
        self.total = sum(tiers)
        self.worst = max(tiers)
        self.injured = self.worst >= INJURY
        self.arm_injured = wounds.get(body.weapon_arm, 0) >= INJURY
        grave = [key for key, tier in wounds.items() if tier >= DISABLING]
        self.disabled = [key for key in grave if key not in body.vitals]
        self.shield_arm_works = not any(arm in grave for arm in body.arms[1:2])
        self.dead = any(wounds[key] == WORST for key in grave if key in body.vitals)
        self.out = (
            self.total >= body.wound_limit
            or self.worst == WORST
            or not body.vitals.isdisjoint(grave)
            or (bool(body.arms) and all(arm in grave for arm in body.arms))
        )

    def guards(self) -> list[str]:
        """Where he can direct a blow."""
        return [key for key in self.tiers if key not in self.disabled] or list(self.tiers)

    def struck(self, location: str, taken: int) -> "Condition":
        if taken <= 0:
            return self
        # A sum equals its plain number, so a cache would hand its fighter and terms to others.
        tiers = {**self.tiers, location: deepened(self.tiers[location], int(taken))}
        return condition_of(self.body, tuple(tiers.values()))


condition_of = lru_cache(CACHED)(Condition)
