"""How the fight page's actions are answered. What changed arrives by the stream, not the reply."""

from collections.abc import Callable, Mapping
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.utils.html import escape, format_html
from django.views.decorators.http import require_POST
from django_htmx.http import trigger_client_event

from characters.common.requests import number_in
from combat.encounters.live.screens import hx_partial
from combat.encounters.views.answer_form import slots_in
from combat.rules.core.errors import FieldError, Refused

View = Callable[..., HttpResponse]


def done() -> HttpResponse:
    return trigger_client_event(HttpResponse(status=204), "done")


def saved() -> HttpResponse:
    """Unlike `done`, it leaves the dialog open."""
    return trigger_client_event(HttpResponse(status=204), "saved")


def form_dialog(request: HttpRequest, name: str, context: Mapping[str, Any]) -> HttpResponse:
    """A form that is sent and taken gets `done`, so one that is drawn again has been refused."""
    status = 422 if request.method == "POST" else 200
    return render(request, f"encounters/{name}.html", context, status=status)


def refusal(reason: object) -> HttpResponse:
    toast = format_html('<p class="toast error">{}</p>', reason)
    return HttpResponse(hx_partial("toasts", toast, "innerHTML"), status=409)


def fault(request: HttpRequest, error: FieldError) -> HttpResponse:
    """Puts the reason beside the control, and leaves the form as it was filled in."""
    slot = slots_in(request.POST)[error.prompt]
    beside = escape(f"{slot}-{error.field}-error")
    return HttpResponse(hx_partial(beside, escape(error), "innerHTML"), status=422)


def action(view: Callable[..., HttpResponse | None]) -> View:
    @require_POST
    @wraps(view)
    def replying(*args: Any, **kwargs: Any) -> HttpResponse:
        try:
            return view(*args, **kwargs) or done()
        except Refused as reason:
            return refusal(reason)

    return replying


def fighter_ids_in(fields: QueryDict) -> list[int]:
    """An id that cannot be read is nobody's."""
    return [number_in(one) or 0 for one in fields.get("fighters", "").split()]


def seen_in(request: HttpRequest) -> int | None:
    """The step that the GM was looking at. One that cannot be read matches none."""
    return (number_in(request.POST.get("seen")) or 0) if "seen" in request.POST else None


def version_in(request: HttpRequest) -> str | None:
    """The version that a page was loaded with, unless it has heard from its stream since."""
    return None if "Last-Event-ID" in request.headers else request.GET.get("version")
