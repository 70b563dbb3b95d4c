"""The exact odds of one Jorune attack, and of what a declaration risks in return."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction

from combat.rules.dice import D10
from combat.rules.jorune.blow import strike
from combat.rules.jorune.choices import (
    UNAIMED,
    UNPULLED,
    Aim,
    Chink,
    Pull,
    Seeking,
    chances_of,
    outcome,
    standing_answers,
)
from combat.rules.jorune.contest import (
    LANDED,
    MOST_HEAVY,
    Bearing,
    Declaration,
    Result,
    judge,
    lead,
    throw,
)
from combat.rules.jorune.fighter import Fight, Fighter, Table
from combat.rules.jorune.manoeuvres import goal_of
from combat.rules.jorune.reach import is_useless, range_between
from combat.rules.jorune.state import State
from combat.rules.questions import Chances
from combat.rules.tables.exact import ExactTable, exact_odds

DECLARE = "declare"
NO_ATTACK = {"miss": Fraction(1)}


def attack_odds(
    fight: Fight, attacker: Bearing, defender: Bearing, choices: Mapping[str, object]
) -> Mapping[str, Fraction]:
    """The chance of each outcome. An attack that buys a change of range comes out as "moved"."""
    me, distance = attacker.fighter, attacker.distance
    if attacker.action == "play_for_time":
        return NO_ATTACK
    if distance is not None and is_useless(me, attacker.form, distance):
        return NO_ATTACK
    prize = "moved" if goal_of(attacker) is not None else ""
    if not prize and not attacker.form.wounds:
        prize = "disarmed" if defender.fighter.arsenal.armed else "miss"
    before_dice = lead(ExactTable(fight, {}), attacker, defender)

    def attack(table: Table) -> str:
        result = table.step(_contest, me, before_dice)
        if prize:
            return prize if result in LANDED else "miss"
        return outcome(strike(table, attacker, defender, result))

    return exact_odds(fight, attack, choices)


def _contest(table: Table, who: Fighter, before_dice: int) -> Result:
    roll, confirming = table.step(_telling_throw, who)
    return judge(before_dice + roll - table.roll(who, D10, "Combat roll"), roll, confirming)


def _telling_throw(table: Table, who: Fighter) -> tuple[int, int]:
    """Every confirming die that fails to confirm comes to the same."""
    roll, confirming = throw(table, who)
    return roll, confirming * (confirming == roll)


def exchange_chances(fight: Fight, me: Fighter, declared: Declaration) -> list[Chances]:
    foe = fight.fighters.get(declared.target) or fight.choose_foe(me)
    if foe is None or declared.action in ("yield", "flee"):
        return []
    mine, his = Bearing(me, declared), Bearing(foe, _as_before(foe))
    for one, other in ((mine, his), (his, mine)):
        rest = [f for f in fight.foes(one.fighter) if f is not other.fighter]
        one.opponents = 1 + sum(f.target == one.fighter.id for f in rest)
        if me.house.reach:
            stepped = declared.move == "step_back"
            one.distance = 1 if stepped else range_between(me, mine.form.reach, foe, his.form.reach)
    assumed = "the foe’s last declaration" if DECLARE in foe.last else "a plain attack by the foe"
    chances = []
    for one, other in [(mine, his)] * bool(declared.target) + [(his, mine)]:
        odds = attack_odds(fight, one, other, standing_answers(fight))
        moving = "; a hit only changes the range" * ("moved" in odds)
        chances.append(chances_of(one.fighter, other.fighter, odds, assumed + moving))
    return chances


def _as_before(foe: Fighter) -> Declaration:
    """His last revealed weapon, stance and heavy hit, so far as he can still use them."""
    last = Declaration(**foe.last.get(DECLARE, {}))
    if last.action != "attack" or last.weapon not in foe.arsenal.forms:
        return Declaration("attack")
    return replace(last, move="strike", heavy_hit=last.heavy_hit * foe.house.heavy_hitting)


def can_hurt(attacker: Fighter, defender: Fighter) -> bool:
    """Judged with his weapons picked up, at their own range, and nothing passing in his way."""
    state, house = attacker.state, attacker.house
    at_best = State(state.lasting_wounds(), lost=state.lost, taken=state.taken)
    me = Fighter(id=attacker.id, name="", side=0, sheet=attacker.sheet, state=at_best, house=house)
    duel, guard = Fight(house, {}), Bearing(defender, Declaration())
    heavy_hits = range(MOST_HEAVY * house.heavy_hitting + 1)
    choices = {Aim.key: UNAIMED, Pull.key: UNPULLED}
    return any(
        chances_of(me, defender, attack_odds(duel, bearing, guard, choices | chink)).wound
        for chink in ({Chink.key: Seeking()}, {Chink.key: Seeking(chink=True)})
        for heavy_hit in heavy_hits
        for name in me.arsenal.forms
        for bearing in [Bearing(me, Declaration("attack", weapon=name, heavy_hit=heavy_hit))]
    )
