"""The API's odds and forecasts. A worker reads the body, just as the commands read a file."""

from collections.abc import Callable
from functools import partial
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, JsonResponse
from ninja import Router, Schema
from ninja.errors import HttpError
from pydantic import TypeAdapter

from combat.lab.workers import LONGEST_SECONDS, Busy, CutShort, workers
from combat.rules import asking
from combat.rules.estimates import Forecast
from combat.rules.reading import TOO_LARGE, BadQuestionError

MOST_WORK = 400_000
"""Fights times fighters in one request, since a thread waits for the whole answer."""

router = Router(tags=["Odds and forecasts"])


class Fault(Schema):
    detail: str


def _body(path: str, questions: Any) -> dict[str, Any]:
    place = f"#/paths/~1api~1{path}/post/requestBody/content/application~1json/schema"
    schema = TypeAdapter(questions).json_schema(ref_template=place + "/$defs/{model}")
    return {"requestBody": {"required": True, "content": {"application/json": {"schema": schema}}}}


FAULTS = dict.fromkeys((422, 429, 503), Fault)


@router.post(
    "/odds",
    summary="The exact odds of an attack",
    response={200: asking.OddsAnswer | list[asking.OddsAnswer], **FAULTS},
    openapi_extra=_body("odds", asking.OddsQuestion | list[asking.OddsQuestion]),
)
def odds(request: HttpRequest) -> JsonResponse:
    """What the attacker's blow does to the defender. A list of questions gets a list of answers."""
    return _answered(request, asking.answer_odds)


@router.post(
    "/forecast",
    summary="The forecast of a whole fight",
    response={200: Forecast | list[Forecast], **FAULTS},
    openapi_extra=_body("forecast", asking.ForecastQuestion | list[asking.ForecastQuestion]),
)
def forecast(request: HttpRequest) -> JsonResponse:
    """Plays the fight many times by tactics. The same seed gives the same answer."""
    return _answered(request, partial(asking.answer_forecasts, most_work=MOST_WORK))


def _answered(request: HttpRequest, answer: Callable[[bytes], object]) -> JsonResponse:
    user = request.auth.pk  # type: ignore[attr-defined]
    try:
        return JsonResponse(workers.run(user, partial(answer, request.body)), safe=False)
    except RequestDataTooBig:
        raise HttpError(422, TOO_LARGE) from None
    except BadQuestionError as error:
        raise HttpError(422, str(error)) from None
    except Busy:
        raise HttpError(429, "Too many questions are being answered. Try again soon.") from None
    except CutShort:
        fault = f"It was stopped unfinished: the limit is {LONGEST_SECONDS} seconds. Ask for less."
        raise HttpError(503, fault) from None
