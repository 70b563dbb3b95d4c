"""What js/coach.js fetches: a prompt's coaching, the GM's bar and the recap's story."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.views.decorators.cache import never_cache
from pydantic import Field, TypeAdapter, ValidationError

from characters.campaigns.access import for_gms, for_members
from characters.campaigns.models import Member
from combat.encounters.fight.steps import load_fight
from combat.encounters.visibility.positions import known_setup
from combat.encounters.visibility.viewer import Viewer
from combat.lab.coach import MOST_FIGHTS, coach
from combat.lab.findings import Findings
from combat.lab.story import ROUGH_FIGHTS, story_so_far
from combat.lab.workers import Busy, CutShort, workers
from combat.rules.coach.weighing import MOST_ANSWERS
from combat.rules.core.errors import Refused
from combat.rules.forecast.setup import Tally
from combat.rules.forecast.simulate import play_on

FIRST_SECONDS, LATER_SECONDS = 0.2, 0.6
BAR_FIGHTS = 1000

Count = Annotated[int, Field(ge=0, le=MOST_FIGHTS)]
COUNTS = TypeAdapter[list[tuple[Count, Count]]](
    Annotated[list[tuple[Count, Count]], Field(max_length=MOST_ANSWERS)]
)


@for_members
@never_cache
def coaching(
    request: HttpRequest, member: Member, encounter_id: int, prompt_id: str
) -> HttpResponse:
    """The page carries the counts. They need no signature, since they mislead only their sender."""
    loaded, counts = load_fight(member, encounter_id), _counts(request.GET.get("counts", "[]"))

    def reply() -> dict[str, Any]:
        found = coach(loaded, member, prompt_id, counts, LATER_SECONDS if counts else FIRST_SECONDS)
        html = render_to_string("lab/coach.html", {"coaching": found, "member": member})
        return {"html": html, "counts": None if found.finished else found.counts}

    return _worked_out(reply)


def _counts(given: str) -> list[tuple[int, int]]:
    try:
        counts = COUNTS.validate_json(given)
    except ValidationError as error:
        raise BadRequest("Those counts cannot be read.") from error
    if any(wins > fights or not 0 < fights <= counts[0][1] for wins, fights in counts):
        raise BadRequest("Those counts do not add up.")
    return counts


@for_gms
@never_cache
def winning(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    loaded = load_fight(member, encounter_id)
    setup = known_setup(Viewer.of(loaded, member), loaded.record.now)

    def reply() -> dict[str, Any]:
        if not setup.fighters:
            raise Refused("Nobody is left in the fight.")
        job = partial(play_on, type(loaded.system), [(setup, Tally())], BAR_FIGHTS, LATER_SECONDS)
        [tally] = workers.run(member.user_id or 0, job)
        found = Findings(loaded.system, setup, tally)
        return {"html": render_to_string("lab/winning.html", {"found": found})}

    return _worked_out(reply)


@for_members
@never_cache
def fight_story(request: HttpRequest, member: Member, encounter_id: int) -> HttpResponse:
    loaded = load_fight(member, encounter_id)

    def reply() -> dict[str, Any]:
        story, is_firm = story_so_far(loaded, member, may_be_rough="counts" not in request.GET)
        context = {"story": story, "is_firm": is_firm, "encounter": loaded.encounter}
        html = render_to_string("lab/story.html", context)
        return {"html": html, "counts": None if is_firm else ROUGH_FIGHTS}

    return _worked_out(reply)


def _worked_out(reply: Callable[[], dict[str, Any]]) -> JsonResponse:
    try:
        return JsonResponse(reply())
    except Busy:
        return JsonResponse({"waiting": True})
    except (Refused, CutShort) as reason:
        html = render_to_string("lab/results/nothing.html", {"words": str(reason)})
        return JsonResponse({"html": html})
