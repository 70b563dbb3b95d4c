"""From sealed declarations to who attacks whom, with what, and at what range."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import replace

from combat.rules import Action, OutOfReach, SealedMoves
from combat.rules.systems.jorune.actions import ready_weapon
from combat.rules.systems.jorune.attack import Attack
from combat.rules.systems.jorune.charts import OTHER
from combat.rules.systems.jorune.events import Declared, Moves, Rallies, TurnsToFlee
from combat.rules.systems.jorune.fighter import Fight, Fighter, Table
from combat.rules.systems.jorune.reach import (
    forget_those_who_parted,
    kept_range,
    set_range,
    springs_on,
    within_reach,
)
from combat.rules.systems.jorune.round_state import (
    ATTACKING,
    WITH_A_WEAPON,
    Declaration,
    RoundState,
)

States = dict[Fighter, RoundState]


def reveal(
    table: Table,
    declarations: dict[Fighter, Declaration],
    actions: Mapping[str, Action],
    moves: SealedMoves,
) -> States:
    """Each moves and readies himself as declared. Those who are still in the fight get a state."""
    held = {me: me.arsenal.held for me in declarations}
    table.tell(Declared(0))
    if table.fight.field:
        for me in declarations:
            if me.state.ranges:
                forget_those_who_parted(table, me)
    left = dict(moves.make(declarations))
    for me, declared in left.items():
        if me.active:
            _begin(table, me, declared, actions[declared.action])
            if declared.weapon and declared.action not in WITH_A_WEAPON:
                left[me] = _without_attack(table, me, declarations[me], declared)
    states = {me: RoundState(me, own, held[me]) for me, own in left.items() if me.active}
    if table.fight.field:
        for me, state in states.items():
            state.in_tight_place = table.fight.place_of(me).tight
    return states


def _without_attack(
    table: Table, me: Fighter, declared: Declaration, left: Declaration
) -> Declaration:
    """If his foe is not there to be struck, he still has the weapon that he chose."""
    if declared.action != "attack":
        return Declaration(left.action, left.target)
    ready_weapon(table, me, left)
    return replace(left, heavy_hit=0)


def square_up(table: Table, states: States) -> dict[Fighter, Attack]:
    """Count each fighter's opponents, and find the range and the kind of each one's attack."""
    fight, attacks = table.fight, {}
    for me, mine in states.items():
        foe, paces = fight.fighters.get(mine.declared.target), mine.profile.range
        if foe not in states or not _can_strike(table, mine, foe):
            continue
        his, distance = states[foe], None
        if not paces:
            his.opponents += 1
            if fight.house.reach:
                kept = kept_range(me, foe)
                distance = within_reach(kept, mine.profile.reach, his.profile.reach)
                if distance != kept:
                    set_range(table, me, foe, distance)
        attack = Attack(mine, his, distance)
        if attack.purpose != "none":
            attacks[me] = attack
    if fight.field:
        _take_ground(fight, attacks.values())
    return attacks


def wear_off(table: Table) -> None:
    for fighter in table.fight.fighters.values():
        if fighter.shaken and fighter.presence != "waiting":
            table.tell(Rallies(fighter.id))


def _can_strike(table: Table, mine: RoundState, foe: Fighter) -> bool:
    """The GM may have moved either of them since the declarations, or laid a condition."""
    fight, me, paces = table.fight, mine.fighter, mine.profile.range
    if mine.declared.action not in ATTACKING or (me.effects and not me.may_attack):
        return False
    if fight.field and not (foe.hidden or fight.reaches(me, foe, paces)):
        table.tell(OutOfReach(me.id, foe.id))
        return False
    return fight.can_target(me, foe, paces)


def _take_ground(fight: Fight, attacks: Iterable[Attack]) -> None:
    around: dict[RoundState, list[Fighter]] = defaultdict(list)
    for attack in attacks:
        attack.take_ground(fight)
        if not (attack.paces or attack.attacker.id in attack.his.quarters):
            around[attack.his].append(attack.attacker)
    for his, foes in around.items():
        if len(foes) > 1:
            _take_sides(his, foes)


def _take_sides(his: RoundState, foes: list[Fighter]) -> None:
    """He faces his own foe, or else the first to come. The next two take the sides left free."""
    state, hand, faced = his.fighter.state, his.profile.hand, his.fighter.target
    taken = {"left": state.on_left, "right": state.on_right}
    unplaced = [foe for foe in foes if foe.id not in (state.behind, *taken.values())]
    unplaced.sort(key=lambda foe: (foe.id != faced, foe.arrival, foe.id))
    free = [side for side in (OTHER[hand], hand) if not taken[side]]
    sides = {foe.id: side for foe, side in zip(unplaced[1:], free, strict=False)}
    his.quarters = {**his.quarters, **sides}


def _begin(table: Table, me: Fighter, declared: Declaration, action: Action) -> None:
    if action.key == "flee":
        # He is gone only once this round's blows have met him.
        table.tell(TurnsToFlee(me.id))
        return
    fight, at_reach = table.fight, me.house.reach and action.key in ATTACKING
    foe = fight.fighters.get(declared.target) if at_reach else None
    # Judged first, since taking his action brings him out of hiding.
    springs = foe and springs_on(fight, me, foe) and not me.arsenal.profile(declared.weapon).range
    if me.hidden or declared.target != me.target:
        action.begin(table, me, declared.target)
    action.perform(table, me, declared)
    if foe is None:
        return
    if springs:
        reach = me.arsenal.profile(declared.weapon).reach
        if reach < foe.arsenal.held.reach:
            table.tell(Moves(me.id, foe.id, "springs", reach))
        set_range(table, me, foe, reach)
    elif declared.move == "step_back" and not fight.place_of(me).tight:
        table.tell(Moves(me.id, foe.id, "steps_back", 1))
        set_range(table, me, foe, 1)
