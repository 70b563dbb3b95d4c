"""Rolls that the source has no rule for: checks, and a power's roll to hit. All are house."""

from collections.abc import Callable

from combat.rules import Dice
from combat.rules.systems.stance.fighter import Fighter, Table
from combat.rules.systems.stance.pool import BASE, MOST_DICE, POOL, ROLL, known_reasons, pool_size

CHECK, CHECK_ROLL, CHECK_TARGET = "Check", "Check roll", "Check target"
TWO_DICE = Dice(2, 6)
ORDINARY, HARDER = 10, 2
LANDS_ON = 4

BONUSES: dict[str, Callable[[Fighter], int]] = {
    "Footwork": lambda me: me.stance,
    "Toughness": lambda me: max(0, me.sheet.wound_limit - me.body_state.total) // 2,
    "Nerve": lambda me: me.full_stance,
}


def check(table: Table, fighter: Fighter, test: str, difficulty: int, against: int) -> bool:
    target = {"ordinary": ORDINARY, "difficulty": HARDER * difficulty}
    table.show(CHECK_TARGET, target)
    roll = table.roll(fighter, TWO_DICE, CHECK_ROLL, against)
    total = table.sum(CHECK, fighter, {"roll": roll, test: BONUSES[test](fighter)})
    return total >= sum(target.values())


def hits(table: Table, attacker: Fighter, defender: Fighter, paces: int) -> bool:
    """Any die will do, so that losing one never helps him."""
    reasons = known_reasons(table.fight, attacker, defender, paces)
    table.show(POOL, {"base": BASE, **reasons})
    dice = Dice(min(max(1, pool_size(reasons)), MOST_DICE), 6)
    return table.read_pool(attacker, dice, ROLL, _any_reaches, LANDS_ON)


def _any_reaches(faces: tuple[int, ...], least: int) -> bool:
    return max(faces) >= least
