"""Playing a run's fights a batch at a time.

The server keeps nothing. Each request plays on for a moment and hands the tallies back, signed,
so any process can take the next one, and a page that is closed simply stops asking. Whoever has
the page can read them.
"""

from dataclasses import replace
from functools import partial
from hashlib import blake2b
from typing import Any, Protocol, TypeVar

from django.core import signing
from django.http import HttpRequest, JsonResponse
from django.template.loader import render_to_string
from pydantic_core import to_json

from characters.campaigns.models import Member
from characters.forms.schema import adapter_of
from combat.lab.experiments import Experiment, Totals
from combat.lab.workers import Busy, CutShort, workers
from combat.rules.forecast.paired import play_paired
from combat.rules.forecast.setup import Setup, Tally
from combat.rules.forecast.simulate import play_on

FIRST_SECONDS = 0.05

LATER_SECONDS = 0.5

CountsT = TypeVar("CountsT", Tally, Totals)


class Runnable(Protocol[CountsT]):
    @property
    def fights(self) -> int:
        """How many each case gets."""

    def no_fights(self) -> CountsT:
        """What a case's counts start from."""

    def wanted(self, tallies: dict[str, CountsT]) -> dict[str, Setup]:
        """The cases that the answer rests on, as far as is known yet."""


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
