"""Turns tallies into what the pages draw."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from math import ceil, floor, log10

from combat.lab.experiments import Experiment, Totals
from combat.lab.setups import Group, groups, home_side
from combat.rules.core.studies import CaseResult, Figure, Results
from combat.rules.core.system import AnySystem
from combat.rules.forecast.estimates import Estimate, draws, mean, percentile, share
from combat.rules.forecast.setup import MISFORTUNES, MOST_ROUNDS, Misfortune, Setup, Tally

MOST_COLUMNS = 25
STALLING = 0.1
RISK_LABELS: dict[Misfortune, str] = {
    "put_out": "Put out",
    "lastingly_wounded": "Lasting wound",
    "killed": "Killed",
    "gave_up": "Yields or flees",
}


def scale_for(estimates: Iterable[Estimate]) -> float:
    """A round number at or above them all, whose half is round too."""
    highest = max(estimate.value + estimate.margin for estimate in estimates) or 1
    power: float = 10 ** floor(log10(highest))
    return next(
        step * power for step in (1, 1.2, 1.6, 2, 3, 4, 6, 8, 10) if step * power >= highest
    )


@dataclass(frozen=True)
class Measure:
    key: str
    title: str
    is_share: bool
    cases: dict[str, Estimate]
    gaps: dict[str, Estimate]
    """From the first case. Where they were played from the same dice, it is fight by fight."""

    @property
    def narrowing(self) -> float:
        """The part of the gaps' margins that the same dice have taken off."""
        if not any(gap.value for gap in self.gaps.values()):
            return 0
        first = next(iter(self.cases.values()))
        apart = sum(own.minus(first).margin for own in [*self.cases.values()][1:])
        return 1 - sum(gap.margin for gap in [*self.gaps.values()][1:]) / apart if apart else 0

    @property
    def top(self) -> float:
        return 1 if self.is_share else scale_for(self.cases.values())


def measures(experiment: Experiment, tallies: Mapping[str, Totals]) -> list[Measure]:
    setup = next(iter(experiment.cases.values()))
    home = home_side(setup)
    labels = list(experiment.cases)
    if experiment.shape == "ranking":
        labels.sort(key=lambda label: -tallies[label].wins / tallies[label].fights)

    def measure(
        key: str, title: str, of: Callable[[Totals], Estimate], *, is_share: bool = False
    ) -> Measure:
        cases = {label: of(tallies[label]) for label in labels}

        def gap(label: str) -> Estimate:
            own, apart = tallies[label], cases[label].minus(cases[labels[0]])
            return own.gaps[key].gap(own.fights) if key in own.gaps else apart

        return Measure(key, title, is_share, cases, {label: gap(label) for label in labels})

    name, chance = setup.sides[home], partial(measure, is_share=True)
    found = [
        chance("wins", f"{name}: chance to win", lambda t: share(t.wins, t.fights)),
        measure("rounds", "Rounds in a fight", lambda t: t.rounds.mean(t.fights)),
        chance("put_out", f"{name}: risk of anyone put out", lambda t: share(t.put_out, t.fights)),
    ]
    if any(tallies[label].deaths.total for label in labels):
        title = "Deaths in a fight, on all sides"
        found.append(measure("deaths", title, lambda t: t.deaths.mean(t.fights)))
    if any(tallies[label].undecided for label in labels):
        found.append(chance("undecided", "Left undecided", lambda t: share(t.undecided, t.fights)))
    return found


def results_of(found: Sequence[Measure]) -> Results:
    """A measure that the page leaves out is nil in every case."""

    def figure(key: str, label: str) -> Figure:
        for measure in found:
            if measure.key == key:
                gap = measure.gaps[label]
                return Figure(measure.cases[label].value, 0 if gap.is_noise else gap.value)
        return Figure(0, 0)

    return {
        label: CaseResult(*(figure(key, label) for key in CaseResult._fields))
        for label in found[0].cases
    }


def stalls(found: Sequence[Measure]) -> dict[str, float]:
    """The cases that clearly leave too many fights undecided, each with its share."""
    undecided = next((measure.cases for measure in found if measure.key == "undecided"), {})
    return {label: e.value for label, e in undecided.items() if e.value - e.margin > STALLING}


@dataclass(frozen=True)
class Findings:
    """One fight's forecast."""

    system: AnySystem
    setup: Setup
    tally: Tally

    @property
    def wins(self) -> dict[int, Estimate]:
        return {side: self._share(self.tally.wins[side]) for side in self.setup.sides_in_play}

    @property
    def draws(self) -> Estimate:
        return draws(self.tally)

    @property
    def labels(self) -> dict[Misfortune, str]:
        return {r: RISK_LABELS[r] for r in MISFORTUNES if r != "killed" or self.system.mortal}

    @property
    def home(self) -> int:
        return home_side(self.setup)

    def to_anyone(self, risk: Misfortune) -> Estimate:
        return self._share(self.tally.befell[risk][self.home])

    def by_side(self) -> dict[int, list[Group]]:
        every = groups(self.setup)
        return {side: [g for g in every if g.first.side == side] for side in self.wins}

    def risk(self, group: Group, risk: Misfortune) -> Estimate:
        """To any one of them. Their fates go together, so the margin is that of a single one."""
        each = sum(self.tally.fates[risk][id_] for id_ in group.ids) / len(group.ids)
        return self._share(each)

    @property
    def length(self) -> Estimate:
        return mean(self.tally.rounds)

    def rounds_within(self, part: float) -> int:
        return percentile(self.tally.rounds, part)

    def columns(self) -> dict[str, Estimate]:
        """The share of fights of each length. The last column takes in the rare long ones."""
        last = min(MOST_ROUNDS, max(6, self.rounds_within(0.99) + 1))
        width = ceil(last / MOST_COLUMNS)
        count = ceil(last / width)
        fights: Counter[int] = Counter()
        for rounds, times in self.tally.rounds.items():
            fights[min(max(0, rounds - 1) // width, count - 1)] += times
        labels = [
            f"{n * width + 1}–{(n + 1) * width}" if width > 1 else str(n + 1) for n in range(count)
        ]
        labels[-1] = f"{(count - 1) * width + 1}+"
        return {label: self._share(fights[n]) for n, label in enumerate(labels)}

    def _share(self, count: float) -> Estimate:
        return share(count, self.tally.fights)
