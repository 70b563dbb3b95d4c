"""Middleware: reads a request's key, and answers a repeat with the first reply."""

from collections.abc import Callable, Iterator, Mapping
from hashlib import sha256
from secrets import token_hex

from django.conf import settings
from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.utils.functional import lazy
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

from characters.campaigns import receipts, tokens
from characters.campaigns.idempotency import Attempt, Repeated
from characters.campaigns.receipts import Ticket
from combat.site import api

HEADER = "Idempotency-Key"
FIELD = "idempotency_key"
CSRF_FIELD = "csrfmiddlewaretoken"
CHANGING = ("POST", "PUT", "PATCH", "DELETE")


def form_inputs(request: HttpRequest) -> dict[str, object]:
    """A context processor. No form can be posted without `csrf_input`, so the key goes in that."""

    def inputs() -> SafeString:
        fields = [(CSRF_FIELD, get_token(request)), (FIELD, token_hex(32))]
        return format_html_join("", '<input type="hidden" name="{}" value="{}">', fields)

    return {"csrf_input": lazy(inputs, SafeString)()}


class Once:
    """Listed before the sessions' middleware, so that it sees each cookie that a reply sets.

    A repeat is answered before the CSRF check too, since signing in changes the CSRF token.
    """

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponse]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        with Attempt() as attempt:
            vars(request)["attempt"] = attempt
            response = self.get_response(request)
            if attempt.is_open:
                given = {name: cookie.value for name, cookie in response.cookies.items()}
                if attempt.finish(response, _ticket(request, request.COOKIES | given)):
                    return response
        # Even a refusal may be only because its twin has finished meanwhile.
        if attempt.ticket and (first := receipts.reply_to(attempt.ticket)):
            first["Idempotent-Replayed"] = "true"
            return first
        return response

    def process_view(
        self, request: HttpRequest, view: object, args: object, ids: object
    ) -> HttpResponse | None:
        if request.method not in CHANGING:
            return None
        try:
            content = _api_content(request) if view is api.gate else _form_content(request)
        except RequestDataTooBig:
            return None  # It will be refused.
        if content is None:
            return None
        vars(request)["content"] = content
        attempt: Attempt = vars(request)["attempt"]
        attempt.ticket = _ticket(request, request.COOKIES)
        if receipts.reply_to(attempt.ticket):
            return _in_place_of_the_first()
        if not is_slow(request, view):
            attempt.open()
        return None

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        return _in_place_of_the_first() if isinstance(error, Repeated) else None


def is_slow(request: HttpRequest, view: object) -> bool:
    return api.is_slow(request) if view is api.gate else getattr(view, "slow", False)


def _in_place_of_the_first() -> HttpResponse:
    """The first reply is put in on the way out, where no middleware can change its cookies."""
    return HttpResponse("That has been done already.", status=409)


def _api_content(request: HttpRequest) -> list[str | bytes] | None:
    key, secret = request.headers.get(HEADER), tokens.secret_in(request)
    if not key or (secret and not tokens.recognise(secret)):
        return None
    has_files = request.content_type == "multipart/form-data" and request.method == "POST"
    return [key, *_fields(request)] if has_files else [key, request.body]


def _form_content(request: HttpRequest) -> list[str | bytes] | None:
    key = request.headers.get(HEADER) or request.POST.get(FIELD)
    return [key, *_fields(request)] if key else None


def _fields(request: HttpRequest) -> Iterator[str | bytes]:
    """Not the body, whose CSRF token and multipart boundary can differ between sendings."""
    for name, values in request.POST.lists():
        if name not in (CSRF_FIELD, FIELD):
            yield repr((name, values))
    for name, files in request.FILES.lists():
        for file in files:
            yield name
            yield sha256(file.read()).digest()
            file.seek(0)


def _ticket(request: HttpRequest, cookies: Mapping[str, str]) -> Ticket:
    """Who sent it, where to, its key and what it says."""
    browser = cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get(settings.CSRF_COOKIE_NAME)
    sender = repr((request.headers.get("Authorization"), browser))
    return Ticket.of(
        [sender, f"{request.method} {request.get_full_path()}", *vars(request)["content"]]
    )
