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
from django.conf import settings
from django.db import connection

CHANNEL = "roundkeeper"
PAUSE_SECONDS = 0.5
# A link that dies without a word would otherwise look like a quiet evening.
_KEEPALIVE = {"keepalives_idle": 10, "keepalives_interval": 5, "keepalives_count": 3}
_THIS_PROCESS = secrets.token_hex(8)
_LAPSE_FILE = settings.DATA_FOLDER / "credentials-changed"

logger = logging.getLogger(__name__)


class News(StrEnum):
    STEP = "step"
    SEATS = "seats"
    RESTORED = "restored"
    PASSWORDS = "passwords"
    """Never sent: on SQLite, a password, session or token has ended in some campaign."""
    MISSED = "missed"
    """Never sent: this process was cut off, and cannot know what happened meanwhile."""


Hear = Callable[[News, list[int]], None]


def send(news: News, *ids: int) -> None:
    """The other processes hear it when the present transaction commits, and only if it does."""
    if connection.vendor == "postgresql":
        payload = " ".join([_THIS_PROCESS, news, *map(str, ids)])
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_notify(%s, %s)", [CHANNEL, payload])


def mark_lapse(**_signal: object) -> None:
    """On SQLite a command tells the server through the date of an empty file."""
    if connection.vendor == "sqlite":
        _LAPSE_FILE.touch()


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
    marks = {News.RESTORED: _schema_version, News.PASSWORDS: _last_lapse}
    seen: dict[News, int] = {}
    while True:
        for news, read_mark in marks.items():
            with suppress(django.db.Error, OSError):
                mark = read_mark()
                if seen.get(news, mark) != mark:
                    hear(news, [])
                seen[news] = mark
        ready.set()
        time.sleep(PAUSE_SECONDS)


def _schema_version() -> int:
    """A restore makes every table anew, which moves it on."""
    with connection.cursor() as cursor:
        cursor.execute("PRAGMA schema_version")
        return int(cursor.fetchone()[0])


def _last_lapse() -> int:
    return _LAPSE_FILE.stat().st_mtime_ns if _LAPSE_FILE.exists() else 0
