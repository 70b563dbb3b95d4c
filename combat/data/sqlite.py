"""SQLite files, opened without Django. The settings import this."""

import os
import sqlite3
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

DATABASE = "roundkeeper.sqlite3"
# macOS flushes the drive's own cache only with fullfsync.
DURABLE = "PRAGMA synchronous=FULL; PRAGMA fullfsync=ON"
PATIENCE_SECONDS = 20


def read_only_uri(path: os.PathLike[str]) -> str:
    """Not `as_uri`, which makes a host of a network drive's server. SQLite refuses any host."""
    return f"file:{quote(os.fsencode(path), safe='')}?mode=ro"


def reading(path: Path) -> closing[sqlite3.Connection]:
    uri = read_only_uri(path.resolve())
    return closing(sqlite3.connect(uri, uri=True, timeout=PATIENCE_SECONDS))


def writing(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=PATIENCE_SECONDS))


def is_blank(path: Path) -> bool:
    return not path.exists() or path.stat().st_size == 0


def is_in_use(path: Path) -> bool:
    with closing(sqlite3.connect(path, timeout=0)) as database:
        try:
            database.executescript("PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            return error.sqlite_errorcode == sqlite3.SQLITE_BUSY
    return False


def campaigns_in(path: Path) -> int:
    """None are counted in a file that cannot be read."""
    try:
        with reading(path) as database:
            return int(database.execute("SELECT count(*) FROM campaigns_campaign").fetchone()[0])
    except sqlite3.DatabaseError:
        return 0
