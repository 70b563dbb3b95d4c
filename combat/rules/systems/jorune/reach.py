"""The range between two fighters, and what a weapon can do at it."""

from typing import NamedTuple

from combat.rules.systems.jorune.arsenal import WeaponProfile
from combat.rules.systems.jorune.events import ForgetsRanges, KeepsRange
from combat.rules.systems.jorune.fighter import Fight, Fighter, Table
from combat.rules.systems.jorune.round_state import RoundState

LONG = 2
CLOSE_TO = {"close_0": 0, "close_1": 1}


def kept_range(one: Fighter, other: Fighter) -> int | None:
    """None until they have met, and again once they have parted."""
    if one.place != other.place:
        return None
    if one.id > other.id:
        one, other = other, one
    for kept in one.state.ranges:
        if kept.foe == other.id:
            return kept.range
    for kept in other.state.ranges:
        if kept.foe == one.id:
            return kept.range
    return None


def forget_those_who_parted(table: Table, fighter: Fighter) -> None:
    fighters, foes = table.fight.fighters, [kept.foe for kept in fighter.state.ranges]
    if gone := [foe for foe in foes if fighters.get(foe, fighter).place != fighter.place]:
        table.tell(ForgetsRanges(fighter.id, tuple(gone)))


def springs_on(fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    """Whether he would strike unforeseen or by surprise, and so start at his own reach."""
    if fighter.hidden or (fight.field and fight.relation(fighter, foe).unforeseen):
        return True
    caught = foe.state.surprised and not fighter.state.surprised
    return bool(caught) and kept_range(fighter, foe) is None


def range_between(fight: Fight, fighter: Fighter, reach: int, foe: Fighter) -> int:
    """The range from which he would attack this foe."""
    if springs_on(fight, fighter, foe):
        return reach
    return within_reach(kept_range(fighter, foe), reach, foe.arsenal.held.reach)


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
        return fighter.rooted
    if distance or profile.reach != LONG:
        return False
    return not (fighter.state.just_taken and profile is fighter.arsenal.held)


class FoeReach(NamedTuple):
    """All about a foe that bears on the moves against him. In a crowd, most are alike."""

    kept: int | None
    reach: int
    armed: bool
    unawares: bool
    in_tight_place: bool

    @staticmethod
    def of(fight: Fight, fighter: Fighter, foe: Fighter) -> "FoeReach":
        kept, arsenal = kept_range(fighter, foe), foe.arsenal
        unawares, tight = springs_on(fight, fighter, foe), fight.place_of(foe).tight
        return FoeReach(kept, arsenal.held.reach, arsenal.armed, unawares, tight)

    def range_for(self, profile: WeaponProfile) -> int:
        return (
            profile.reach if self.unawares else within_reach(self.kept, profile.reach, self.reach)
        )


def moves(fighter: Fighter, profile: WeaponProfile, foe: FoeReach) -> list[str]:
    """What he can declare against this foe with this weapon, as things stand."""
    if not (fighter.may_attack and (profile.wounds or foe.armed)):
        return []
    if profile.range or not fighter.house.reach:
        return ["strike"]
    distance, reach = foe.range_for(profile), profile.reach
    if is_useless(fighter, profile, distance):
        return []
    possible = ["strike"] if distance <= reach else []
    if distance and not fighter.rooted:
        possible += [move for move, goal in CLOSE_TO.items() if goal < distance and goal <= reach]
    if fighter.can_back_up and not foe.in_tight_place:
        if _can_withdraw(fighter, profile, distance):
            possible.append("withdraw")
        if distance == 0 < reach and foe.reach == LONG:
            possible.append("step_back")
    return possible


def can_attack(fight: Fight, fighter: Fighter, foe: Fighter) -> bool:
    foe_reach = FoeReach.of(fight, fighter, foe)
    return any(
        moves(fighter, profile, foe_reach) and fight.can_target(fighter, foe, profile.range)
        for profile in fighter.arsenal.profiles.values()
    )


def goal_of(mine: RoundState, distance: int) -> int | None:
    """The range that his attack is to buy, if any. One who is out of reach must close."""
    fighter, profile, move = mine.fighter, mine.profile, mine.declared.move
    reach = profile.reach
    if fighter.rooted or (move == "strike" and distance <= reach):
        return None
    if move == "withdraw" and mine.can_back_up and _can_withdraw(fighter, profile, distance):
        return reach
    goal = min(CLOSE_TO.get(move, reach), reach)
    return goal if goal < distance else None


def _can_withdraw(fighter: Fighter, profile: WeaponProfile, distance: int) -> bool:
    return distance < profile.reach and not is_smothered(fighter, profile, distance)


def can_recover(fight: Fight, me: Fighter) -> bool:
    """Where it fell. If the GM has since renamed that place or done away with it, anywhere."""
    if me.arsenal.recoverable is None:
        return False
    lies = me.state.dropped_at
    return fight.field is None or lies == me.place or lies not in fight.field.named
