"""From sealed declarations to who attacks whom, with what, and at what range."""

from collections.abc import Mapping

from combat.rules import Action
from combat.rules.systems.jorune.attack import Attack
from combat.rules.systems.jorune.events import Declared, Moves, TurnsToFlee
from combat.rules.systems.jorune.fighter import Fighter, Table
from combat.rules.systems.jorune.reach import kept_range, set_range, springs_on, within_reach
from combat.rules.systems.jorune.round_state import Declaration, RoundState

States = dict[Fighter, RoundState]


def reveal(
    table: Table, declarations: dict[Fighter, Declaration], actions: Mapping[str, Action]
) -> States:
    """Each readies himself as he has declared. Those who are still in the fight get a state."""
    held = {me: me.arsenal.held for me in declarations}
    table.tell(Declared(0))
    for me, declared in declarations.items():
        if me.active:
            _begin(table, me, declared, actions[declared.action])
    return {me: RoundState(me, own, held[me]) for me, own in declarations.items() if me.active}


def square_up(table: Table, states: States) -> dict[Fighter, Attack]:
    """Count each fighter's opponents, and find the range and the kind of each one's attack."""
    fight, by_reach, attacks = table.fight, table.fight.house.reach, {}
    for me, mine in states.items():
        foe = fight.fighters.get(mine.declared.target)
        if foe not in states or not fight.can_target(me, foe):
            continue
        his, distance = states[foe], None
        his.opponents += 1
        if by_reach:
            kept = kept_range(me, foe)
            distance = within_reach(kept, mine.profile.reach, his.profile.reach)
            if distance != kept:
                set_range(table, me, foe, distance)
        attack = Attack(mine, his, distance)
        if attack.purpose != "none":
            attacks[me] = attack
    return attacks


def _begin(table: Table, me: Fighter, declared: Declaration, action: Action) -> None:
    if action.key == "flee":
        # He is gone only once this round's blows have met him.
        table.tell(TurnsToFlee(me.id))
        return
    foe = table.fight.fighters.get(declared.target) if me.house.reach else None
    # Judged first, since taking his action brings him out of hiding.
    springs = foe and springs_on(me, foe)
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
    elif declared.move == "step_back":
        table.tell(Moves(me.id, foe.id, "steps_back", 1))
        set_range(table, me, foe, 1)
