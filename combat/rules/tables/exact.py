"""The table that takes every way the dice can fall, and so gives exact odds."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache, partial, reduce
from itertools import accumulate, combinations_with_replacement
from math import factorial, lcm, prod
from operator import ge, sub
from typing import Any, NamedTuple

from combat.rules.dice import Dice
from combat.rules.fight import AnyFight, Fight
from combat.rules.fighter import Effect, FighterT, HouseT
from combat.rules.questions import AnswerT, Question
from combat.rules.tables.table import EventT, Figures, OutcomeT, Table

CACHED = 4096


class Spread(NamedTuple):
    """Outcomes with the number of ways to each, out of `ways` in all."""

    outcomes: tuple[tuple[Any, int], ...]
    ways: int

    def mapped(self, result: Callable[[Any], Hashable]) -> "Spread":
        tally: dict[Hashable, int] = {}
        for outcome, count in self.outcomes:
            key = result(outcome)
            tally[key] = tally.get(key, 0) + count
        return Spread(tuple(tally.items()), self.ways)

    def plus(self, other: "Spread") -> "Spread":
        """The total of two independent numbers."""
        tally: dict[int, int] = {}
        so_far = tally.get
        for one, count in self.outcomes:
            for another, times in other.outcomes:
                total = one + another
                tally[total] = so_far(total, 0) + count * times
        return Spread(tuple(tally.items()), self.ways * other.ways)

    def then(self, follows: Callable[[Any], "Spread"]) -> "Spread":
        """What comes of each outcome in turn, with no rule run again for each final result."""
        branches = [(follows(outcome), count) for outcome, count in self.outcomes]
        ways = lcm(*[branch.ways for branch, _ in branches])
        tally: dict[Hashable, int] = {}
        so_far = tally.get
        for branch, count in branches:
            weight = count * ways // branch.ways
            for result, times in branch.outcomes:
                tally[result] = so_far(result, 0) + weight * times
        return Spread(tuple(tally.items()), self.ways * ways)

    def at_least(self, least: int) -> Fraction:
        return Fraction(sum(count for number, count in self.outcomes if number >= least), self.ways)

    def chances(self) -> dict[Any, Fraction]:
        return {outcome: Fraction(count, self.ways) for outcome, count in self.outcomes}


def exact_odds(
    fight: AnyFight,
    blow: Callable[[Any], OutcomeT],
    choices: Mapping[str, object] | None = None,
) -> dict[OutcomeT, Fraction]:
    """The chance of each result of `blow(table)`. The fight is left as it was.

    `choices` fixes answers by question key, each an answer or a function from the question to
    one. The tactic gives the rest.
    """
    return ExactTable(fight, choices or {}).spread(blow).chances()


class _Fork:
    """One throw on a path. The path gets as far as its `outcome` in `count` of so many `ways`."""

    def __init__(self, spread: Spread, count: int, ways: int) -> None:
        self._untaken, self._count_before = iter(spread.outcomes), count
        self.ways = ways * spread.ways
        self.turn()

    def turn(self) -> bool:
        """Go on to the next outcome, if there is one."""
        for outcome, count in self._untaken:
            self.outcome, self.count = outcome, self._count_before * count
            return True
        return False


_NOTHING = Spread(((0, 1),), 1)
_START = _Fork(_NOTHING, 1, 1)


class ExactTable(Table[FighterT, HouseT]):
    """Runs a rule once for each path through its dice, counting like an odometer."""

    def __init__(self, fight: Fight[FighterT, HouseT], choices: Mapping[str, Any]) -> None:
        super().__init__(fight)
        self._choices = choices
        self._path: list[_Fork] = []
        self._depth = 0

    def spread(self, rule: Callable[..., Hashable], *arguments: object) -> Spread:
        path = self._path
        tallies: dict[int, dict[Hashable, int]] = defaultdict(dict)
        while True:
            self._depth = 0
            result = rule(self, *arguments)
            last = path[-1] if path else _START
            tally = tallies[last.ways]
            tally[result] = tally.get(result, 0) + last.count
            while path and not path[-1].turn():
                path.pop()
            if not path:
                return _merged(tallies)

    def _fork(self, spread: Callable[..., Spread], *arguments: object) -> Any:
        depth, path = self._depth, self._path
        self._depth = depth + 1
        if depth == len(path):
            before = path[-1] if path else _START
            path.append(_Fork(spread(*arguments), before.count, before.ways))
        return path[depth].outcome

    def ask(self, question: Question[AnswerT]) -> AnswerT:
        fixed = self._choices.get(question.key)
        if fixed is None:
            return question.tactic(self.fight)
        answer: AnswerT = fixed(question) if callable(fixed) else fixed
        return answer

    def tell(self, event: EventT) -> EventT:
        return event

    def roll(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> int:
        total: int = self._fork(totals, dice)
        return total

    def rolls_under(self, who: FighterT, dice: Dice, what: str, most: int) -> bool:
        succeeds: bool = self._fork(_at_most, dice, most)
        return succeeds

    def pool(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> tuple[int, ...]:
        faces: tuple[int, ...] = self._fork(_pools, dice)
        return faces

    def read_pool(
        self, who: FighterT, dice: Dice, what: str, read: Callable[..., OutcomeT], how: object
    ) -> OutcomeT:
        reading: OutcomeT = self._fork(_readings, dice, read, how)
        return reading

    def tries(
        self,
        who: FighterT,
        die: Dice,
        what: str,
        tries: int,
        wanted: Collection[int],
    ) -> int | None:
        face: int | None = self._fork(_first_match, die.sides, tries, wanted)
        return face

    def step(
        self,
        rule: Callable[[Any, FighterT, *Figures], OutcomeT],
        who: FighterT,
        *figures: *Figures,
    ) -> OutcomeT:
        outcome: OutcomeT = self._fork(_step, rule, who.effects, figures)
        return outcome

    def total(
        self,
        rule: Callable[[Any, FighterT, *Figures], int],
        who: FighterT,
        steps: Sequence[tuple[*Figures]],
    ) -> int:
        total: int = self._fork(_total_of_steps, rule, who.effects, steps)
        return total


class _Anyone(NamedTuple):
    """Stands in for the fighter within a step, whose outcome may depend on his effects alone."""

    effects: tuple[Effect, ...]


_NO_FIGHT: AnyFight = Fight(None, {})


@lru_cache(CACHED)
def _step(
    rule: Callable[..., Hashable], effects: tuple[Effect, ...], figures: tuple[Hashable, ...]
) -> Spread:
    return ExactTable(_NO_FIGHT, {}).spread(rule, _Anyone(effects), *figures)


def _total_of_steps(
    rule: Callable[..., int], effects: tuple[Effect, ...], steps: Sequence[tuple[Hashable, ...]]
) -> Spread:
    return reduce(Spread.plus, [_step(rule, effects, figures) for figures in steps], _NOTHING)


@lru_cache(CACHED)
def totals(dice: Dice) -> Spread:
    number, sides = dice
    return Spread(tuple(enumerate(_ways_to_total(number, sides), number)), sides**number)


@lru_cache(CACHED)
def _ways_to_total(number: int, sides: int) -> tuple[int, ...]:
    """From the lowest total up. Each is the sum of a run of `sides` counts for one die fewer."""
    if not number:
        return (1,)
    fewer, margin = _ways_to_total(number - 1, sides), (0,) * (sides - 1)
    running = [0, *accumulate(margin + fewer + margin)]
    return tuple(map(sub, running[sides:], running))


def _at_most(dice: Dice, most: int) -> Spread:
    return totals(dice).mapped(partial(ge, most))


@lru_cache(CACHED)
def _pools(dice: Dice) -> Spread:
    """A pool falls in as many ways as its faces can be put in order."""
    pools = combinations_with_replacement(range(dice.sides, 0, -1), dice.number)
    orders = factorial(dice.number)
    outcomes = [(p, orders // prod(map(factorial, map(p.count, set(p))))) for p in pools]
    return Spread(tuple(outcomes), dice.sides**dice.number)


@lru_cache(CACHED)
def _readings(dice: Dice, read: Callable[..., Hashable], how: Hashable) -> Spread:
    pools, ways = _pools(dice)
    # Not `mapped`, which looks each result up twice: readings are slow to compare.
    counts: dict[Hashable, list[int]] = defaultdict(list)
    for faces, count in pools:
        counts[read(faces, how)].append(count)
    return Spread(tuple((reading, sum(own)) for reading, own in counts.items()), ways)


def _first_match(sides: int, tries: int, wanted: Collection[int]) -> Spread:
    misses = sides - len(wanted)
    each = sum(misses**failed * sides ** (tries - 1 - failed) for failed in range(tries))
    outcomes = [(None, misses**tries), *((face, each) for face in wanted)]
    return Spread(tuple(pair for pair in outcomes if pair[1]), sides**tries)


def _merged(tallies: Mapping[int, Mapping[Hashable, int]]) -> Spread:
    ways = lcm(*tallies)
    if len(tallies) == 1:
        return Spread(tuple(tallies[ways].items()), ways)
    merged: dict[Hashable, int] = {}
    for own_ways, tally in tallies.items():
        for outcome, count in tally.items():
            merged[outcome] = merged.get(outcome, 0) + count * (ways // own_ways)
    return Spread(tuple(merged.items()), ways)
