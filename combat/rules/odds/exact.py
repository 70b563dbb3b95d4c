"""The table that takes every way the dice can fall, and so gives exact odds."""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from combat.rules.conditions.laid import Effect
from combat.rules.core.dice import Dice
from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.fighter import FighterT, HouseT
from combat.rules.core.table import EventT, OutcomeT, SubruleFigures, Table
from combat.rules.core.workings import Explained
from combat.rules.odds.distributions import (
    CACHED,
    Distribution,
    at_most,
    counts_of_successes,
    first_match,
    merged,
    pools,
    readings,
    totals,
)
from combat.rules.prompts.questions import AnswerT, Question


class _Fork:
    """One throw on a path. The path gets as far as its `outcome` in `count` of so many `ways`."""

    def __init__(self, distribution: Distribution, count: int, ways: int) -> None:
        self._untaken, self._count_before = iter(distribution.outcomes), count
        self.ways = ways * distribution.ways
        self.turn()

    def turn(self) -> bool:
        """Go on to the next outcome, if there is one."""
        for outcome, count in self._untaken:
            self.outcome, self.count = outcome, self._count_before * count
            return True
        return False


_START = _Fork(Distribution.certain(None), 1, 1)


class ExactTable(Table[FighterT, HouseT]):
    """Runs a rule once for each path through its dice, counting like an odometer.

    The fight is left as it was. `choices` fixes answers by question key, each an answer or a
    function from the question to one, and tactics give the rest.
    """

    def __init__(self, fight: Fight[FighterT, HouseT], choices: Mapping[str, Any]) -> None:
        super().__init__(fight)
        self._choices = choices
        self._path: list[_Fork] = []
        self._depth = 0

    def distribution(self, rule: Callable[..., Hashable], *arguments: object) -> Distribution:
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
                return merged(tallies)

    def _fork(self, distribution: Callable[..., Distribution], *arguments: object) -> Any:
        depth, path = self._depth, self._path
        self._depth = depth + 1
        if depth == len(path):
            before = path[-1] if path else _START
            path.append(_Fork(distribution(*arguments), before.count, before.ways))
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
        succeeds: bool = self._fork(at_most, dice, most)
        return succeeds

    def pool(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> tuple[int, ...]:
        faces: tuple[int, ...] = self._fork(pools, dice)
        return faces

    def read_pool(
        self, who: FighterT, dice: Dice, what: str, read: Callable[..., OutcomeT], how: object
    ) -> OutcomeT:
        reading: OutcomeT = self._fork(readings, dice, read, how)
        return reading

    def successes(self, who: FighterT, dice: Dice, what: str, least: int) -> int:
        number: int = self._fork(counts_of_successes, dice, least)
        return number

    def tries(
        self, who: FighterT, die: Dice, what: str, tries: int, wanted: Collection[int]
    ) -> int | None:
        face: int | None = self._fork(first_match, die.sides, tries, wanted)
        return face

    def as_one(self, rule: Callable[..., OutcomeT], *arguments: object) -> OutcomeT:
        outcome: OutcomeT = self._fork(self._apart, rule, *arguments)
        return outcome

    def _apart(self, rule: Callable[..., Hashable], *arguments: object) -> Distribution:
        outer, self._path = (self._path, self._depth), []
        found = self.distribution(rule, *arguments)
        self._path, self._depth = outer
        return found

    def subrule(
        self,
        rule: Callable[[Any, FighterT, *SubruleFigures], OutcomeT],
        who: FighterT,
        *figures: *SubruleFigures,
    ) -> OutcomeT:
        outcome: OutcomeT = self._fork(_nameless_step, rule, who.effects, figures)
        return outcome


class _Anyone(NamedTuple):
    """Stands in for the fighter within a step, whose outcome may depend on his effects alone."""

    effects: tuple[Effect, ...]
    target: int = 0


_NO_FIGHT: AnyFight = Fight(None, {})


def _nameless_step(
    rule: Callable[..., Hashable], effects: tuple[Effect, ...], figures: tuple[Hashable, ...]
) -> Distribution:
    """Every campaign shares the cache, so only bare numbers may go into it."""
    modifiers = tuple([Effect("", to, by) for effect in effects for to, by in effect.modifiers])
    return _step(rule, modifiers, tuple([int(f) if type(f) is Explained else f for f in figures]))


@lru_cache(CACHED)
def _step(
    rule: Callable[..., Hashable], effects: tuple[Effect, ...], figures: tuple[Hashable, ...]
) -> Distribution:
    return ExactTable(_NO_FIGHT, {}).distribution(rule, _Anyone(effects), *figures)
