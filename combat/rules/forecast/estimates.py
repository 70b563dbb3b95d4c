"""What a tally of fights says, with 95% margins, and the JSON answer to a forecast."""

from collections import Counter
from dataclasses import dataclass
from math import hypot, sqrt
from typing import NamedTuple

from combat.rules.core.fighter_record import Tactic, Wits
from combat.rules.core.strict import StrictModel
from combat.rules.forecast.setup import MISFORTUNES, Misfortune, Setup, Tally

Z = 1.96
DECIMALS = 6


class Estimate(NamedTuple):
    value: float
    margin: float

    def minus(self, other: "Estimate") -> "Estimate":
        return Estimate(self.value - other.value, hypot(self.margin, other.margin))

    @property
    def is_noise(self) -> bool:
        """Whether a difference could well be none at all."""
        return abs(self.value) <= self.margin


def share(count: float, fights: int) -> Estimate:
    """The margin reaches the far end of Wilson's interval, so it is not 0 for what never came."""
    seen, widening = count / fights, Z * Z / fights
    middle = (seen + widening / 2) / (1 + widening)
    half = Z * sqrt((seen * (1 - seen) + widening / 4) / fights) / (1 + widening)
    return Estimate(seen, round(abs(middle - seen) + half, DECIMALS))


@dataclass
class Sums:
    """All that a mean and its margin need to know of some numbers."""

    total: int = 0
    squares: int = 0

    def add(self, distribution: Counter[int]) -> None:
        self.total += sum(number * count for number, count in distribution.items())
        self.squares += sum(number**2 * count for number, count in distribution.items())

    def mean(self, fights: int) -> Estimate:
        variance = (fights * self.squares - self.total**2) / fights / max(1, fights - 1)
        return Estimate(self.total / fights, round(Z * sqrt(variance / fights), DECIMALS))

    def gap(self, fights: int) -> Estimate:
        """The mean of differences. It allows for one more each way, since they may be rare."""
        return Sums(self.total, self.squares + 2).mean(fights)


def mean(distribution: Counter[int]) -> Estimate:
    sums = Sums()
    sums.add(distribution)
    return sums.mean(distribution.total())


def percentile(distribution: Counter[int], part: float) -> int:
    """The least number that this part of the fights do not exceed."""
    left = part * distribution.total()
    for number in sorted(distribution):
        if (left := left - distribution[number]) <= 0:
            break
    return number


def draws(tally: Tally) -> Estimate:
    return share(tally.fights - tally.wins.total(), tally.fights)


class Margins(StrictModel):
    wins: dict[str, float]
    draws: float


class Rounds(StrictModel):
    mean: float
    margin: float
    median: int
    spread: dict[str, float]


class Prospects(StrictModel):
    name: str
    side: str
    tactic: Tactic
    wits: Wits
    risks: dict[Misfortune, float]
    margins: dict[Misfortune, float]


class Forecast(StrictModel):
    """Every share runs from 0 to 1, and every margin is at 95%."""

    fights: int
    seed: int
    wins: dict[str, float]
    draws: float
    undecided: float
    margins: Margins
    rounds: Rounds
    fighters: list[Prospects]


def forecast_of(setup: Setup, seed: int, tally: Tally) -> Forecast:
    fights, length = tally.fights, mean(tally.rounds)
    wins = {name: share(tally.wins[side], fights) for side, name in enumerate(setup.sides)}
    fighters = [
        Prospects(
            name=fighter.name,
            side=setup.sides[fighter.side],
            tactic=fighter.tactic,
            wits=fighter.wits,
            risks={risk: chance.value for risk, chance in risks.items()},
            margins={risk: chance.margin for risk, chance in risks.items()},
        )
        for fighter in setup.fighters
        for risks in [{risk: share(tally.fates[risk][fighter.id], fights) for risk in MISFORTUNES}]
    ]
    return Forecast(
        fights=fights,
        seed=seed,
        wins={name: chance.value for name, chance in wins.items()},
        draws=draws(tally).value,
        undecided=tally.undecided / fights,
        margins=Margins(
            wins={name: chance.margin for name, chance in wins.items()}, draws=draws(tally).margin
        ),
        rounds=Rounds(
            mean=length.value,
            margin=length.margin,
            median=percentile(tally.rounds, 0.5),
            spread={str(n): count / fights for n, count in sorted(tally.rounds.items())},
        ),
        fighters=fighters,
    )
