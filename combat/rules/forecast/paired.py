"""Several cases played from the same dice, so that luck cancels out of their differences."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from random import Random
from time import monotonic
from typing import Any

from combat.rules.core.dice import Dice
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.system import AnySystem
from combat.rules.forecast.setup import Setup, Tally
from combat.rules.forecast.simulate import Simulation
from combat.rules.wits.table import WittedTable

MEASURES = "wins", "rounds", "put_out", "deaths", "undecided"


@dataclass
class Paired:
    tally: Tally = field(default_factory=Tally)
    gaps: dict[str, Counter[int]] = field(default_factory=lambda: defaultdict(Counter))
    """By measure: the fights in which it was so much higher than in the first case."""


class _SharedDice(Random):
    """One fight's. A fighter's third roll to hit is the same in each case, whatever came before."""

    def __init__(self, number: int) -> None:
        super().__init__(number)
        self._drawn: dict[Hashable, list[float]] = defaultdict(list)
        self._used: dict[Hashable, int] = {}

    def rewind(self) -> None:
        self._used = {}

    def next_for(self, purpose: Hashable) -> float:
        drawn, used = self._drawn[purpose], self._used.get(purpose, 0)
        if used == len(drawn):
            drawn.append(self.random())
        self._used[purpose] = used + 1
        return drawn[used]


class _SameDiceTable(WittedTable):
    def __init__(self, fight: AnyFight, dice: Any) -> None:
        super().__init__(fight, dice)
        self._purpose: Hashable = ""
        self._random: Callable[[], float] = lambda: dice.next_for(self._purpose)
        self.mind.draw = dice.next_for

    def roll(self, who: AnyFighter, dice: Dice, what: str, against: int = 0) -> int:
        self._purpose = who.id, what
        return super().roll(who, dice, what, against)

    def pool(self, who: AnyFighter, dice: Dice, what: str, against: int = 0) -> tuple[int, ...]:
        self._purpose = who.id, what
        return super().pool(who, dice, what, against)

    def lot(self) -> int:
        self._purpose = "lot"
        return super().lot()


class _Case(Simulation):
    def __init__(self, system: AnySystem, setup: Setup, side: int) -> None:
        super().__init__(system, setup, seed=0)
        self.table, self.found, self._side = _SameDiceTable, Paired(), side
        self._so_far = [0] * len(MEASURES)

    def play(self, dice: _SharedDice) -> list[int]:
        """One more fight, and its figure for each of MEASURES."""
        tally, side, before = self.found.tally, self._side, self._so_far
        dice.rewind()
        self.play_out(self.table(self.fresh(), dice), tally)
        rounds, deaths = (sum([n * k for n, k in c.items()]) for c in (tally.rounds, tally.deaths))
        put_out = tally.befell["put_out"][side]
        self._so_far = [tally.wins[side], rounds, put_out, deaths, tally.undecided]
        return [now - then for now, then in zip(self._so_far, before, strict=True)]


def play_paired(
    kind: type[AnySystem], setups: Sequence[Setup], side: int, fights: range, seconds: float
) -> list[Paired]:
    """As many of these fights as fit in about so long, and at least one, in every case."""
    system = kind()
    cases = [_Case(system, setup, side) for setup in setups]
    until = monotonic() + seconds
    for number in fights:
        dice = _SharedDice(number)
        results = [case.play(dice) for case in cases]
        for case, own in zip(cases, results, strict=True):
            for measure, figure, first in zip(MEASURES, own, results[0], strict=True):
                case.found.gaps[measure][figure - first] += 1
        if monotonic() > until:
            break
    return [case.found for case in cases]
