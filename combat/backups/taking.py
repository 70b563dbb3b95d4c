"""Taking a backup, when asked and by itself."""

import logging
import shutil
import sqlite3
import time
from datetime import timedelta
from pathlib import Path
from threading import Thread

from django.conf import settings
from django.db import DatabaseError, connection
from django.utils import timezone

from combat.backups import releases
from combat.backups.attaching import attached
from combat.backups.copying import copy_checked
from combat.backups.moment import at_one_moment
from combat.backups.rows import copy_rows
from combat.backups.seal import seal
from combat.data.folder import BACKUPS
from combat.data.sqlite import campaigns_in
from combat.data.whole_files import UNFINISHED, draft_of

DAILY = "daily"
BEFORE_MIGRATION = "before-migration"
KEPT = {DAILY: 14, BEFORE_MIGRATION: 5}
DAY = timedelta(days=1)
LOOK_EVERY = timedelta(minutes=10)

logger = logging.getLogger(__name__)


def folder() -> Path:
    backups = Path(settings.DATA_FOLDER, BACKUPS)
    backups.mkdir(mode=0o700, exist_ok=True)
    return backups


def new_path(kind: str) -> Path:
    stamp = timezone.now().strftime("%Y-%m-%d-%H%M%S-%f")[:-3]
    return folder() / f"{kind}-{stamp}.sqlite3"


def take(target: Path) -> None:
    """The file appears whole, or not at all."""
    with draft_of(target) as draft:
        if connection.vendor == "sqlite":
            copy_checked(Path(connection.settings_dict["NAME"]), draft)
        else:
            _copy_postgresql(draft)
        seal(draft)


def _copy_postgresql(draft: Path) -> None:
    with attached(draft) as copy:
        releases.bring_level(copy, connection)
        with at_one_moment():
            copy_rows(connection, copy)


def take_and_prune(kind: str) -> Path:
    target = new_path(kind)
    take(target)
    # Counted apart, so that backups of an empty site never push out those with campaigns.
    every = _of_kind(kind)
    empty = [path for path in every if not campaigns_in(path)]
    good = [path for path in every if path not in empty]
    for old in [*empty[: -KEPT[kind]], *good[: -KEPT[kind]]]:
        old.unlink()
    for scratch in folder().glob(f"{UNFINISHED}*"):  # Left by a process that was killed.
        if _age(scratch) > DAY:
            shutil.rmtree(scratch)
    return target


def take_daily_if_due() -> None:
    if not any(abs(_age(path)) < DAY for path in _of_kind(DAILY)):
        take_and_prune(DAILY)


def start_daily(*, at_once: bool) -> None:
    def keep_on() -> None:
        time.sleep(0 if at_once else LOOK_EVERY.total_seconds())
        while True:
            try:
                take_daily_if_due()
            except (OSError, sqlite3.Error, DatabaseError) as error:
                logger.error("The daily backup failed, and will be tried again: %s", error)
            connection.close()
            time.sleep(LOOK_EVERY.total_seconds())

    Thread(target=keep_on, name="backups", daemon=True).start()


def _age(path: Path) -> timedelta:
    return timedelta(seconds=time.time() - path.stat().st_mtime)


def _of_kind(kind: str) -> list[Path]:
    """The oldest first."""
    return sorted(folder().glob(f"{kind}-????-??-??-??????-???.sqlite3"))
