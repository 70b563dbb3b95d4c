"""Putting a backup in the place of the site's data, while the site runs or not."""

import sqlite3
import zlib
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from django.core.management import CommandError, call_command
from django.db import connection, transaction

from combat.encounters.live import relay
from combat.encounters.models import Step
from combat.site import releases
from combat.site.backups import taking
from combat.site.backups.files import attached, copy_file, is_sound, reading
from combat.site.backups.rows import copy_rows, stop_writers


def restore(backup: Path) -> Path | None:
    """Returns where the old data is kept, if there was any."""
    if not backup.is_file():
        raise CommandError(f"There is no file {backup}.")
    with TemporaryDirectory(prefix=taking.UNFINISHED, dir=taking.folder()) as scratch:
        staged = Path(scratch, "backup")
        _stage(backup, staged)
        kept = taking.new_path("before-restore")
        (_into_sqlite if connection.vendor == "sqlite" else _into_postgresql)(staged, kept)
    return kept if kept.exists() else None


def _stage(backup: Path, staged: Path) -> None:
    """A checked copy, migrated to this release. The backup itself is never written to."""
    damaged = CommandError(f"{backup} is damaged, or is not a Roundkeeper backup.")
    if not is_sound(backup):
        raise damaged
    copy_file(backup, staged)
    with attached(staged) as copy:
        if not releases.is_ours(copy):
            raise CommandError(f"{backup} is not a Roundkeeper backup.")
        releases.check_migrations(copy)
        releases.bring_up_to_date(copy)
        try:
            releases.check_steps(Step.objects.using(copy.alias))
        except (zlib.error, ValueError) as error:
            raise damaged from error


def _into_sqlite(staged: Path, kept: Path) -> None:
    live = Path(connection.settings_dict["NAME"])
    if live.exists() and not is_sound(live):
        _set_aside(live, kept)
    had_data = live.exists()

    def keep_old_data(status: int, _remaining: int, _total: int) -> None:
        # From the first page on the write lock is ours, so no tap falls between the two copies.
        if had_data and status == sqlite3.SQLITE_OK and not kept.exists():
            taking.take(kept)

    with reading(staged) as source, closing(sqlite3.connect(live, timeout=20)) as target:
        source.backup(target, pages=1, progress=keep_old_data)


def _set_aside(damaged: Path, kept: Path) -> None:
    # A server that had the file open would go on writing to it under its new name.
    if _is_in_use(damaged):
        raise CommandError("The present database is damaged. Stop Roundkeeper, then restore.")
    for suffix in ("", "-wal"):
        if (part := Path(f"{damaged}{suffix}")).exists():
            part.rename(f"{kept}{suffix}")


def _is_in_use(path: Path) -> bool:
    with closing(sqlite3.connect(path, timeout=0)) as database:
        try:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def _into_postgresql(staged: Path, kept: Path) -> None:
    had_data = releases.is_ours(connection)
    call_command("migrate", interactive=False, verbosity=0)
    with transaction.atomic():
        stop_writers(connection)
        if had_data:
            taking.take(kept)
        with attached(staged) as source:
            copy_rows(source, connection)
        relay.send(relay.News.RESTORED)
