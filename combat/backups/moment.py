from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

# Not `atomic`, which on SQLite would keep out every tap until the block ends.
BEGIN = {"sqlite": "BEGIN DEFERRED", "postgresql": "BEGIN ISOLATION LEVEL REPEATABLE READ"}


@contextmanager
def at_one_moment() -> Iterator[None]:
    """Reads within it see the data as of one moment, while others go on writing."""
    if connection.in_atomic_block:  # As in a restore, which has stopped all writers.
        yield
        return
    with connection.cursor() as cursor:
        cursor.execute(BEGIN[connection.vendor])
        try:
            yield
        finally:
            cursor.execute("ROLLBACK")
