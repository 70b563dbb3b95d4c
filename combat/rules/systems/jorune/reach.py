"""The range between two fighters, and what a weapon can do at it."""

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


def moves(fighter: Fighter, profile: WeaponProfile, foe: FoeReach) -> list[str]:
    """What he can declare against this foe with this weapon, as things stand."""
    if not profile.wounds and not foe.armed:
        return []
    if not fighter.house.reach:
        return ["strike"]
    distance, reach = foe.range_for(profile), profile.reach
    if is_useless(fighter, profile, distance):
        return []
    possible = ["strike"] if distance <= reach else []
    if distance and not fighter.lame:
        possible += [move for move, goal in CLOSE_TO.items() if goal < distance and goal <= reach]
    if _can_withdraw(fighter, profile, distance):
        possible.append("withdraw")
    if distance == 0 < reach and foe.reach == LONG and fighter.can_back_up:
        possible.append("step_back")
    return possible


def can_attack(fighter: Fighter, foe: Fighter) -> bool:
    foe_reach = FoeReach.of(fighter, foe)
    return any(moves(fighter, profile, foe_reach) for profile in fighter.arsenal.profiles.values())


def goal_of(fighter: Fighter, profile: WeaponProfile, move: str, distance: int) -> int | None:
    """The range that his attack is to buy, if any. One who is out of reach must close."""
    reach = profile.reach
    if fighter.lame or (move == "strike" and distance <= reach):
        return None
    if move == "withdraw" and _can_withdraw(fighter, profile, distance):
        return reach
    goal = min(CLOSE_TO.get(move, reach), reach)
    return goal if goal < distance else None


def _can_withdraw(fighter: Fighter, profile: WeaponProfile, distance: int) -> bool:
    too_close = distance < profile.reach
    return too_close and fighter.can_back_up and not is_smothered(fighter, profile, distance)
