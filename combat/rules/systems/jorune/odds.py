"""The exact odds of one Jorune attack."""

from collections.abc import Mapping
from fractions import Fraction

from combat.rules.core.dice import D10
from combat.rules.odds.exact import ExactTable, exact_odds
from combat.rules.systems.jorune.blow import chart_of, protection_of, strike
from combat.rules.systems.jorune.charts import grade_of
from combat.rules.systems.jorune.choices import Hit, outcome
from combat.rules.systems.jorune.contest import (
    LANDED,
    MOST_HEAVY,
    Declaration,
    Result,
    RoundState,
    judge,
    lead,
    throw,
)
from combat.rules.systems.jorune.fighter import Fight, Fighter, Table
from combat.rules.systems.jorune.manoeuvres import goal_of
from combat.rules.systems.jorune.reach import is_useless
from combat.rules.systems.jorune.state import State

NO_ATTACK = {"miss": Fraction(1)}
DEEDS = {"moved": "Change the range", "disarmed": "Take the weapon"}


def prize_of(attacker: RoundState, defender: RoundState) -> str:
    """The outcome of a success that is no blow: one of DEEDS, or "miss" if none can succeed."""
    me, distance = attacker.fighter, attacker.distance
    if attacker.action == "play_for_time" or not me.arsenal.profiles:
        return "miss"
    if distance is not None and is_useless(me, attacker.profile, distance):
        return "miss"
    if goal_of(attacker) is not None:
        return "moved"
    if attacker.profile.wounds:
        return ""
    return "disarmed" if defender.fighter.arsenal.armed else "miss"


def attack_odds(
    fight: Fight, attacker: RoundState, defender: RoundState, choices: Mapping[str, object]
) -> Mapping[str, Fraction]:
    """The chance of each outcome."""
    prize = prize_of(attacker, defender)
    if prize == "miss":
        return NO_ATTACK
    before_dice = lead(ExactTable(fight, {}), attacker, defender)

    def attack(table: Table) -> str:
        result = table.subrule(_contest, attacker.fighter, before_dice)
        if prize:
            return prize if result in LANDED else "miss"
        return outcome(strike(table, attacker, defender, result))

    return exact_odds(fight, attack, choices)


def _contest(table: Table, who: Fighter, before_dice: int) -> Result:
    return table.subrule(result_of, who, before_dice - table.roll(who, D10, "Combat roll"))


def result_of(table: Table, who: Fighter, before_his_die: int) -> Result:
    roll, confirming = table.subrule(_telling_throw, who)
    return judge(before_his_die + roll, roll, confirming)


def _telling_throw(table: Table, who: Fighter) -> tuple[int, int]:
    """Every confirming die that fails to confirm comes to the same."""
    roll, confirming = throw(table, who)
    return roll, confirming if confirming == roll else 0


def can_hurt(attacker: Fighter, defender: Fighter) -> bool:
    """Judged with his weapons picked up, at their own range, and nothing passing in his way."""
    state, house = attacker.state, attacker.house
    at_best = State(state.lasting_wounds(), lost=state.lost, taken=state.taken)
    me = Fighter(id=attacker.id, name="", side=0, sheet=attacker.sheet, state=at_best, house=house)
    table, guard = ExactTable(Fight(house, {}), {}), RoundState(defender, Declaration())
    bare, chink = _least_protection(table, defender), _least_protection(table, defender, chink=True)
    protection = min(bare, chink) if house.chinks else bare
    chart = chart_of(guard, me.id)

    def hurts(round_state: RoundState) -> bool:
        """With two 10s against a 1, and a 10 for damage where he is least covered."""
        best = D10.sides
        exceptional = judge(lead(table, round_state, guard) + best - 1, best, best) == "exceptional"
        hit = Hit(me, defender, round_state.profile, round_state.heavy_hit, exceptional, chart)
        return grade_of(best + hit.bonus - protection) != "none"

    return any(
        hurts(RoundState(me, Declaration("attack", weapon=profile.name, heavy_hit=heavy_hit)))
        for profile in me.arsenal.profiles.values()
        if profile.wounds
        for heavy_hit in range(MOST_HEAVY + 1 if house.heavy_hitting else 1)
    )


def defences(fighter: Fighter) -> tuple[int, ...]:
    """All that `can_hurt` reads of a defender."""
    table, behind = ExactTable(Fight(fighter.house, {}), {}), fighter.state.behind
    protections = _least_protection(table, fighter), _least_protection(table, fighter, chink=True)
    # With both signs, only those who have the same foe behind them are compared.
    return *protections, int(fighter.defence()), behind, -behind


def _least_protection(table: Table, fighter: Fighter, *, chink: bool = False) -> int:
    return min(
        protection_of(table, fighter, location, chink=chink)
        for location in fighter.sheet.protection
    )
