"""A round: everyone declares in secret, everyone rolls, and all the blows land at once."""

from combat.rules.core.common_events import take_common_action
from combat.rules.systems.jorune.arsenal import WeaponProfile
from combat.rules.systems.jorune.blow import hurt_himself, strike
from combat.rules.systems.jorune.contest import Declaration, RoundState, contest, throw
from combat.rules.systems.jorune.declaring import Declare
from combat.rules.systems.jorune.events import (
    Declared,
    Falls,
    Moves,
    PlaysForTime,
    Rallies,
    Recovers,
    TurnsToFlee,
    Wields,
)
from combat.rules.systems.jorune.fighter import Fighter, Table
from combat.rules.systems.jorune.items import HELD
from combat.rules.systems.jorune.lineup import Lineup
from combat.rules.systems.jorune.manoeuvres import goal_of, manoeuvre
from combat.rules.systems.jorune.reach import (
    LONG,
    is_useless,
    kept_range,
    set_range,
    springs_on,
    within_reach,
)


def play_round(table: Table) -> None:
    fighters, lineup = table.fight.active(), Lineup(table.fight)
    answers = table.together(lambda branch, me: branch.ask(Declare(me, lineup)), fighters)
    declarations = list(zip(fighters, answers, strict=True))
    began_with = {fighter: fighter.arsenal.held for fighter in fighters}
    table.tell(Declared(0))
    for fighter, declared in declarations:
        if fighter.active:
            _reveal(table, fighter, declared)
    states = {
        me: RoundState(me, declared, began_with[me]) for me, declared in declarations if me.active
    }
    # One block holds everything back, so that every blow meets the state at the round's start.
    table.together(_fight_it_out, [states])
    for me, round_state in states.items():
        if round_state.action == "recover" and me.active and me.arsenal.recoverable:
            table.tell(Recovers(me.id, me.arsenal.recoverable.name))
        elif round_state.action == "flee" and me.active and me.can_flee:
            take_common_action(table, me, "flee")


def _reveal(table: Table, me: Fighter, declared: Declaration) -> None:
    if declared.action == "flee":
        table.tell(TurnsToFlee(me.id))
        return
    foe = table.fight.fighters.get(declared.target)
    # Judged first, since taking his action brings him out of hiding.
    springs = foe is not None and me.house.reach and springs_on(me, foe)
    if take_common_action(table, me, declared.action, declared.target):
        return
    _ready_weapon(table, me, declared)
    if declared.action == "play_for_time":
        table.tell(PlaysForTime(me.id))
    elif foe and springs:
        reach = me.arsenal.profile(declared.weapon).reach
        if reach < foe.arsenal.held.reach:
            table.tell(Moves(me.id, foe.id, "springs", reach))
        set_range(table, me, foe, reach)
    elif foe and declared.move == "step_back":
        table.tell(Moves(me.id, foe.id, "steps_back", 1))
        set_range(table, me, foe, 1)


def _ready_weapon(table: Table, me: Fighter, declared: Declaration) -> None:
    if declared.action == "recover":
        if me.arsenal.armed:
            table.tell(Wields(me.id, me.sheet.fist.name))
    elif declared.weapon != me.arsenal.held.name:
        profile = me.arsenal.profiles.get(declared.weapon)
        if profile and not _keeps_hold(table, me, profile, declared.target):
            drawn = profile.weapon.grip in HELD
            stowed = me.arsenal.held.name if me.arsenal.armed and not drawn else ""
            table.tell(Wields(me.id, profile.name, drawn, stowed))


def _keeps_hold(table: Table, me: Fighter, profile: WeaponProfile, target: int) -> bool:
    """He kicks with his weapon in hand, and frees just one hand to punch a foe inside his spear."""
    if profile.weapon.grip != "fist":
        return profile.weapon.grip == "kick"
    foe = table.fight.fighters.get(target, me)
    return me.house.reach and me.arsenal.held.reach == LONG and kept_range(me, foe) == 0


def _fight_it_out(table: Table, states: dict[Fighter, RoundState]) -> None:
    strikers = _square_up(table, states)
    struck: set[int] = set()
    disarmed: set[int] = set()

    def roll(table: Table, me: Fighter) -> None:
        round_state = states[me]
        round_state.roll, round_state.confirming = throw(table, me)

    def attack(table: Table, me: Fighter) -> None:
        round_state, foe = states[me], strikers[me]
        result = contest(table, round_state, foe)
        blow = strike(table, round_state, foe, result)
        if blow.location:
            struck.add(blow.who)
            if blow.recoil:
                hurt_himself(table, round_state, blow.recoil)
        elif result == "fall":
            table.tell(Falls(me.id))

    def do_otherwise(table: Table, me: Fighter) -> None:
        if manoeuvre(table, states[me], struck, disarmed) == "fall":
            table.tell(Falls(me.id))

    engaged = [me for me, round_state in states.items() if round_state.foe or round_state.opponents]
    table.together(roll, engaged)
    _wear_off(table)
    table.together(attack, strikers)
    if len(strikers) < len(engaged):
        # Disarming comes first, since losing his weapon stops a fighter's move as a hit does.
        rest = [me for me in engaged if me not in strikers]
        table.together(do_otherwise, sorted(rest, key=lambda me: goal_of(states[me]) is not None))
    # Bearings that still held on to each other would be left for the slow garbage collector.
    for round_state in states.values():
        round_state.foe = None


def _square_up(table: Table, states: dict[Fighter, RoundState]) -> dict[Fighter, RoundState]:
    """Set who is on whom, and at what range. Returns the foe of each who strikes to wound."""
    fight, strikers = table.fight, {}
    by_reach = fight.house.reach
    for me, round_state in states.items():
        target = fight.fighters.get(round_state.target)
        if target not in states or not fight.can_target(me, target):
            continue
        foe = round_state.foe = states[target]
        foe.opponents += 1
        if (not by_reach or _meet(table, round_state, foe)) and round_state.profile.wounds:
            strikers[me] = foe
    return strikers


def _meet(table: Table, round_state: RoundState, foe: RoundState) -> bool:
    """Keep the range at which they meet, and say whether he strikes from it."""
    me, reach = round_state.fighter, round_state.profile.reach
    kept = kept_range(me, foe.fighter)
    distance = round_state.distance = within_reach(kept, reach, foe.profile.reach)
    if distance != kept:
        set_range(table, me, foe.fighter, distance)
    if distance == reach and round_state.move == "strike":
        return True
    if is_useless(me, round_state.profile, distance):
        round_state.foe = None
        return False
    return goal_of(round_state) is None


def _wear_off(table: Table) -> None:
    """Told before the blows, or it would take this round's grazes and falls with it."""
    for fighter in table.fight.fighters.values():
        if fighter.shaken and fighter.presence != "waiting":
            table.tell(Rallies(fighter.id))
