"""Working out a risk in a system of turns, where each blow meets the harm of those before it."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from operator import attrgetter
from typing import Any

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import FighterT
from combat.rules.odds.distributions import Distribution
from combat.rules.prompts.questions import Risk, TooLargeError

MOST_STEPS = 20_000
STEPS_FOR_A_BLOW = 10
"""Working out a plain blow takes about as long as following ten outcomes one step further."""
ASSUMED = "if each foe who is on this fighter gets a turn, and attacks by tactics"


def in_state(fighter: FighterT, state: Any) -> FighterT:
    """A copy of him as he may come to be."""
    return replace(fighter, state=state)


def in_turn(fight: AnyFight, foes: Sequence[FighterT]) -> tuple[list[FighterT], list[FighterT]]:
    """Those who have yet to act in this round, and those who act early in the next."""
    queue = fight.queue or []
    later = [foe for foe in foes if foe.id not in queue]
    return (
        sorted((foe for foe in foes if foe.id in queue), key=lambda foe: queue.index(foe.id)),
        sorted(later, key=attrgetter("initiative", "lot"), reverse=True),
    )


class Onslaught:
    """Every way that a fighter may stand so far. Each outcome has `hit`, `hurt` and `down`."""

    def __init__(self, start: Distribution) -> None:
        self._distribution, self._steps = start, 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise TooLargeError

    def then(self, follows: Callable[[Any], Distribution]) -> None:
        self.spend(len(self._distribution.outcomes))
        self._distribution = self._distribution.then(follows)

    def risk(self, foes: Sequence[FighterT]) -> Risk:
        def chance(of: str) -> Fraction:
            return self._distribution.mapped(attrgetter(of)).at_least(1)

        return Risk(tuple(foe.id for foe in foes), chance("hit"), chance("hurt"), chance("down"))
