"""Attacks that buy something other than a wound: a change of range, or the foe's weapon."""

from collections.abc import Collection

from combat.rules.systems.jorune.contest import LANDED, Result, RoundState, contest, show_confirming
from combat.rules.systems.jorune.events import Disarmed, Moves, Progress, Takes
from combat.rules.systems.jorune.fighter import Table
from combat.rules.systems.jorune.items import HELD
from combat.rules.systems.jorune.reach import CLOSE_TO, is_smothered, set_range


def goal_of(round_state: RoundState) -> int | None:
    """The range that his attack is to buy, if any. The foe's new weapon may have changed it."""
    me, distance, profile = round_state.fighter, round_state.distance, round_state.profile
    if distance is None or me.lame or (round_state.move == "strike" and distance <= profile.reach):
        return None
    if round_state.move == "withdraw" and distance < profile.reach:
        return profile.reach if me.can_back_up and not is_smothered(me, profile, distance) else None
    goal = min(CLOSE_TO.get(round_state.move, profile.reach), profile.reach)
    return goal if goal < distance else None


def manoeuvre(
    table: Table, round_state: RoundState, struck: Collection[int], disarmed: set[int]
) -> Result:
    """The round of someone who deals no blow, once it is known who has been struck."""
    if round_state.foe is None:
        if round_state.confirming:
            show_confirming(table, round_state)
        return "fall" if round_state.roll == round_state.confirming == 1 else "miss"
    if (goal := goal_of(round_state)) is not None:
        return _change_range(table, round_state, round_state.foe, goal, {*struck, *disarmed})
    return _disarm(table, round_state, round_state.foe, disarmed)


def _change_range(
    table: Table, mover: RoundState, foe: RoundState, goal: int, struck: Collection[int]
) -> Result:
    distance, me = mover.distance or 0, mover.fighter
    rival = _goal_won(table, foe, mover, struck)
    result = contest(table, mover, foe)
    progress: Progress = "closes" if goal < distance else "withdraws"
    if result not in LANDED:
        progress = "fails"
    elif me.id in struck:
        progress = "stopped"
    elif rival is not None and (rival < distance) != (goal < distance):
        progress = "cancelled"
    told = table.tell(Moves(me.id, foe.fighter.id, progress, goal))
    if told.progress in ("closes", "withdraws"):
        furthest = min if told.progress == "closes" else max
        set_range(table, me, foe.fighter, furthest(told.range, goal if rival is None else rival))
    return result


def _goal_won(
    table: Table, mover: RoundState, foe: RoundState, struck: Collection[int]
) -> int | None:
    goal = goal_of(mover) if mover.foe is foe and mover.fighter.id not in struck else None
    if goal is None:
        return None
    # In a branch of its own, so that these sums explain his line and not his foe's.
    (result,) = table.together(lambda branch, one: contest(branch, one, foe), [mover])
    return goal if result in LANDED else None


def _disarm(table: Table, taker: RoundState, foe: RoundState, disarmed: set[int]) -> Result:
    me, victim = taker.fighter, foe.fighter
    result = contest(table, taker, foe)
    weapon, arsenal = foe.began_with, victim.arsenal
    # The GM may have changed his gear since the round began.
    is_there = weapon.grip in HELD and weapon in arsenal.at_hand and victim.id not in disarmed
    taken = weapon if is_there and result in LANDED else None
    told = table.tell(Disarmed(victim.id, me.id, taken, stowed=weapon != arsenal.held.weapon))
    if told.weapon:
        disarmed.add(victim.id)
        table.tell(Takes(me.id, told.weapon))
    return result
