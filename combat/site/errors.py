"""The pages for requests that go wrong. Each says what to do next."""

import errno
import re
import sqlite3
import sys
from contextlib import suppress

from django.core.exceptions import BadRequest, DisallowedHost
from django.db import DataError, OperationalError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.log import log_response
from django_htmx.http import reswap

from characters.campaigns.access import seat_of
from characters.campaigns.models import Member
from characters.common.requests import from_htmx
from combat.encounters.views.replies import refusal
from combat.formats.stamps import NewerRelease
from combat.transfer.concurrency import TooManyTransfers

_CAMPAIGN = re.compile(r"/c/([0-9]{1,18})/")
_POSTGRESQL_DISK_FULL = "53100"
_SQLITE_DISK = (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        advice = "Use the address that it printed, or add this name to ROUNDKEEPER_HOSTS."
        return _page(request, 400, "Roundkeeper does not answer to this name", advice)
    reason = str(exception) if isinstance(exception, BadRequest) else ""
    advice = reason or "It was too large or malformed. Go back and try again."
    return _page(request, 400, "That request made no sense", advice)


def forbidden(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = str(exception) or "Ask your GM if you think that you should be able to."
    return _page(request, 403, "That is behind the GM’s screen", advice, _seat(request))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    advice = "The page is gone, or you have no seat in its campaign."
    if seat := _seat(request):
        advice = "It may have been deleted, or the address may be mistyped."
    return _page(request, 404, "Nothing here", advice, seat)


def _seat(request: HttpRequest) -> Member | None:
    """The visitor's seat in the campaign that the address is within, so that he keeps its tabs."""
    within = _CAMPAIGN.match(request.path)
    if within and request.user.is_authenticated:
        with suppress(Http404):
            return seat_of(request.user, int(within[1]))
    return None


def stale_form(request: HttpRequest, reason: str = "") -> HttpResponse:
    advice = "Nothing was changed. Go back, reload the page and try again, with cookies allowed."
    return _page(request, 403, "That page was out of date", advice)


def locked_out(request: HttpRequest, *details: object) -> HttpResponse:
    return _page(request, 429, "Too many wrong passwords", "Wait 15 minutes, then try again.")


def too_fast(request: HttpRequest, limit: int) -> HttpResponse:
    advice = f"The limit is {limit} requests a minute. Wait a moment, then try again."
    return _try_later(request, 429, "Too many requests", advice)


def explain(request: HttpRequest, error: BaseException | None) -> HttpResponse | None:
    """The reply to trouble that is no fault of the program. Anything else gets None."""
    if isinstance(error, NewerRelease):
        return _reply(request, 409, "This fight cannot be opened", str(error))
    if isinstance(error, DataError):  # PostgreSQL refuses what SQLite would store.
        advice = "It holds a NUL character, or a number or text that is too large. Take that out."
        return _reply(request, 400, "That cannot be stored", advice)
    if isinstance(error, TooManyTransfers):
        advice = "Nothing was changed. Send it again in a moment."
        return _try_later(request, 503, "Other files are going in or out", advice)
    if _is_full_disk(error):
        title = "The server’s disk is full or failing"
        advice = "All that was done before is safe. Try again when its owner has made room."
    elif isinstance(error, OperationalError) and _sqlite_code(error) != sqlite3.SQLITE_ERROR:
        title = "The database is not answering"
        advice = "All that was done before is safe. Try again in a moment."
    else:
        return None
    response = _try_later(request, 503, title, advice)
    log_response(f"{title}: %s", str(error), response=response, request=request)
    return response


def _is_full_disk(error: BaseException | None) -> bool:
    if isinstance(error, OperationalError):
        state = getattr(error.__cause__, "sqlstate", None)
        return state == _POSTGRESQL_DISK_FULL or _sqlite_code(error) in _SQLITE_DISK
    return isinstance(error, OSError) and error.errno == errno.ENOSPC


def _sqlite_code(error: OperationalError) -> int:
    return getattr(error.__cause__, "sqlite_errorcode", 0) & 0xFF


def server_error(request: HttpRequest) -> HttpResponse:
    if explained := explain(request, sys.exception()):  # From middleware, such as saving a session.
        return explained
    advice = "The fault is Roundkeeper’s. Try again; the window where it runs has the details."
    return _page(request, 500, "A fumble", advice)


def _try_later(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    response = _reply(request, status, title, advice)
    response["Retry-After"] = "5"
    return response


def _reply(request: HttpRequest, status: int, title: str, advice: str) -> HttpResponse:
    """In the form that its reader can use: JSON, a toast or a page."""
    if request.path.startswith("/api/"):
        return JsonResponse({"detail": f"{title}. {advice}"}, status=status)
    if from_htmx(request):
        toast = reswap(refusal(f"{title}. {advice}"), "none")
        toast.status_code = status
        return toast
    return _page(request, status, title, advice)


def _page(
    request: HttpRequest, status: int, title: str, advice: str, member: Member | None = None
) -> HttpResponse:
    context = {"status": status, "heading": title, "advice": advice, "member": member}
    return render(request, "site/error.html", context, status=status)
