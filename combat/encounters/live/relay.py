"""Carries news between the processes that share a database.

PostgreSQL has LISTEN and NOTIFY. SQLite has one server, whose only news from outside is what
a command has done: a restore, or a new password.
"""

import logging
import secrets
import time
from collections.abc import Callable
from contextlib import suppress
from enum import StrEnum
from threading import Event, Thread
from typing import Any

import django.db
from django.db import connection

from characters.campaigns.models import User

CHANNEL = "roundkeeper"
PAUSE_SECONDS = 0.5
# A link that dies without a word would otherwise look like a quiet evening.
_KEEPALIVE = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
_THIS_PROCESS = secrets.token_hex(8)

logger = logging.getLogger(__name__)


class News(StrEnum):
    STEP = "step"
    SEATS = "seats"
    RESTORED = "restored"
    PASSWORDS = "passwords"
    """Never sent: an account has a new password, or is new itself."""
    MISSED = "missed"
    """Never sent: this process was cut off, and cannot know what happened meanwhile."""


Hear = Callable[[News, list[int]], None]


def send(news: News, *ids: int) -> None:
    """The other processes hear it when the present transaction commits, and only if it does."""
    if connection.vendor == "postgresql":
        payload = " ".join([_THIS_PROCESS, news, *map(str, ids)])
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])


def start(hear: Hear) -> None:
    """Calls `hear` from a thread of its own. Returns once nothing more can be missed."""
    ready = Event()
    follow = _follow_postgresql if connection.vendor == "postgresql" else _follow_sqlite
    Thread(target=follow, args=[hear, ready], name="relay", daemon=True).start()
    ready.wait()


def _follow_postgresql(hear: Hear, ready: Event) -> None:
    import psycopg  # It costs memory that a site on SQLite need not spend.

    parameters: dict[str, Any] = _KEEPALIVE | connection.get_connection_params()
    while True:
        with (
            suppress(psycopg.Error, django.db.OperationalError),
            psycopg.connect(autocommit=True, **parameters) as listening,
        ):
            listening.execute(f"LISTEN {CHANNEL}")
            connection.pool.check()  # type: ignore[attr-defined]  # Its connections died too.
            hear(News.MISSED, [])
            ready.set()
            for notice in listening.notifies():
                _pass_on(notice.payload, hear)
        ready.set()
        time.sleep(PAUSE_SECONDS)


def _pass_on(payload: str, hear: Hear) -> None:
    try:
        sender, news, *ids = payload.split()
        if sender != _THIS_PROCESS:
            hear(News(news), [int(each) for each in ids])
    except django.db.OperationalError:
        raise  # Starting again tells everyone that they have missed something.
    except Exception:
        logger.exception("Could not pass on %r", payload)
    finally:
        connection.close()  # Back to the pool.


def _follow_sqlite(hear: Hear, ready: Event) -> None:
    queries = {
        # SQLite's backup API, which a restore uses, moves the schema's version on.
        News.RESTORED: ("PRAGMA schema_version", ()),
        News.PASSWORDS: User.objects.accounts().values("password").query.sql_with_params(),
    }
    seen: dict[News, list[Any]] = {}
    while True:
        for news, query in queries.items():
            with suppress(django.db.Error), connection.cursor() as cursor:
                cursor.execute(*query)
                found = cursor.fetchall()
                if seen.get(news, found) != found:
                    hear(news, [])
                seen[news] = found
        ready.set()
        time.sleep(PAUSE_SECONDS)
