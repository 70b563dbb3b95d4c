"""A round: declare, split the points, throw the dice, and deal the damage."""

from collections.abc import Sequence

from combat.rules import SealedMoves, has_powers, play_powers
from combat.rules.systems.wheel.allotting import EVEN, Allot
from combat.rules.systems.wheel.announcing import Announce
from combat.rules.systems.wheel.attack import Attack
from combat.rules.systems.wheel.blows import Blow
from combat.rules.systems.wheel.declaring import Declare
from combat.rules.systems.wheel.events import ActsFirst, Alerted, Faced, Falls, HasShot
from combat.rules.systems.wheel.fighter import Fight, Fighter, Table
from combat.rules.systems.wheel.plans import Declaration, Plan, Plans, engage
from combat.rules.systems.wheel.revealing import reveal, tell_of_the_ground


def play_round(table: Table) -> None:
    moves = SealedMoves(table, Declare.actions)
    plans = engage(table.fight, _declarations(table, moves))
    if table.fight.field:
        tell_of_the_ground(table, plans)
    if table.fight.house.defence_stage:
        _announce_defences(table, plans)
    _allot(table, plans)
    _throw_dice(table, plans)
    attackers = [plan for plan in plans.values() if plan.blows]
    first = [plan for plan in attackers if plan.first]
    if first:
        for plan in first:
            table.tell(ActsFirst(plan.fighter.id))
        later = [plan for plan in attackers if not plan.first]
        _exchange_blows(table, first, [plan.fighter for plan in later])
        attackers = [plan for plan in later if plan.fighter.active]
    # Whoever a first blow has dropped loses his power too.
    with_powers = has_powers(table.fight, (plan.declared for plan in plans.values()))
    declared = _still_to_act(plans) if with_powers else {}
    _exchange_blows(table, attackers, ())
    if with_powers:
        made = [attack for plan in (*first, *attackers) for attack in plan.attacks().values()]
        play_powers(table, declared, [(a.attacker, a.defender, a.wounded) for a in made])
    for plan in plans.values():
        if plan.fighter.active:
            _finish(table, plan)
    moves.finish()


def _still_to_act(plans: Plans) -> dict[Fighter, Declaration]:
    return {plan.fighter: plan.declared for plan in plans.values() if plan.fighter.active}


def _declarations(table: Table, moves: SealedMoves) -> list[tuple[Fighter, Declaration]]:
    """Whoever the GM has since stopped from doing what he declared, declares again."""
    fight = table.fight
    checked = fight.turnover
    declarations = _declare(table, fight.active(), moves)
    # Any correction has the fight recounted, so without one all that was declared still stands.
    while fight.turnover != checked and not fight.seems_decided:
        checked = fight.turnover
        if thwarted := [f for f, own in declarations.items() if _is_thwarted(fight, f, own)]:
            declarations |= _declare(table, thwarted, moves)
    # Whoever the GM has hidden since he declared an attack must not turn up in a foe's prompt.
    return [
        (f, own) for f, own in declarations.items() if not (f.hidden and own.action == "attack")
    ]


def _is_thwarted(fight: Fight, fighter: Fighter, declared: Declaration) -> bool:
    if not fighter.active or fighter.state.helpless or declared.action == "move":
        return False
    return not Declare.actions[declared.action].is_possible(fight, fighter, declared)


def _declare(
    table: Table, fighters: Sequence[Fighter], moves: SealedMoves
) -> dict[Fighter, Declaration]:
    shooting = {f.side for f in table.fight.fighters.values() if f.may_shoot}

    def ask(table: Table, fighter: Fighter) -> tuple[Fighter, Declaration]:
        if fighter.state.helpless:
            return fighter, Declaration("defend")
        archers = bool(shooting - {fighter.side})
        return fighter, table.ask(Declare(fighter, archers))

    return reveal(table, dict(table.together(ask, fighters)), Declare.actions, moves)


def _announce_defences(table: Table, plans: Plans) -> None:
    def ask(table: Table, fighter: Fighter) -> None:
        plan = plans[fighter.id]
        if plan.parried():
            plan.ignore(table.ask(Announce(fighter, plan)).ignored)

    table.together(ask, [plan.fighter for plan in plans.values()])


def _allot(table: Table, plans: Plans) -> None:
    def ask(table: Table, fighter: Fighter) -> None:
        plan = plans[fighter.id]
        if len(plan.blows) + len(plan.defences) > 1:
            plan.allot(table.ask(Allot(fighter, plan, plans)).points)
        else:
            plan.allot(plan.divided(EVEN))

    table.together(ask, [plan.fighter for plan in plans.values()])


def _throw_dice(table: Table, plans: Plans) -> None:
    """Every roll of the round at once, so that real dice can be entered in one go."""

    def throw_all(table: Table, fighter: Fighter) -> None:
        plan = plans[fighter.id]

        def throw(table: Table, roll: "Blow | Attack") -> None:
            if not isinstance(roll, Blow):
                roll.defence_total = roll.roll_defence(table)
            elif roll.points:
                roll.total = plan.aimed[roll.target].roll_attack(table, roll)

        rolls: list[Blow | Attack] = [*plan.blows, *plan.incoming.values()]
        table.together(throw, rolls)

    table.together(throw_all, [plan.fighter for plan in plans.values()])


def _exchange_blows(table: Table, attackers: Sequence[Plan], later: Sequence[Fighter]) -> None:
    """These attacks happen at once, so all of them land before anyone falls."""
    fallen = []
    for plan in attackers:
        for blow, attack in plan.strikes:
            if blow.total is not None:
                stood = not attack.defender.down
                if attack.strike(table, blow.total, attack.defence_total):
                    attack.wounded = True
                if stood and attack.defender.down:
                    fallen.append(attack.defender)
        if plan.fighter.sheet.counters:
            for blow in [blow for blow in plan.blows if blow.total is not None]:
                plan.aimed[blow.target].spend(table)
    for fighter in fallen:
        table.tell(Falls(fighter.id, fighter in later))


def _finish(table: Table, plan: Plan) -> None:
    """He yields or gets away only now, since the blows declared against him complete."""
    fighter, attackers = plan.fighter, tuple(plan.incoming)
    if attackers != fighter.state.attackers:
        table.tell(Faced(fighter.id, attackers))
    if plan.arm.range and plan.blows and not fighter.state.has_shot:
        table.tell(HasShot(fighter.id))
    if attackers and fighter.state.unaware:
        table.tell(Alerted(fighter.id))
    action = Declare.actions[plan.declared.action]
    if action.key == "flee" and not fighter.may_move:
        return
    if action.gives_up and not fighter.state.helpless:
        action.begin(table, fighter)
        action.perform(table, fighter, plan.declared)
