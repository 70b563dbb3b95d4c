from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.utils import ConnectionHandler

ALIAS = "backup"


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
