"""Opening SQLite files other than the site's own."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

ALIAS = "backup"


def reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True, timeout=20))


def copy_file(source: Path, target: Path) -> None:
    """A copy as of one moment, while others go on writing. It needs no -wal file beside it."""
    with reading(source) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE")


def is_sound(path: Path) -> bool:
    try:
        with reading(path) as database:
            return database.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return False
        raise


@contextmanager
def attached(path: Path) -> Iterator[BaseDatabaseWrapper]:
    """The file as a second database, which this thread can query with `using`."""
    settings = {"ENGINE": "django.db.backends.sqlite3", "NAME": path}
    connections[ALIAS] = ConnectionHandler({"default": {}, ALIAS: settings})[ALIAS]
    try:
        yield connections[ALIAS]
    finally:
        connections[ALIAS].close()
        del connections[ALIAS]
