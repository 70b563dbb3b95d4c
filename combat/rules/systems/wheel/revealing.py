"""What follows at once when the declarations are out: moves, and changes of weapon."""

from collections.abc import Mapping
from dataclasses import replace

from combat.rules import Action, OutOfReach, SealedMoves
from combat.rules.systems.wheel.events import CaughtUnawares, ForgoesDefence, Readies
from combat.rules.systems.wheel.fighter import Fighter, Table
from combat.rules.systems.wheel.plans import Declaration, Plans


def reveal(
    table: Table,
    declarations: dict[Fighter, Declaration],
    actions: Mapping[str, Action],
    moves: SealedMoves,
) -> dict[Fighter, Declaration]:
    """What each is left to do."""
    left = moves.make(declarations)
    for fighter, declared in left.items():
        if declared.weapon and declared.weapon != fighter.arm.name:
            table.tell(Readies(fighter.id, declared.weapon))
        action = actions[declared.action]
        if not action.gives_up:
            action.begin(table, fighter, declared.target)
            action.perform(table, fighter, declared)
        if declared.no_defence:
            if declared.action == "attack":
                table.tell(ForgoesDefence(fighter.id))
            else:
                left[fighter] = replace(declared, no_defence=False)
    return left


def tell_of_the_ground(table: Table, plans: Plans) -> None:
    """Why an attack that was declared is not made, or why it meets no defence."""
    for who, plan in plans.items():
        if plan.declared.action != "attack":
            continue
        for target in dict.fromkeys((plan.declared.target, *plan.declared.further)):
            if attack := plan.aimed.get(target):
                if attack.unforeseen:
                    table.tell(CaughtUnawares(target, who))
                continue
            foe = plans.get(target)
            if foe and not (foe.fighter.hidden or plan.reaches(table.fight, foe)):
                table.tell(OutOfReach(who, target))
