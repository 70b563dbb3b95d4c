"""Our handler and our precompiled queries give what stock Django gives."""

import asyncio
import inspect
import io
import re
from itertools import product

import httpx
import pytest
from django.contrib.sessions.backends import db
from django.core import signals
from django.core.exceptions import PermissionDenied, SuspiciousOperation
from django.core.handlers.asgi import ASGIHandler
from django.http import FileResponse, Http404, HttpResponse, JsonResponse, StreamingHttpResponse
from django.urls import path
from django.utils import timezone

from characters.campaigns import access
from characters.campaigns.models import Campaign, Member
from characters.campaigns.session_store import SessionStore
from combat.encounters.fight import loading, steps, storage
from combat.encounters.models import Encounter
from combat.site import urls
from combat.site.handler import PooledHandler

ERRORS = {
    "missing": Http404,
    "forbidden": PermissionDenied,
    "suspicious": SuspiciousOperation,
    "crash": ZeroDivisionError,
}
CSRF = {"Cookie": f"csrftoken={'x' * 32}; taste=salt", "X-CSRFToken": "x" * 32}
RANDOM = re.compile(r"\b[A-Za-z0-9]{32,64}\b|expires=[^;]+")


def echo(request):
    files = {name: file.read().decode() for name, file in request.FILES.items()}
    heard = [request.method, request.build_absolute_uri(), request.META["REMOTE_ADDR"]]
    return JsonResponse([*heard, request.GET, request.POST, request.COOKIES, files], safe=False)


def cookies(request):
    response = HttpResponse(status=204)
    response.set_cookie("kept", "a b", max_age=60, httponly=True, samesite="Strict")
    response.delete_cookie("taste")
    request.session["seen"] = True
    return response


def fail(request, how):
    raise ERRORS[how]


async def in_pieces():
    for piece in (b"first=1", b"&second=2"):
        yield piece


urlpatterns = [
    path("echo/", echo),
    path("cookies/", cookies),
    path("fail/<how>/", fail),
    path("file/", lambda request: FileResponse(io.BytesIO(b"ab" * 99_999), filename="é.txt")),
    path("pieces/", lambda request: StreamingHttpResponse(iter(["one", "two"]))),
    *urls.urlpatterns,
]


def requests():
    """Each with the status that it must get."""
    form = {"Content-Type": "application/x-www-form-urlencoded", **CSRF}
    return [
        (200, "GET", "/echo/?q=é&q=%FF", {"headers": CSRF}),
        (200, "HEAD", "/echo/", {}),
        (200, "POST", "/echo/", {"headers": CSRF, "data": {"a": "é"}, "files": {"f": b"text"}}),
        (200, "POST", "/echo/", {"headers": form, "content": in_pieces()}),
        (200, "POST", "/echo/", {"headers": {"Idempotency-Key": "k", **CSRF}}),
        (403, "POST", "/echo/", {}),
        (400, "GET", "/echo/", {"headers": {"Host": "not a host"}}),
        (301, "GET", "/echo", {}),
        (204, "GET", "/cookies/", {"headers": CSRF}),
        (200, "GET", "/file/", {}),
        (200, "GET", "/pieces/", {}),
        (404, "GET", "/fail/missing/", {}),
        (403, "GET", "/fail/forbidden/", {}),
        (400, "GET", "/fail/suspicious/", {}),
        (500, "GET", "/fail/crash/", {}),
        (404, "GET", "/nowhere/", {}),
        (302, "GET", "/c/1/", {}),
    ]


async def served_by(handler, sent_signals):
    seen = []
    for status, method, address, options in requests():
        transport = httpx.ASGITransport(handler)
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            client.headers["Accept-Encoding"] = "identity"  # Django pads gzip at random.
            reply = await client.request(method, address, **options)
        assert reply.status_code == status, address
        assert (sent_signals[0], sent_signals[-1]) == ("request_started", "request_finished")
        headers = [(name, RANDOM.sub("", value)) for name, value in reply.headers.multi_items()]
        seen.append((address, headers, RANDOM.sub("", reply.text), [*sent_signals]))
        sent_signals.clear()
    return seen


@pytest.fixture
def sent_signals():
    names = ("request_started", "got_request_exception", "request_finished")
    watched, sent = {getattr(signals, name): name for name in names}, []

    def note(signal, **_):
        sent.append(watched[signal])

    for signal in watched:
        signal.connect(note)
    yield sent
    for signal in watched:
        signal.disconnect(note)


@pytest.mark.urls(__name__)
@pytest.mark.filterwarnings("ignore:StreamingHttpResponse must consume")
def test_the_handler_gives_the_same_replies_cookies_and_signals(transactional_db, sent_signals):
    ours = PooledHandler()
    with ours.pool:
        replies = asyncio.run(served_by(ours, sent_signals))
    assert replies == asyncio.run(served_by(ASGIHandler(), sent_signals))


QUERIES = [
    function
    for module in (access, loading, steps, storage)
    for function in vars(module).values()
    if inspect.isfunction(function)
    and function.__module__ == module.__name__
    and function.__code__.co_filename.endswith("precompiled.py")
]


def columns(rows):
    fields = [{k: v for k, v in vars(row).items() if k != "_state"} for row in rows]
    return sorted(fields, key=lambda row: (row["id"], row.get("plays") or 0))


@pytest.mark.postgresql
def test_a_precompiled_query_gives_the_same_rows_whatever_ids_it_was_first_given(skirmish):
    _, rehearsed, deleted = (skirmish(system) for system in ("therion", "jorune", "stance"))
    Encounter.objects.filter(pk=rehearsed.encounter.pk).update(rehearsal=True)
    Encounter.objects.filter(pk=deleted.encounter.pk).update(deleted=timezone.now())
    Campaign.objects.filter(pk=deleted.campaign.pk).update(deleted=timezone.now())
    ids = {0, deleted.campaign.pk, deleted.encounter.pk}
    ids.update(*Member.objects.filter(name="Pat").values_list("user_id", "campaign_id"))
    ids.update(Encounter.objects.values_list("pk", flat=True))
    assert QUERIES
    for query in QUERIES:
        parameters = inspect.signature(query).parameters.values()
        switches = [one.name for one in parameters if one.kind == one.KEYWORD_ONLY]
        found = []
        for given in product(ids, repeat=len(parameters) - len(switches)):
            for settings in product((False, True), repeat=len(switches)):
                options = dict(zip(switches, settings, strict=True))
                rows = query(*given, **options)
                assert columns(rows) == columns(query.__wrapped__(*given, **options))
                found += rows
        assert found, query.__name__


@pytest.mark.postgresql
@pytest.mark.django_db
@pytest.mark.parametrize(("seconds_left", "found"), [(60, "Pat"), (-60, None)])
def test_a_session_that_django_stored_is_read_until_it_expires(seconds_left, found):
    stored = db.SessionStore()
    stored["name"] = "Pat"
    stored.set_expiry(seconds_left)
    stored.save()
    ours = SessionStore(stored.session_key)
    assert ours.get("name") == found
    assert ours.session_key == (stored.session_key if found else None)
    assert SessionStore("x" * 32).get("name") is None
