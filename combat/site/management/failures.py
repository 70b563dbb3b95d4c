import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.core.management import CommandError
from django.db import DatabaseError, connection

from combat.backups.losses import check_not_lost
from combat.formats.stamps import NewerRelease


@contextmanager
def plainly(task: str) -> Iterator[None]:
    """A sentence in place of a traceback, for what is no fault of the program."""
    try:
        yield
    except (DatabaseError, sqlite3.DatabaseError, OSError, NewerRelease) as error:
        raise CommandError(f"Cannot {task}: {error}") from error


def check_new(target: Path) -> None:
    if target.exists():
        raise CommandError(f"{target} already exists. Name a new file.")
    if not target.parent.is_dir():
        raise CommandError(f"There is no folder {target.parent}.")


def check_database() -> None:
    check_connection()
    with plainly("use the database"):
        check_not_lost()


def check_connection() -> None:
    """The pool says only that it has timed out. A connection of our own is told why."""
    if connection.vendor == "postgresql":
        with plainly("reach the database"), connection.wrap_database_errors:
            connection.Database.connect(**connection.get_connection_params()).close()  # type: ignore[attr-defined]
