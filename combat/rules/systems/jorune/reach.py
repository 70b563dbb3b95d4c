"""The range between two fighters, and what a weapon can do at it."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from combat.rules.systems.jorune.arsenal import WeaponProfile
from combat.rules.systems.jorune.events import KeepsRange
from combat.rules.systems.jorune.fighter import Fighter, Table

LONG = 2
CLOSE_TO = {"close_0": 0, "close_1": 1}


def kept_range(one: Fighter, other: Fighter) -> int | None:
    """None until they have met."""
    if one.id > other.id:
        one, other = other, one
    for kept in one.state.ranges:
        if kept.foe == other.id:
            return kept.range
    for kept in other.state.ranges:
        if kept.foe == one.id:
            return kept.range
    return None


def springs_on(fighter: Fighter, foe: Fighter) -> bool:
    """Whether he would strike from hiding or surprise, and so start at his own reach."""
    if fighter.hidden:
        return True
    caught = foe.state.surprised and not fighter.state.surprised
    return bool(caught) and kept_range(fighter, foe) is None


def range_between(fighter: Fighter, reach: int, foe: Fighter, foes_reach: int) -> int:
    """The range from which he would attack this foe."""
    if springs_on(fighter, foe):
        return reach
    return within_reach(kept_range(fighter, foe), reach, foes_reach)


def within_reach(kept: int | None, reach: int, other_reach: int) -> int:
    """Nobody stands further off than the longer weapon reaches."""
    if kept is not None and (kept <= reach or kept <= other_reach):
        return kept
    return max(reach, other_reach)


def set_range(table: Table, one: Fighter, other: Fighter, distance: int) -> None:
    if one.id > other.id:
        one, other = other, one
    table.tell(KeepsRange(one.id, other.id, distance))


def is_smothered(fighter: Fighter, profile: WeaponProfile, distance: int) -> bool:
    """Whether a foe is inside the long weapon that he uses, or keeps hold of as he kicks."""
    if distance:
        return False
    return (fighter.arsenal.held if profile.weapon.grip == "kick" else profile).reach == LONG


def is_useless(fighter: Fighter, profile: WeaponProfile, distance: int) -> bool:
    """Whether the weapon is too long to attack with, or too short for one who cannot close."""
    if distance > profile.reach:
        return fighter.lame
    if distance or profile.reach != LONG:
        return False
    return not (fighter.state.just_taken and profile is fighter.arsenal.held)


class FoeReach(NamedTuple):
    """All about a foe that bears on the moves against him. In a crowd, most are alike."""

    kept: int | None
    reach: int
    armed: bool
    unawares: bool

    @staticmethod
    def of(fighter: Fighter, foe: Fighter) -> "FoeReach":
        arsenal, unawares = foe.arsenal, springs_on(fighter, foe)
        return FoeReach(kept_range(fighter, foe), arsenal.held.reach, arsenal.armed, unawares)

    def range_for(self, profile: WeaponProfile) -> int:
        return (
            profile.reach if self.unawares else within_reach(self.kept, profile.reach, self.reach)
        )


def moves(fighter: Fighter, profile: WeaponProfile, foe: FoeReach) -> Sequence[str]:
    """What he can declare against this foe with this weapon, as things stand."""
    if not profile.wounds and not foe.armed:
        return []
    if not fighter.house.reach:
        return ["strike"]
    distance = foe.range_for(profile)
    if is_useless(fighter, profile, distance):
        return []
    if fighter.lame:
        return ["strike"]
    smothered = is_smothered(fighter, profile, distance)
    return _moves_at(distance, profile.reach, foe.reach, smothered, fighter.can_back_up)


@cache
def _moves_at(
    distance: int, reach: int, foes_reach: int, smothered: bool, can_back_up: bool
) -> tuple[str, ...]:
    gives_ground = distance < reach and can_back_up
    possible = {
        "strike": distance <= reach,
        **{move: goal < distance and goal <= reach for move, goal in CLOSE_TO.items()},
        "withdraw": gives_ground and not smothered,
        "step_back": gives_ground and not distance and foes_reach == LONG,
    }
    return tuple(move for move, is_possible in possible.items() if is_possible)
