"""Several fights to be forecast side by side, and how a page has them played bit by bit.

The server keeps nothing. Each request plays on for a moment and hands the tallies back, signed,
so any process can take the next one, and a page that is closed simply stops asking. Whoever has
the page can read them.
"""

from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import cache, partial
from hashlib import blake2b
from typing import Any, Protocol, TypeVar

from django.core import signing
from django.http import HttpRequest, JsonResponse
from django.template.loader import render_to_string
from pydantic_core import to_json

from characters.campaigns.models import Member
from characters.forms.schema import adapter_of
from combat.lab.setups import home_side, with_each
from combat.lab.workers import Busy, CutShort, workers
from combat.rules.core.studies import Shape, Study
from combat.rules.forecast.estimates import Sums
from combat.rules.forecast.paired import Paired, play_paired
from combat.rules.forecast.setup import Setup, Tally
from combat.rules.forecast.simulate import play_on
from combat.rules.queries.answers import asked
from combat.rules.registry import SYSTEMS

FIRST_SECONDS = 0.05
LATER_SECONDS = 0.5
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


CountsT = TypeVar("CountsT", Tally, Totals)


class Runnable(Protocol[CountsT]):
    @property
    def fights(self) -> int:
        """How many each case gets."""

    def no_fights(self) -> CountsT:
        """What a case's counts start from."""

    def wanted(self, tallies: dict[str, CountsT]) -> dict[str, Setup]:
        """The cases that the answer rests on, as far as is known yet."""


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
    [study] = [study for study in SYSTEMS[system].studies if study.key == key]
    return study


@cache
def ready_made(system: str, key: str) -> Experiment:
    study = study_of(system, key)
    cases = {}
    for label, case in study.cases.items():
        setup = asked({"system": system, **case}).setup
        cases[label] = with_each(setup, setup.start.combatants, partial(replace, wits="skilled"))
    method = f"{study.method} Everyone plays with skill."
    return Experiment(study.title, method, study.shape, cases, study.axis)


def _is_a_comparison(run: object) -> bool:
    return isinstance(run, Experiment) and run.shape == "comparison"


def _play(
    member: Member, setups: list[Setup], kept: list[Any], fights: int, seconds: float
) -> None:
    cases = [(setup, Tally(own.fights)) for setup, own in zip(setups, kept, strict=True)]
    job = partial(play_on, type(member.campaign.rules), cases, fights, seconds)
    for own, tally in zip(kept, workers.run(member.user_id or 0, job), strict=True):
        own.add(replace(tally, fights=tally.fights - own.fights))


def _play_paired(
    member: Member, setups: list[Setup], kept: list[Any], fights: int, seconds: float
) -> None:
    to_play = range(kept[0].fights, fights)
    job = partial(play_paired, type(member.campaign.rules), setups, kept[0].side, to_play, seconds)
    for own, paired in zip(kept, workers.run(member.user_id or 0, job), strict=True):
        own.add_paired(paired)


def play_batch(
    member: Member, run: Runnable[CountsT], tallies: dict[str, CountsT], seconds: float
) -> tuple[int, int]:
    """Adds to the tallies. Returns how many fights are played, and how many are wanted."""
    wanted: dict[str, Setup] = run.wanted(tallies)
    kept = [tallies.setdefault(label, run.no_fights()) for label in wanted]
    play = _play_paired if _is_a_comparison(run) else _play
    play(member, [*wanted.values()], kept, run.fights, seconds)
    played = [tallies.get(label, run.no_fights()).fights for label in run.wanted(tallies)]
    return sum(played), run.fights * len(played)


def next_batch(
    request: HttpRequest, member: Member, run: Runnable[CountsT], template: str, **context: Any
) -> JsonResponse:
    """Play on, and give js/lab.js the template filled in with all that is known so far."""
    # Tallies of anything else fail this signature, so a fight that has moved on starts afresh.
    signer = signing.Signer(salt=f"lab:{blake2b(to_json(run)).hexdigest()}")
    kind: type = type(run.no_fights())
    counts = adapter_of(kind)
    try:
        carried = signer.unsign_object(request.POST.get("tallies", ""))
    except signing.BadSignature:
        carried = {}
    tallies: dict[str, CountsT] = {label: counts.validate_python(c) for label, c in carried.items()}
    seconds = LATER_SECONDS if tallies else FIRST_SECONDS
    try:
        played, total = play_batch(member, run, tallies, seconds)
    except Busy:
        return JsonResponse({"waiting": True})
    except CutShort:
        return JsonResponse({}, status=503)
    context |= {"run": run, "tallies": tallies, "member": member}
    carried = {label: counts.dump_python(own, mode="json") for label, own in tallies.items()}
    return JsonResponse(
        {
            "html": render_to_string(template, context),
            "tallies": signer.sign_object(carried, compress=True),
            "played": played,
            "total": total,
        }
    )
