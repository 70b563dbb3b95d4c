"""A database that has gone from beside its backups is lost, and must not pass for a new site."""

from pathlib import Path

from django.conf import settings
from django.core.management import CommandError
from django.db import DatabaseError, OperationalError, connection

from combat.backups import releases
from combat.data.folder import BACKUPS
from combat.data.sqlite import campaigns_in, is_blank

MOST_NAMED = 10


def check_not_lost() -> None:
    folder = Path(settings.DATA_FOLDER, BACKUPS)
    backups = sorted(folder.glob("*.sqlite3"), key=lambda path: -path.stat().st_mtime)
    if connection.vendor != "sqlite" or not backups:
        return
    live = Path(connection.settings_dict["NAME"])
    try:
        # Connecting would make the file.
        if not is_blank(live) and releases.is_ours(connection):
            return
    except OperationalError:
        raise
    except DatabaseError as error:
        raise CommandError(f"{live} is damaged, {_offer(backups)}") from error
    raise CommandError(
        f"{live} is missing or empty, {_offer(backups)}\n"
        f"To start anew: move {folder} somewhere else, then run “roundkeeper serve”."
    )


def _offer(backups: list[Path]) -> str:
    counts = {path: campaigns_in(path) for path in backups}
    likeliest = sorted(backups, key=lambda path: counts[path] == 0)[:MOST_NAMED]
    lines = [
        f"but there are backups in {backups[0].parent}:",
        *(f"  {path.name}  (campaigns: {counts[path]})" for path in likeliest),
        f'To go back to one: roundkeeper restore "{likeliest[0]}"',
    ]
    return "\n".join(lines)
