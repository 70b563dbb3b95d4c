"""Putting a backup in the place of the site's data, while the site runs or not."""

import sqlite3
from pathlib import Path

from django.core.management import CommandError, call_command
from django.db import connection, transaction

from combat.backups import releases, seal, taking
from combat.backups.attaching import attached
from combat.backups.copying import DamagedFile, copy_checked
from combat.backups.rows import copy_rows, stop_writers
from combat.data.sqlite import DURABLE, is_blank, is_in_use, writing
from combat.data.whole_files import scratch_file
from combat.encounters.live import relay
from combat.encounters.models import Step

TABLES = "SELECT name FROM {}.sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite_%'"
DEFINITIONS = (
    "SELECT sql FROM staged.sqlite_master WHERE name NOT LIKE 'sqlite_%' ORDER BY type = 'index'"
)


def restore(backup: Path) -> Path | None:
    """Returns where the old data is kept, if there was any."""
    if not backup.is_file():
        raise CommandError(f"There is no file {backup}.")
    with scratch_file(taking.folder()) as staged:
        try:
            _stage(backup, staged)
        except DamagedFile as error:
            cause = f"{backup} is damaged, or is not a Roundkeeper backup."
            raise CommandError(f"{cause} Nothing has been changed.") from error
        kept = taking.new_path("before-restore")
        (_into_sqlite if connection.vendor == "sqlite" else _into_postgresql)(staged, kept)
    return kept if kept.exists() else None


def _stage(backup: Path, staged: Path) -> None:
    """A checked copy, migrated to this release. The backup itself is never written to."""
    if seal.is_broken(backup):
        raise DamagedFile
    copy_checked(backup, staged)
    with attached(staged) as copy:
        if not releases.is_ours(copy):
            raise CommandError(f"{backup} is not a Roundkeeper backup.")
        releases.check_migrations(copy)
        # First, since a migration would fill a missing column with its name.
        if not releases.has_every_column(copy):
            raise DamagedFile
        releases.bring_up_to_date(copy)
        releases.check_steps(Step.objects.using(copy.alias))


def _into_sqlite(staged: Path, kept: Path) -> None:
    live = Path(connection.settings_dict["NAME"])
    if not is_blank(live) and _is_damaged(live):
        _set_aside(live, kept)
    had_data = not is_blank(live)
    with writing(live) as target:
        # Without WAL, our own lock would keep us from reading the old data.
        target.executescript(f"PRAGMA journal_mode=WAL; PRAGMA secure_delete=ON; {DURABLE}")
        target.execute("ATTACH ? AS staged", [str(staged)])
        target.execute("BEGIN IMMEDIATE")  # So that no tap falls between the two copies.
        if had_data:
            taking.take(kept)
        _replace_tables(target)
        target.commit()


def _replace_tables(database: sqlite3.Connection) -> None:
    """With those of `staged`, whatever release the old ones are from."""
    for (table,) in database.execute(TABLES.format("main")).fetchall():
        database.execute(f"DROP TABLE main.[{table}]")
    for (definition,) in database.execute(DEFINITIONS).fetchall():
        database.execute(definition)
    for (table,) in [*database.execute(TABLES.format("staged")), ("sqlite_sequence",)]:
        database.execute(f"DELETE FROM main.[{table}]")  # noqa: S608
        database.execute(f"INSERT INTO main.[{table}] SELECT * FROM staged.[{table}]")  # noqa: S608


def _is_damaged(live: Path) -> bool:
    with scratch_file(taking.folder()) as trial:
        try:
            copy_checked(live, trial)
        except DamagedFile:
            return True
    return False


def _set_aside(damaged: Path, kept: Path) -> None:
    # A server that had the file open would go on writing to it under its new name.
    if is_in_use(damaged):
        raise CommandError("The present database is damaged. Stop Roundkeeper, then restore.")
    for suffix in ("", "-wal"):
        if (part := Path(f"{damaged}{suffix}")).exists():
            part.rename(f"{kept}{suffix}")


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
