"""Several fights to be forecast side by side, and how a page has them played bit by bit.

The server keeps nothing. Each request plays on for a moment and hands the tallies back, signed,
so any process can take the next one, and a page that is closed simply stops asking.
"""

from dataclasses import dataclass
from functools import cache, partial
from hashlib import blake2b
from typing import Any, Literal, Protocol

from django.core import signing
from django.http import HttpRequest, JsonResponse
from django.template.loader import render_to_string
from pydantic import TypeAdapter
from pydantic_core import to_json

from characters.campaigns.models import Member
from combat.lab.workers import Busy, CutShort, workers
from combat.rules.asking import asked
from combat.rules.forecasting import Setup, Tally
from combat.rules.registry import SYSTEMS
from combat.rules.studies import Shape
from combat.rules.trials import play_on

FIRST_SECONDS = 0.05
LATER_SECONDS = 0.5
WORK = 40_000
"""Fights times fighters in each case, within the bounds below."""
FEWEST_FIGHTS, MOST_FIGHTS = 500, 10_000

Tallies = dict[str, Tally]


def fights_to_play(setup: Setup) -> int:
    return max(FEWEST_FIGHTS, round(WORK // len(setup.fighters), -2))


class Runnable(Protocol):
    @property
    def fights(self) -> int:
        """How many each case gets."""

    def wanted(self, tallies: Tallies) -> dict[str, Setup]:
        """The cases that the answer rests on, as far as is known yet."""


@dataclass(frozen=True)
class Experiment:
    title: str
    method: str
    shape: Shape
    cases: dict[str, Setup]
    axis: str = ""
    most_fights: int = MOST_FIGHTS
    format: Literal[1] = 1

    @property
    def fights(self) -> int:
        return min(self.most_fights, *map(fights_to_play, self.cases.values()))

    def wanted(self, tallies: Tallies) -> dict[str, Setup]:
        return self.cases


@cache
def ready_made(system: str, key: str) -> Experiment:
    [study] = [study for study in SYSTEMS[system].studies if study.key == key]
    cases = {label: asked({"system": system, **case}).setup for label, case in study.cases.items()}
    return Experiment(study.title, study.method, study.shape, cases, study.axis)


@cache
def _stored() -> TypeAdapter[Tallies]:
    return TypeAdapter(Tallies)


def next_batch(
    request: HttpRequest, member: Member, run: Runnable, template: str, **context: Any
) -> JsonResponse:
    """Play on, and give js/lab.js the template filled in with all that is known so far."""
    # Tallies of anything else fail this signature, so a fight that has moved on starts afresh.
    signer = signing.Signer(salt=f"lab:{blake2b(to_json(run)).hexdigest()}")
    try:
        tallies = _stored().validate_python(signer.unsign_object(request.POST.get("tallies", "")))
    except signing.BadSignature:
        tallies = {}
    wanted = run.wanted(tallies)
    cases = [(setup, tallies.get(label, Tally())) for label, setup in wanted.items()]
    seconds = LATER_SECONDS if tallies else FIRST_SECONDS
    job = partial(play_on, type(member.campaign.rules), cases, run.fights, seconds)
    try:
        tallies |= zip(wanted, workers.run(member.user_id or 0, job), strict=True)
    except Busy:
        return JsonResponse({"waiting": True})
    except CutShort:
        return JsonResponse({}, status=503)
    played = [tallies.get(label, Tally()).fights for label in run.wanted(tallies)]
    context |= {"run": run, "tallies": tallies, "member": member}
    return JsonResponse(
        {
            "html": render_to_string(template, context),
            "tallies": signer.sign_object(
                _stored().dump_python(tallies, mode="json"), compress=True
            ),
            "played": sum(played),
            "total": run.fights * len(played),
        }
    )
