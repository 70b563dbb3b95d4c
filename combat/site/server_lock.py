"""One server has a SQLite data folder to itself, and leaves the database there in one file."""

import atexit
import logging
import sqlite3
from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout

from combat.data.sqlite import DURABLE, is_blank, writing
from combat.site.management.failures import plainly

logger = logging.getLogger(__name__)


def occupy_data_folder() -> None:
    """Until this process ends. The system frees the lock even if it is killed."""
    if connection.vendor != "sqlite":
        return
    lock = FileLock(Path(settings.DATA_FOLDER, "serve.lock"))
    with plainly("use the data folder"):
        try:
            lock.acquire(blocking=False)
        except Timeout:
            raise CommandError(
                f"Another Roundkeeper is already running on the data in {settings.DATA_FOLDER}. "
                "Use that one, or stop it first."
            ) from None
    # At exit, since a request's thread can outlast the server, and still write.
    atexit.register(_leave, lock)


def _leave(lock: BaseFileLock) -> None:
    live = Path(connection.settings_dict["NAME"])
    try:
        if not (is_blank(live) or is_blank(Path(f"{live}-wal"))):
            _empty_the_wal(live)
    except sqlite3.Error as error:
        logger.error("%s is whole only with the -wal file beside it: %s.", live, error)
    lock.release()


def _empty_the_wal(live: Path) -> None:
    """SQLite would when the last connection closed, but each of the server's threads keeps one."""
    with writing(live) as database:
        database.executescript(DURABLE)
        is_blocked, *_ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_blocked:
        raise sqlite3.OperationalError("another program is using it")
