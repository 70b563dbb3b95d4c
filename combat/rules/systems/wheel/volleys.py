"""The exact damage of one fighter's blows at another, which all meet the same defence total."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import inf
from operator import neg
from typing import NamedTuple

from combat.rules.odds.distributions import Distribution, certain
from combat.rules.odds.exact import ExactTable
from combat.rules.prompts.questions import TooLargeError
from combat.rules.systems.wheel.blows import attack_total, blow_damage, defence_total
from combat.rules.systems.wheel.fighter import Fight, Fighter
from combat.rules.systems.wheel.house_rules import House
from combat.rules.systems.wheel.parts import Part

CACHED = 256


class Volley(NamedTuple):
    """It holds bare numbers, so fighters who are alike share all that is worked out for it."""

    attacks: tuple[tuple[Distribution, int], ...]
    """Each attack total, and how many of the blows have it."""
    defence: Distribution
    hits: tuple[tuple[int, int], ...]
    """Each margin that can come up and hit, with its damage."""
    work: float = inf
    """The most pairs of outcomes that may be added up for one figure."""

    @staticmethod
    def of(attacker: Part, defender: Part, blows: Sequence[int]) -> "Volley":
        victim = defender.fighter
        table: ExactTable[Fighter, House] = ExactTable(Fight(victim.house, {}), {})
        attacks = tuple(
            (table.distribution(attack_total, attacker, points, victim.id), count)
            for points, count in sorted(Counter(blows).items())
        )
        defence = table.distribution(defence_total, defender, attacker)
        low, high = _bounds(defence)
        spans = (_bounds(attack) for attack, _ in attacks)
        margins = {m for least, most in spans for m in range(least - high, most - low + 1)}
        damages = ((m, blow_damage(table, attacker, victim, m, 0)) for m in sorted(margins))
        return Volley(attacks, defence, tuple((m, d) for m, d in damages if d is not None))

    @property
    def blows(self) -> int:
        return sum(count for _, count in self.attacks)

    def most_damage(self) -> int:
        """No total is higher than this."""
        worst = max((damage for _, damage in self.hits), default=0)
        return worst * self.blows

    def hit(self) -> Fraction:
        counting = self._replace(hits=tuple((margin, 1) for margin, _ in self.hits))
        return counting.deals(1)

    def deals(self, damage: int) -> Fraction:
        """The chance of this much or more."""
        return damage_between(self, damage - 1, damage).at_least(damage)

    def damage(self) -> Distribution:
        return damage_between(self, 0, self.most_damage())


@lru_cache(CACHED)
def damage_between(volley: Volley, least: int, most: int) -> Distribution:
    """The total damage, where less than `least` counts as that and more than `most` as that."""
    adder, hits = Adder(volley.work), dict(volley.hits)

    def damage(attack: Distribution, defence: int) -> Distribution:
        return attack.mapped(lambda total: hits.get(total - defence, 0))

    def against(defence: int) -> Distribution:
        blows = [blow for one, count in volley.attacks for blow in [damage(one, defence)] * count]
        return adder.total(blows, least, most)

    if volley.blows > 1:
        return volley.defence.then(against)
    ((attack, _),) = volley.attacks
    return adder.total([damage(attack.plus(volley.defence.mapped(neg)), 0)], least, most)


class Adder:
    """Adds up independent spreads, and gives up rather than keep other tables waiting."""

    def __init__(self, work: float) -> None:
        self._work_left = work

    def total(self, spreads: Sequence[Distribution], least: int, most: int) -> Distribution:
        """Held between two bounds. Part sums that are sure to pass one are followed as one."""
        bounds = [_bounds(distribution) for distribution in spreads]
        floor = least - sum(high for _, high in bounds)
        ceiling = most - sum(low for low, _ in bounds)
        total = certain(0)
        for distribution, (low, high) in zip(spreads, bounds, strict=True):
            self._work_left -= len(total.outcomes) * len(distribution.outcomes)
            if self._work_left < 0:
                raise TooLargeError
            floor, ceiling = floor + high, ceiling + low
            total = _held(total.plus(distribution), floor, ceiling)
        return total


def _held(distribution: Distribution, least: int, most: int) -> Distribution:
    below = sum([count for number, count in distribution.outcomes if number <= least])
    within = [pair for pair in distribution.outcomes if least < pair[0] < most]
    above = distribution.ways - below - sum([count for _, count in within])
    outcomes = [(least, below), *within, (most, above)]
    return Distribution(tuple([pair for pair in outcomes if pair[1]]), distribution.ways)


def _bounds(distribution: Distribution) -> tuple[int, int]:
    return min(distribution.outcomes)[0], max(distribution.outcomes)[0]
