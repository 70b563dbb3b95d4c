"""Limits on the rate of requests, and the words for trouble with the database."""

import errno
import sqlite3
from contextlib import closing
from unittest.mock import MagicMock

import pytest
from django.db import DataError, OperationalError
from django.db.utils import DatabaseErrorWrapper
from django.test import Client

from characters.campaigns import tokens
from combat.site import errors, guards
from combat.site.guards import Allowance

psycopg = pytest.importorskip("psycopg", exc_type=ImportError)


@pytest.fixture
def clock(monkeypatch):
    class Clock:
        now = 0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(guards, "time", clock := Clock())
    return clock


def test_an_allowance_comes_back_steadily_and_never_piles_up():
    allowance = Allowance(60)
    for now, allowed in [(0, 60), (0.5, 0), (10, 10), (3600, 60)]:
        assert sum(allowance.spend("Pat", now) for _ in range(100)) == allowed


def test_an_allowance_forgets_whoever_has_been_quiet_longest(monkeypatch):
    monkeypatch.setattr(guards, "REMEMBERED", 2)
    allowance = Allowance(1)
    assert [allowance.spend(key, 0) for key in "abacab"] == [True, True, False, True, False, True]


def test_each_member_has_an_allowance_of_their_own(settings, clock, client, gm, player):
    settings.REQUESTS_A_MINUTE = 3
    for member in [player, gm]:
        client.force_login(member.user)
        assert [client.get("/?all").status_code for _ in range(4)] == [200, 200, 200, 429]
    words = "The limit is 3 requests a minute"
    assert words in client.get("/").text
    assert words in client.get("/api/").json()["detail"]
    toast = client.post("/sample/", {"system": "therion"}, headers={"HX-Request": "true"})
    assert (toast.text.startswith('<hx-partial id="toasts"'), words in toast.text) == (True, True)
    assert gm.user.seats.count() == 1
    clock.now += 20
    assert client.get("/").status_code == 200


def test_a_token_counts_as_its_owner_and_a_false_one_as_its_address(settings, clock, client, gm):
    settings.REQUESTS_A_MINUTE = 2

    def statuses(secrets):
        bearers = [{"Authorization": f"Bearer {secret}"} for secret in secrets]
        return [client.get("/api/campaigns", headers=bearer).status_code for bearer in bearers]

    assert statuses("abc") == [401, 401, 429]
    assert statuses([tokens.issue(gm.user, name) for name in "abc"]) == [200, 200, 429]


def test_joining_is_throttled_for_each_address(settings, clock, campaign):
    settings.JOINS_A_MINUTE = 2
    link, phone = f"/join/{campaign.invitations.create().token}/", Client()
    assert [phone.get(path).status_code for path in ["/join/a/", "/welcome/b/"]] == [404, 404]
    assert phone.post(link, {"name": "Pat"}).status_code == 429
    assert not campaign.members.exists()
    assert phone.post(link, {"name": "Pat"}, REMOTE_ADDR="127.0.0.2").status_code == 302


def sqlite_error(script):
    """As Django would raise it."""
    with closing(sqlite3.connect(":memory:")) as database:
        with pytest.raises(sqlite3.OperationalError) as caught:
            database.executescript(script)
        return wrapped(caught.value)


def wrapped(cause):
    error = OperationalError(*cause.args)
    error.__cause__ = cause
    return error


def test_trouble_outside_the_program_gets_words_and_a_fault_within_it_does_not(rf):
    request = rf.post("/api/anything")
    for error, words in [
        (sqlite_error("PRAGMA max_page_count=1; CREATE TABLE t (a)"), b"disk is full"),
        (wrapped(psycopg.errors.DiskFull()), b"disk is full"),
        (OSError(errno.ENOSPC, "No space left"), b"disk is full"),
        (wrapped(psycopg.errors.AdminShutdown()), b"database is not answering"),
    ]:
        reply = errors.explain(request, error)
        assert (reply.status_code, reply["Content-Type"]) == (503, "application/json")
        assert words in reply.content
    assert errors.explain(request, sqlite_error("SELECT * FROM nothing_at_all")) is None
    assert errors.explain(request, KeyError("oops")) is None


def test_an_id_too_large_for_any_database_is_not_found(gm_client):
    assert gm_client.get(f"/c/{2**63}/").status_code == 404


@pytest.mark.parametrize("name", ["a\0b", "a" * 81])
def test_what_postgresql_will_not_store_is_a_bad_request(rf, postgres_url, name):
    with (
        psycopg.connect(postgres_url) as database,
        pytest.raises(DataError) as caught,
        DatabaseErrorWrapper(MagicMock(Database=psycopg)),
    ):
        database.execute("CREATE TABLE t (name varchar(80))").execute(
            "INSERT INTO t VALUES (%s)", [name]
        )
    assert errors.explain(rf.post("/api/anything"), caught.value).status_code == 400
