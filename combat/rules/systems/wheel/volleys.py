"""The exact damage of one fighter's blows at another, which all meet the same defence total."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache, partial
from math import inf
from typing import NamedTuple

from combat.rules import Distribution, ExactTable, TooLargeError
from combat.rules.systems.wheel.blows import margin_of
from combat.rules.systems.wheel.fighter import Fight, Fighter, State
from combat.rules.systems.wheel.house_rules import House
from combat.rules.systems.wheel.sheet import Sheet

# Every campaign shares the caches here, so they hold only bare numbers, and margins are nobody's.
_NOBODY = Fighter(id=0, name="", side=0, sheet=Sheet(), state=State(), house=House())
_margin = lru_cache(8192)(partial(margin_of, ExactTable(Fight(House(), {}), {}), _NOBODY))


@lru_cache(512)
def margins(attack: Distribution, defence: Distribution) -> Distribution:
    return attack.then(lambda total: defence.mapped(partial(_margin, total)))


class Volley(NamedTuple):
    """It holds bare numbers, so fighters who are alike share all that is worked out for it."""

    attacks: tuple[tuple[Distribution, int], ...]
    """Each attack total, and how many of the blows have it."""
    defence: Distribution
    hits: tuple[tuple[int, int], ...]
    """Each margin that can come up and hit, with its damage."""
    work: float = inf
    """The most pairs of outcomes that may be added up for one figure."""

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

    def results(self) -> Distribution:
        """Whether any blow hits, with the total damage, from the least up."""
        damages = damage_between(self, 0, self.most_damage())
        ways = {(True, damage): count for damage, count in sorted(damages.outcomes)}
        if misses := int((1 - self.hit()) * damages.ways):
            ways[True, 0] -= misses
            ways = {(False, 0): misses} | ways
        return Distribution(tuple(pair for pair in ways.items() if pair[1]), damages.ways)


@lru_cache(256)
def damage_between(volley: Volley, least: int, most: int) -> Distribution:
    """The total damage, where less than `least` counts as that and more than `most` as that."""
    adder, hits = Adder(volley.work), dict(volley.hits)

    def against(defence: int) -> Distribution:
        def damage(attack: int) -> int:
            return hits.get(_margin(attack, defence), 0)

        blows = [blow for one, count in volley.attacks for blow in [one.mapped(damage)] * count]
        return adder.total(blows, least, most)

    if volley.blows > 1:
        return volley.defence.then(against)
    ((attack, _),) = volley.attacks
    blow = margins(attack, volley.defence).mapped(lambda margin: hits.get(margin, 0))
    return adder.total([blow], least, most)


class Adder:
    """Adds up independent numbers, and gives up rather than keep other tables waiting."""

    def __init__(self, work: float) -> None:
        self._work_left = work

    def total(self, terms: Sequence[Distribution], least: int, most: int) -> Distribution:
        """Held between two bounds. Subtotals that are sure to pass one are followed as one."""
        bounds = [_bounds(distribution) for distribution in terms]
        floor = least - sum(high for _, high in bounds)
        ceiling = most - sum(low for low, _ in bounds)
        total = Distribution.certain(0)
        for distribution, (low, high) in zip(terms, bounds, strict=True):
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
