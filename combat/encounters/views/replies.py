"""How the fight page's actions are answered. What changed arrives by the stream, not the reply."""

from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpResponse
from django.utils.html import format_html
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from combat.encounters.screens import partial
from combat.encounters.steps import Refused

View = Callable[..., HttpResponse]


def done() -> HttpResponse:
    return trigger_client_event(HttpResponse(status=204), "done")


def refusal(reason: object) -> HttpResponse:
    toast = format_html('<p class="toast error">{}</p>', reason)
    return HttpResponse(partial("toasts", toast, "innerHTML"), status=409)


def action(view: Callable[..., HttpResponse | None]) -> View:
    @require_POST
    @wraps(view)
    def replying(*args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(*args, **kwargs) or done()
        except Refused as reason:
            return refusal(reason)

    return replying


def number_in(text: str | None) -> int | None:
    return int(text) if text and text.isdecimal() and len(text) < 10 else None
