"""Several fights to be forecast side by side."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, partial

from django.http import Http404

from combat.lab.setups import home_side, with_each
from combat.rules.core.studies import Shape, Study
from combat.rules.forecast.estimates import Sums
from combat.rules.forecast.paired import Paired
from combat.rules.forecast.setup import Setup, Tally
from combat.rules.queries.answers import asked
from combat.rules.registry import SYSTEMS

WORK = 40_000
"""Fights times fighters in each case, within the bounds below."""
FEWEST_FIGHTS, MOST_FIGHTS = 500, 10_000

Tallies = dict[str, Tally]


def fights_to_play(fighters: int) -> int:
    return max(FEWEST_FIGHTS, round(WORK // max(1, fighters), -2))


@dataclass
class Totals:
    """Just as much of a tally as an experiment's page shows, since players may open that."""

    side: int
    fights: int = 0
    wins: int = 0
    put_out: int = 0
    undecided: int = 0
    rounds: Sums = field(default_factory=Sums)
    deaths: Sums = field(default_factory=Sums)
    gaps: dict[str, Sums] = field(default_factory=dict)
    """In a comparison, by measure: how each fight differed from the same one in the first case."""

    def add(self, tally: Tally) -> None:
        self.fights += tally.fights
        self.wins += tally.wins[self.side]
        self.put_out += tally.befell["put_out"][self.side]
        self.undecided += tally.undecided
        self.rounds.add(tally.rounds)
        self.deaths.add(tally.deaths)

    def add_paired(self, paired: Paired) -> None:
        self.add(paired.tally)
        for measure, gaps in paired.gaps.items():
            self.gaps.setdefault(measure, Sums()).add(gaps)


@dataclass(frozen=True)
class Experiment:
    title: str
    method: str
    shape: Shape
    cases: dict[str, Setup]
    axis: str = ""
    most_fights: int = MOST_FIGHTS
    shared_at: datetime | None = None

    @property
    def fights(self) -> int:
        """The page shows it, so it must not tell how many are out of sight."""
        in_sight = max(setup.in_sight for setup in self.cases.values())
        return min(self.most_fights, fights_to_play(in_sight))

    def no_fights(self) -> Totals:
        return Totals(home_side(next(iter(self.cases.values()))))

    def wanted(self, tallies: dict[str, Totals]) -> dict[str, Setup]:
        return self.cases


def study_of(system: str, key: str) -> Study:
    for study in SYSTEMS[system].studies:
        if study.key == key:
            return study
    raise Http404


@cache
def ready_made(system: str, key: str) -> Experiment:
    study = study_of(system, key)
    cases = {}
    for label, case in study.cases.items():
        setup = asked({"system": system, **case}).setup
        cases[label] = with_each(setup, setup.start.combatants, partial(replace, wits="skilled"))
    method = f"{study.method} Everyone plays with skill."
    return Experiment(study.title, method, study.shape, cases, study.axis)
