"""Refuses what no operation can take, and turns each kind of refusal into a reply."""

import re
from collections.abc import Callable
from typing import Any

from django.core.exceptions import BadRequest, PermissionDenied, RequestDataTooBig
from django.http import Http404, HttpRequest, JsonResponse
from ninja import NinjaAPI
from ninja.errors import AuthenticationError, HttpError, ValidationError
from ninja.parser import Parser

from characters.common.api_shapes import LARGEST_NUMBER
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.validation_wording import in_plain_words
from combat.rules.queries.json_input import TOO_LARGE, BadQuestionError, Place, parsed, refusal

UNSTORABLE = re.compile(r"[\x00\ud800-\udfff]")


class StrictParser(Parser):
    def parse_body(self, request: HttpRequest) -> Any:
        given = parsed(request.body)
        _check(given, ())
        return given


def _check(value: object, place: Place) -> None:
    if isinstance(value, dict):
        for key, part in value.items():
            _check(key, place)
            _check(part, (*place, key))
    elif isinstance(value, list):
        for number, part in enumerate(value):
            _check(part, (*place, number))
    elif isinstance(value, str) and UNSTORABLE.search(value):
        raise refusal(place, "text cannot hold a NUL character or half a surrogate pair")
    elif isinstance(value, int | float) and not abs(value) <= LARGEST_NUMBER:
        raise refusal(place, f"a number must be within ±{LARGEST_NUMBER:,}")


def _fault(status: int, detail: object, **more: str) -> JsonResponse:
    return JsonResponse({"detail": str(detail), **more}, status=status)


def _invalid(field: str, reason: object, prompt: str = "") -> JsonResponse:
    more = {"prompt": prompt} if prompt else {}
    return _fault(422, f"{field}: {reason}" if field else reason, field=field, **more)


def _malformed(request: HttpRequest, failure: ValidationError) -> JsonResponse:
    error: Any = failure.errors[0]
    source, *place = error["loc"]
    field = ".".join(map(str, place[1:] if source == "body" else place))
    return _invalid(field, in_plain_words(error) if field else "Send a JSON object.")


def _refused(request: HttpRequest, error: HttpError) -> JsonResponse:
    # Ninja hides why a body could not be parsed.
    if isinstance(error.__cause__, BadQuestionError):
        return _fault(422, error.__cause__)
    return _fault(error.status_code, error)


def _unknown(request: HttpRequest, error: AuthenticationError) -> JsonResponse:
    response = _fault(401, "Send a token that works, as Authorization: Bearer TOKEN.")
    response["WWW-Authenticate"] = "Bearer"
    return response


REPLIES: dict[type[Exception], Callable[[HttpRequest, Any], JsonResponse]] = {
    AuthenticationError: _unknown,
    BadRequest: lambda _, error: _fault(400, error),
    PermissionDenied: lambda _, error: _fault(403, error),
    Http404: lambda *_: _fault(404, "There is no such thing, or none that you may know of."),
    Refused: lambda _, error: _fault(409, error),
    HttpError: _refused,
    RequestDataTooBig: lambda *_: _fault(422, TOO_LARGE),
    ValidationError: _malformed,
    FieldError: lambda _, error: _invalid(error.field, error, error.prompt),
}


def explain_to(api: NinjaAPI) -> None:
    for kind, reply in REPLIES.items():
        api.add_exception_handler(kind, reply)
