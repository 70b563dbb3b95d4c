"""What a declaration may deal, and what it risks from every foe who is on the declarer."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

from combat.rules.core.dice import D10
from combat.rules.odds.exact import ExactTable, exact_odds
from combat.rules.prompts.questions import Chances, Risk
from combat.rules.systems.jorune.blow import chart_of, strike
from combat.rules.systems.jorune.choices import chances_of, outcome, standing_answers
from combat.rules.systems.jorune.contest import LANDED, Declaration, Result, RoundState, lead
from combat.rules.systems.jorune.fighter import Fight, Fighter
from combat.rules.systems.jorune.odds import DEEDS, attack_odds, prize_of, result_of
from combat.rules.systems.jorune.reach import range_between, springs_on

DECLARE = "declare"
ROLLS = range(1, D10.sides + 1)


@dataclass(frozen=True, eq=False)
class Threat:
    """One foe's chances, for each face of the defender's d10."""

    hit: list[Fraction]
    wound: list[Fraction]
    drop: list[Fraction]


class Prospects:
    """One fighter's, as the round begins. Foes who strike alike are worked out once."""

    def __init__(self, fight: Fight, me: Fighter) -> None:
        self._fight, self._me = fight, me
        self._answers = standing_answers(fight)
        self._blows: dict[Hashable, dict[Result, Chances]] = {}
        self._threats: dict[Hashable, Threat] = {}

    def chances(self, declared: Declaration) -> list[Chances]:
        mine, assailants = self._square_up(declared)
        dealt = [self._whole_attack(mine, mine.foe, mine.foe.fighter)] if mine.foe else []
        return dealt + [self._taken(his, mine) for his in assailants]

    def risk(self, declared: Declaration) -> Risk | None:
        mine, assailants = self._square_up(declared)
        if not assailants:
            return None
        threats = Counter(self._threat(his, mine) for his in assailants if not prize_of(his, mine))
        return Risk(
            tuple(his.fighter.id for his in assailants),
            _any_of([(threat.hit, foes) for threat, foes in threats.items()]),
            _any_of([(threat.wound, foes) for threat, foes in threats.items()]),
            _any_of([(threat.drop, foes) for threat, foes in threats.items()]),
        )

    def _square_up(self, declared: Declaration) -> tuple[RoundState, list[RoundState]]:
        """His state and those of the foes on him, if each keeps to his last declaration."""
        fight, me = self._fight, self._me
        mine = RoundState(me, declared)
        on_me = [] if declared.action == "yield" else fight.foes_on(me, declared.target)
        mine.opponents = len(on_me)
        assailants = {foe.id: self._as_before(foe, mine) for foe in on_me}
        if target := fight.fighters.get(declared.target):
            mine.foe = assailants.get(target.id) or self._as_before(target, mine)
            mine.distance = _range(mine, mine.foe, is_on_him=target.id in assailants)
        for his in assailants.values():
            his.distance = _range(mine, his, is_on_him=True)
        return mine, list(assailants.values())

    def _as_before(self, foe: Fighter, mine: RoundState) -> RoundState:
        """His last revealed weapon, stance and heavy hit, so far as he can still use them."""
        last = Declaration(**foe.last.get(DECLARE, {}))
        if last.action != "attack" or last.weapon not in foe.arsenal.profiles:
            last = Declaration("attack")
        heavy_hit = last.heavy_hit if foe.house.heavy_hitting else 0
        his = RoundState(foe, replace(last, move="strike", heavy_hit=heavy_hit))
        if foe.id == mine.target or foe.house.outnumbered_lowers_attack:
            on_him = {*self._fight.foes_on(foe)} - {mine.fighter}
            his.opponents = len(on_him) + 1 if foe.id == mine.target else len(on_him)
        return his

    def _whole_attack(self, attacker: RoundState, defender: RoundState, foe: Fighter) -> Chances:
        odds = attack_odds(self._fight, attacker, defender, self._answers)
        chances = chances_of(attacker.fighter, defender.fighter, odds, _assumed(foe))
        return replace(chances, deed=DEEDS.get(prize_of(attacker, defender), ""))

    def _taken(self, his: RoundState, mine: RoundState) -> Chances:
        foe = his.fighter
        if prize_of(his, mine):
            return self._whole_attack(his, mine, foe)
        threat = self._threat(his, mine)
        hit, wound, drop = map(_mean, (threat.hit, threat.wound, threat.drop))
        return Chances(foe.id, self._me.id, hit, wound, drop, _assumed(foe))

    def _threat(self, his: RoundState, mine: RoundState) -> Threat:
        fight, foe, profile = self._fight, his.fighter, his.profile
        margin, chart = lead(ExactTable(fight, {}), his, mine), chart_of(mine, foe.id)
        blow = profile.damage, profile.tries, his.heavy_hit, foe.effects, *foe.orders.items(), chart
        if blow not in self._blows:
            self._blows[blow] = {result: self._blow(his, mine, result) for result in LANDED}
        if (blow, margin) not in self._threats:
            blows = self._blows[blow].items()
            by_roll = [_results(fight, foe, margin - roll) for roll in ROLLS]
            landing = [[(odds.get(result, 0), one) for result, one in blows] for odds in by_roll]
            self._threats[blow, margin] = Threat(
                [sum((p * one.hit for p, one in ways), Fraction()) for ways in landing],
                [sum((p * one.wound for p, one in ways), Fraction()) for ways in landing],
                [sum((p * one.drop for p, one in ways), Fraction()) for ways in landing],
            )
        return self._threats[blow, margin]

    def _blow(self, his: RoundState, mine: RoundState, result: Result) -> Chances:
        odds = exact_odds(
            self._fight, lambda table: outcome(strike(table, his, mine, result)), self._answers
        )
        return chances_of(his.fighter, self._me, odds)


def _results(fight: Fight, foe: Fighter, before_his_die: int) -> dict[Result, Fraction]:
    return exact_odds(fight, lambda table: table.subrule(result_of, foe, before_his_die))


def _range(mine: RoundState, his: RoundState, *, is_on_him: bool) -> int | None:
    me, foe = mine.fighter, his.fighter
    if not me.house.reach:
        return None
    if mine.target == foe.id and mine.move == "step_back":
        return 1
    if mine.target == foe.id and not (is_on_him and springs_on(foe, me)):
        return range_between(me, mine.profile.reach, foe, his.profile.reach)
    return range_between(foe, his.profile.reach, me, mine.profile.reach)


def _assumed(foe: Fighter) -> str:
    return "the foe’s last declaration" if DECLARE in foe.last else "a plain attack by the foe"


def _mean(by_roll: list[Fraction]) -> Fraction:
    return sum(by_roll, Fraction()) / len(by_roll)


def _any_of(threats: list[tuple[list[Fraction], int]]) -> Fraction:
    """His one d10 meets every foe, so their blows are independent only once it is known."""
    spared = [
        prod(((1 - by_roll[roll - 1]) ** foes for by_roll, foes in threats), start=Fraction(1))
        for roll in ROLLS
    ]
    return 1 - _mean(spared)
