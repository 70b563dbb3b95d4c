"""A round: everyone declares in secret, everyone rolls, and all the blows land at once."""

from combat.rules.common import take_common_action
from combat.rules.jorune.blow import hurt_himself, strike
from combat.rules.jorune.contest import Bearing, Declaration, contest, show_confirming, throw
from combat.rules.jorune.declaring import Declare
from combat.rules.jorune.events import (
    Declared,
    Falls,
    Moves,
    PlaysForTime,
    Rallies,
    Recovers,
    Wields,
)
from combat.rules.jorune.fighter import Fighter, Table
from combat.rules.jorune.items import FIST, HELD
from combat.rules.jorune.manoeuvres import change_range, disarm, goal_of
from combat.rules.jorune.reach import is_useless, kept_range, range_between, set_range

Bearings = dict[int, Bearing]


def play_round(table: Table) -> None:
    fighters = table.fight.active()
    declarations = list(zip(fighters, table.together(_declare, fighters), strict=True))
    table.tell(Declared(0))
    for fighter, declared in declarations:
        if fighter.active:
            _reveal(table, fighter, declared)
    bearings = _square_up(table, declarations)
    # One block holds everything back, so that every blow meets the state at the round's start.
    table.together(_resolve, [bearings])
    for bearing in bearings.values():
        fighter = bearing.fighter
        if bearing.action == "recover" and fighter.active and fighter.kit.recoverable:
            table.tell(Recovers(fighter.id, fighter.kit.recoverable.name))


def _declare(table: Table, fighter: Fighter) -> Declaration:
    return table.ask(Declare(fighter))


def _reveal(table: Table, me: Fighter, declared: Declaration) -> None:
    if take_common_action(table, me, declared.action, declared.target):
        return
    if declared.action == "recover":
        if me.kit.armed:
            table.tell(Wields(me.id, FIST.name))
    elif declared.weapon != me.kit.held.name:
        form = me.kit.forms.get(declared.weapon)
        if form and form.weapon.grip != "kick":
            table.tell(Wields(me.id, form.name, form.weapon.grip in HELD))
    if declared.action == "play_for_time":
        table.tell(PlaysForTime(me.id))
    elif declared.move == "step_back":
        table.tell(Moves(me.id, declared.target, "steps_back", 1))
        set_range(table, me, table.fight.fighters[declared.target], 1)


def _square_up(table: Table, declarations: list[tuple[Fighter, Declaration]]) -> Bearings:
    """Who is on whom, and at what range. A foe who has just yielded or fled is let be."""
    fight = table.fight
    bearings = {me.id: Bearing(me, declared) for me, declared in declarations if me.active}
    for me, declared in declarations:
        bearing, foe = bearings.get(me.id), bearings.get(declared.target)
        if bearing and foe and fight.can_target(me, foe.fighter):
            bearing.foe = foe
            foe.opponents += 1
            if me.house.reach:
                reach = bearing.form.reach
                bearing.distance = range_between(me, reach, foe.fighter, foe.form.reach)
    return bearings


def _resolve(table: Table, bearings: Bearings) -> None:
    def roll(table: Table, fighter: Fighter) -> None:
        bearing = bearings[fighter.id]
        bearing.roll, bearing.confirming = throw(table, fighter)

    engaged = [bearing for bearing in bearings.values() if bearing.foe or bearing.opponents]
    table.together(roll, [bearing.fighter for bearing in engaged])
    # What wears off is told first, or it would take this round's grazes and falls with it.
    for fighter in table.fight.fighters.values():
        if fighter.shaken and fighter.presence != "waiting":
            table.tell(Rallies(fighter.id))
    strikers, others = [], []
    for bearing in engaged:
        if bearing.foe and _engage(table, bearing, bearing.foe):
            strikers.append(bearing.fighter)
        else:
            others.append(bearing)
    struck = table.together(lambda branch, me: _attack(branch, bearings[me.id]), strikers)
    disarmed: set[int] = set()
    for bearing in others:
        table.together(
            lambda branch, me: _manoeuvre(branch, bearings[me.id], struck, disarmed),
            [bearing.fighter],
        )


def _engage(table: Table, bearing: Bearing, foe: Bearing) -> bool:
    """Keep the range at which they have met, and say whether he strikes to wound."""
    me, distance = bearing.fighter, bearing.distance
    if distance is not None:
        if distance != kept_range(me, foe.fighter):
            set_range(table, me, foe.fighter, distance)
        if distance != bearing.form.reach or bearing.move != "strike":
            if is_useless(me, bearing.form, distance):
                bearing.foe = None
            if bearing.foe is None or goal_of(bearing) is not None:
                return False
    return bearing.form.weapon.grip != "disarm"


def _attack(table: Table, bearing: Bearing) -> int:
    """Whom he hit, or 0."""
    assert bearing.foe
    result = contest(table, bearing, bearing.foe)
    blow = strike(table, bearing, bearing.foe, result)
    if blow.recoil:
        hurt_himself(table, bearing, blow.recoil)
    if not blow.location:
        if result == "fall":
            table.tell(Falls(blow.by))
        return 0
    return blow.who


def _manoeuvre(table: Table, bearing: Bearing, struck: list[int], disarmed: set[int]) -> None:
    if bearing.foe is None:
        falls = bearing.roll == bearing.confirming == 1
        if falls:
            show_confirming(table, bearing)
    elif (goal := goal_of(bearing)) is not None:
        falls = change_range(table, bearing, bearing.foe, goal, struck) == "fall"
    else:
        falls = disarm(table, bearing, bearing.foe, disarmed) == "fall"
    if falls:
        table.tell(Falls(bearing.fighter.id))
