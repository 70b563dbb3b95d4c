"""Whether one fighter could ever hurt another."""

from combat.rules import ExactTable
from combat.rules.systems.jorune.attack import Attack
from combat.rules.systems.jorune.blow import CHINK, DAMAGE, protection_of, roll_damage
from combat.rules.systems.jorune.fighter import Fight, Fighter, Table
from combat.rules.systems.jorune.state import State


def can_hurt(attacker: Fighter, defender: Fighter) -> bool:
    """Judged with his weapons picked up, at their own range, and nothing passing in his way."""
    state, house = attacker.state, attacker.house
    at_best = State(state.lasting_wounds(), lost=state.lost, taken=state.taken)
    me = Fighter(id=attacker.id, name="", side=0, sheet=attacker.sheet, state=at_best, house=house)
    table = ExactTable(Fight(house, {}), {})
    # With two 10s against a 1, his hardest blow lands where the foe is least protected.
    hits = [attack.hit(attack.contest(table, 10, 10, 1)) for attack in Attack.every(me, defender)]
    if not hits:
        return False
    hit = max(hits, key=lambda hit: hit.bonus)

    def can_wound(roll: str) -> bool:
        hit.location = _softest(table, defender, chink=roll == CHINK)[1]
        grades = table.distribution(lambda table: roll_damage(table, hit, roll)[0])
        return grades.chance(lambda grade: grade != "none") > 0

    return can_wound(DAMAGE) or (house.chinks and can_wound(CHINK))


def defences(fighter: Fighter) -> tuple[int, ...]:
    """All that `can_hurt` reads of a defender."""
    table, behind = ExactTable(Fight(fighter.house, {}), {}), fighter.state.behind
    least = [_softest(table, fighter, chink=chink)[0] for chink in (False, True)]
    # With both signs, only those who have the same foe behind them are compared.
    return *least, int(fighter.defence()), int(fighter.arsenal.held.evasion), behind, -behind


def _softest(table: Table, fighter: Fighter, *, chink: bool) -> tuple[int, str]:
    """His least protection, and where he has it."""
    return min(
        (protection_of(table, fighter, at, chink=chink), at) for at in fighter.sheet.locations
    )
