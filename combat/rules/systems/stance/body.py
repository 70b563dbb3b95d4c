"""Hit locations, and what the wounds on them come to."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Annotated, Self

from pydantic import Field, StringConstraints, model_validator

from combat.rules import StrictModel, about
from combat.rules.systems.stance.tiers import DISABLING, INJURY, WORST, deepened

CACHED = 16384
MOST_LOCATIONS = 20


def location_key(name: str) -> str:
    return re.sub(r"\W", "_", name.casefold())


class Location(StrictModel):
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
    leg: bool = Field(
        default=False,
        title="Is a leg",
        description="Or whatever he moves on. With all of these disabled he cannot move.",
        json_schema_extra=about("house") | {"guessed_from": "leg"},
    )
    spare: bool = Field(
        default=False,
        title="Can be lost",
        description="Tier V here does not end his fight, as with a hydra’s spare heads.",
        json_schema_extra=about("house"),
    )

    @model_validator(mode="before")
    @classmethod
    def _a_leg_by_its_name(cls, given: object) -> object:
        if isinstance(given, dict) and "leg" not in given:
            words = location_key(str(given.get("name", ""))).split("_")
            return {**given, "leg": "leg" in words or "legs" in words}
        return given

    @model_validator(mode="after")
    def _vital_or_spare(self) -> Self:
        if self.vital and self.spare:
            message = f"“{self.name}” is vital, so it cannot be lost"
            raise ValueError(message)
        return self

    @cached_property
    def key(self) -> str:
        return location_key(self.name)


HUMAN = (
    Location(name="Head", vital=True),
    Location(name="Torso", vital=True),
    Location(name="Left arm", wields=True),
    Location(name="Right arm", wields=True),
    Location(name="Left leg", leg=True),
    Location(name="Right leg", leg=True),
)


@dataclass(frozen=True, eq=False)
class Body:
    """All that a blow needs to know of a sheet. Everything is by the location's key."""

    names: dict[str, str]
    vitals: frozenset[str]
    spares: frozenset[str]
    arms: tuple[str, ...]
    """The weapon arm, then the shield arm, then any others."""
    legs: tuple[str, ...]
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
        frozenset(location.key for location in locations if location.spare),
        _weapon_arm_first(arms, handed),
        tuple(location.key for location in locations if location.leg),
        {key: armour.get(key, 0) for key in names},
        wound_limit,
    )


def _weapon_arm_first(arms: list[str], handed: str) -> tuple[str, ...]:
    """One arm's name is enough to tell the two apart, so that the other can be renamed."""
    off_arm = "left_arm" if handed == "right" else "right_arm"
    named = [arm for arm in arms if arm == f"{handed}_arm"]
    if len(arms) == 2:
        named = named or [arm for arm in arms if handed in arm.split("_")]
    first = named or [arm for arm in arms if arm != off_arm]
    return tuple(dict.fromkeys([*first[:1], *arms]))


class BodyState:
    """A body with its wounds. Fighters who are hurt alike share one, so it never changes."""

    def __init__(self, body: Body, tiers: tuple[int, ...]) -> None:
        self.body = body
        self.tiers = wounds = dict(zip(body.names, tiers, strict=True))
        self.wounds = {key: tier for key, tier in wounds.items() if tier}
        self.total = sum(tiers)
        self.worst = max(tiers)
        self.injured = self.worst >= INJURY
        self.arm_injured = wounds.get(body.weapon_arm, 0) >= INJURY
        grave = [key for key, tier in wounds.items() if tier >= DISABLING]
        self.disabled = [key for key in grave if key not in body.vitals]
        working = [arm for arm in body.arms if arm not in grave]
        self.can_hold_shield = not body.arms or (len(working) > 1 and body.arms[1] in working)
        """One arm holds a weapon or a shield, and the weapon comes first."""
        self.one_handed = len(body.arms) > 1 and len(working) < 2
        self.limps = any(leg in grave for leg in body.legs)
        self.lame = bool(body.legs) and all(leg in grave for leg in body.legs)
        self.lost = [key for key in grave if wounds[key] == WORST and key in body.spares]
        self.dead = any(wounds[key] == WORST for key in grave if key in body.vitals)
        self.out = (
            self.total >= body.wound_limit
            or any(wounds[key] == WORST for key in grave if key not in self.lost)
            or len(self.lost) == len(tiers)
            or not body.vitals.isdisjoint(grave)
            or (bool(body.arms) and not working)
        )

    def guards(self) -> list[str]:
        """Where he can direct a blow."""
        return [key for key in self.tiers if key not in self.disabled] or self.remaining()

    def remaining(self) -> list[str]:
        """Where a blow can land."""
        return [key for key in self.tiers if key not in self.lost] or list(self.tiers)

    def struck(self, location: str, taken: int) -> "BodyState":
        # A sum equals its plain number, so a cache would hand its fighter and terms to others.
        return _struck(self, location, int(taken)) if taken > 0 else self


@lru_cache(CACHED)
def _struck(before: BodyState, location: str, taken: int) -> BodyState:
    tiers = {**before.tiers, location: deepened(before.tiers[location], taken)}
    return body_state_of(before.body, tuple(tiers.values()))


body_state_of = lru_cache(CACHED)(BodyState)
