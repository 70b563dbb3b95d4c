"""The API's odds and forecasts. A worker reads the body, just as the commands read a file."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from django.http import JsonResponse
from pydantic import Field, TypeAdapter

from characters.campaigns.api.callers import MEMBERS, SIGNED_IN, MemberRequest, UserRequest
from characters.common.api_routes import Routes
from combat.encounters.api.play import FIGHT
from combat.encounters.fight.playing import open_prompt
from combat.encounters.fight.steps import load_fight
from combat.lab.api.waiting import by_a_worker
from combat.lab.coach import MOST_FIGHTS, Advice, coach
from combat.lab.prompt_odds import Outlook, Prospect, outlooks
from combat.lab.story import Story, story
from combat.lab.workers import workers
from combat.rules.core.strict import StrictModel
from combat.rules.forecast.estimates import Forecast
from combat.rules.queries import answers

MOST_WORK = 400_000
"""Fights times fighters in one request, since a thread waits for the whole answer."""

routes = Routes("Odds and forecasts")


def _body(path: str, questions: Any) -> dict[str, Any]:
    place = f"#/paths/~1api~1{path}/post/requestBody/content/application~1json/schema"
    schema = TypeAdapter(questions).json_schema(ref_template=place + "/$defs/{model}")
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


class Draft(StrictModel):
    values: dict[str, Any] = Field(default_factory=dict, description="The answer in mind.")
    compare: bool = Field(default=False, description="Also try each control’s other options.")


@routes.serve(f"POST {FIGHT}/prompts/{{prompt_id}}/odds", MEMBERS, writes=False)
def prompt_odds(
    request: MemberRequest, campaign_id: int, fight_id: int, prompt_id: str, body: Draft = Draft()
) -> Outlook:
    """Work out the exact odds of an answer, without giving it.

    Only blows between fighters whose numbers you know are counted.
    """
    member = request.auth
    loaded = load_fight(member, fight_id)
    prompt = open_prompt(loaded, member, prompt_id)
    # The odds would give away the choice that someone else has in mind.
    is_his = loaded.chooser_of(prompt) in (None, member)
    asked = prompt if is_his else replace(prompt, draft={})
    drafts = {prompt_id: asked.check(body.values)}
    found = outlooks(loaded, member, drafts, [prompt_id] if body.compare else [])
    return found.get(prompt_id) or Outlook(Prospect([], [], []), {})


class Effort(StrictModel):
    fights: int = Field(
        default=400, ge=1, le=MOST_FIGHTS, description="After each answer. A crowd gets fewer."
    )


@routes.serve(f"POST {FIGHT}/prompts/{{prompt_id}}/coach", MEMBERS, writes=False)
def coach_prompt(
    request: MemberRequest, campaign_id: int, fight_id: int, prompt_id: str, body: Effort = Effort()
) -> list[Advice]:
    """Weigh a prompt’s best few answers.

    Each has its side’s chance of winning, best first. A player needs the GM’s leave, and must
    know the numbers of everyone who is fighting in sight.
    """
    loaded = load_fight(request.auth, fight_id)
    with by_a_worker():
        return list(coach(loaded, request.auth, prompt_id, most_fights=body.fights).answers)


@routes.serve(f"GET {FIGHT}/story", MEMBERS)
def fight_story(request: MemberRequest, campaign_id: int, fight_id: int) -> Story:
    """Tell the story of a fight.

    The chance of winning after each round, the turning point, the best blow and the luckiest roll.
    """
    with by_a_worker():
        return story(load_fight(request.auth, fight_id), request.auth)


@routes.serve(
    "POST /odds",
    SIGNED_IN,
    writes=False,
    reply=answers.OddsAnswer | list[answers.OddsAnswer],
    extra=_body("odds", answers.OddsQuestion | list[answers.OddsQuestion]),
)
def odds(request: UserRequest) -> JsonResponse:
    """Work out the exact odds of an attack.

    What the attacker’s blow does to the defender. A list of questions gets a list of answers.
    """
    return _answered(request, answers.answer_odds)


@routes.serve(
    "POST /forecast",
    SIGNED_IN,
    writes=False,
    reply=Forecast | list[Forecast],
    extra=_body("forecast", answers.ForecastQuestion | list[answers.ForecastQuestion]),
)
def forecast(request: UserRequest) -> JsonResponse:
    """Forecast a whole fight.

    Plays it many times by tactics. The same seed gives the same answer.
    """
    return _answered(request, partial(answers.answer_forecasts, most_work=MOST_WORK))


def _answered(request: UserRequest, answer: Callable[[bytes], object]) -> JsonResponse:
    with by_a_worker():
        return JsonResponse(workers.run(request.auth.pk, partial(answer, request.body)), safe=False)
