"""The ways in which dice can fall, counted exactly."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, combinations_with_replacement
from math import comb, factorial, lcm, prod
from operator import sub
from typing import Any, NamedTuple

from combat.rules.core.dice import Dice

CACHED = 4096


class Distribution(NamedTuple):
    """Outcomes with the number of ways to each, out of `ways` in all."""

    outcomes: tuple[tuple[Any, int], ...]
    ways: int

    @staticmethod
    def certain(outcome: Hashable) -> "Distribution":
        return Distribution(((outcome, 1),), 1)

    def mapped(self, result: Callable[[Any], Hashable]) -> "Distribution":
        tally: dict[Hashable, int] = {}
        for outcome, count in self.outcomes:
            key = result(outcome)
            tally[key] = tally.get(key, 0) + count
        return Distribution(tuple(tally.items()), self.ways)

    def plus(self, other: "Distribution") -> "Distribution":
        """The total of two independent numbers."""
        tally: dict[int, int] = {}
        so_far = tally.get
        for one, count in self.outcomes:
            for another, times in other.outcomes:
                total = one + another
                tally[total] = so_far(total, 0) + count * times
        return Distribution(tuple(tally.items()), self.ways * other.ways)

    def then(self, follows: Callable[[Any], "Distribution"]) -> "Distribution":
        """What comes of each outcome in turn, with no rule run again for each final result."""
        branches = [(follows(outcome), count) for outcome, count in self.outcomes]
        ways = lcm(*[branch.ways for branch, _ in branches])
        tally: dict[Hashable, int] = {}
        so_far = tally.get
        for branch, count in branches:
            weight = count * ways // branch.ways
            for result, times in branch.outcomes:
                tally[result] = so_far(result, 0) + weight * times
        return Distribution(tuple(tally.items()), self.ways * ways)

    def chance(self, test: Callable[[Any], object]) -> Fraction:
        return Fraction(sum(count for outcome, count in self.outcomes if test(outcome)), self.ways)

    def at_least(self, least: int) -> Fraction:
        return Fraction(sum(count for number, count in self.outcomes if number >= least), self.ways)

    def chances(self) -> dict[Any, Fraction]:
        return {outcome: Fraction(count, self.ways) for outcome, count in self.outcomes}


@lru_cache(CACHED)
def totals(dice: Dice) -> Distribution:
    number, sides = dice
    return Distribution(tuple(enumerate(_ways_to_total(number, sides), number)), sides**number)


@lru_cache(CACHED)
def _ways_to_total(number: int, sides: int) -> tuple[int, ...]:
    """From the lowest total up. Each is the sum of a run of `sides` counts for one die fewer."""
    if not number:
        return (1,)
    fewer, margin = _ways_to_total(number - 1, sides), (0,) * (sides - 1)
    running = [0, *accumulate(margin + fewer + margin)]
    return tuple(map(sub, running[sides:], running))


def at_most(dice: Dice, most: int) -> Distribution:
    counts = _ways_to_total(*dice)
    under, ways = sum(counts[: max(0, most - dice.number + 1)]), sum(counts)
    return _possible([(True, under), (False, ways - under)], ways)


@lru_cache(CACHED)
def pools(dice: Dice) -> Distribution:
    """A pool falls in as many ways as its faces can be put in order."""
    falls = combinations_with_replacement(range(dice.sides, 0, -1), dice.number)
    orders = factorial(dice.number)
    outcomes = [(p, orders // prod(map(factorial, map(p.count, set(p))))) for p in falls]
    return Distribution(tuple(outcomes), dice.sides**dice.number)


@lru_cache(CACHED)
def readings(dice: Dice, read: Callable[..., Hashable], how: Hashable) -> Distribution:
    falls, ways = pools(dice)
    # Not `mapped`, which looks each result up twice: readings are slow to compare.
    counts: dict[Hashable, list[int]] = defaultdict(list)
    for faces, count in falls:
        counts[read(faces, how)].append(count)
    return Distribution(tuple((reading, sum(own)) for reading, own in counts.items()), ways)


def counts_of_successes(dice: Dice, least: int) -> Distribution:
    """As `Table.successes` gives them, where `least` is from 2 to the number of sides."""
    (number, sides), bad = dice, least - 1
    some = [(n, (sides - bad) ** n * bad ** (number - n)) for n in range(1, number + 1)]
    none = [(-ones, (bad - 1) ** (number - ones)) for ones in range(number + 1)]
    return _possible([(n, comb(number, abs(n)) * ways) for n, ways in some + none], sides**number)


def first_match(sides: int, tries: int, wanted: Collection[int]) -> Distribution:
    misses = sides - len(wanted)
    each = sum(misses**failed * sides ** (tries - 1 - failed) for failed in range(tries))
    outcomes = [(None, misses**tries), *((face, each) for face in wanted)]
    return _possible(outcomes, sides**tries)


def _possible(outcomes: Iterable[tuple[Any, int]], ways: int) -> Distribution:
    return Distribution(tuple([pair for pair in outcomes if pair[1]]), ways)


def merged(tallies: Mapping[int, Mapping[Hashable, int]]) -> Distribution:
    ways = lcm(*tallies)
    if len(tallies) == 1:
        return Distribution(tuple(tallies[ways].items()), ways)
    whole: dict[Hashable, int] = {}
    for own_ways, tally in tallies.items():
        for outcome, count in tally.items():
            whole[outcome] = whole.get(outcome, 0) + count * (ways // own_ways)
    return Distribution(tuple(whole.items()), ways)
