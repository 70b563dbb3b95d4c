"""The pages for requests that go wrong. Each says what to do next."""

from django.core.exceptions import BadRequest, DisallowedHost
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "Use the address that it printed, or add this name to ROUNDKEEPER_HOSTS."
        return _page(request, 400, "Roundkeeper does not answer to this name", advice)
    reason = str(exception) if isinstance(exception, BadRequest) else ""
    advice = reason or "It was too large or malformed. Go back and try again."
    return _page(request, 400, "That request made no sense", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or "Ask your GM if you think that you should be able to."
    return _page(request, 403, "That is behind the GM’s screen", advice)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "The page is gone, or you have no seat in its campaign. Your GM can send you a link."
    return _page(request, 404, "Nothing here", advice)


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Go back, reload the page and try again, with cookies allowed."
    return _page(request, 403, "That page was out of date", advice)


def locked_out(request: HttpRequest, *details: object) -> HttpResponse:
    return _page(request, 429, "Too many wrong passwords", "Wait 15 minutes, then try again.")


def server_error(request: HttpRequest) -> HttpResponse:
    advice = "The fault is Roundkeeper’s. Try again; the window where it runs has the details."
    return _page(request, 500, "A fumble", advice)


def _page(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    context = {"status": status, "heading": title, "advice": advice}
    return render(request, "site/error.html", context, status=status)
