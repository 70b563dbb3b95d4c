"""Copies a SQLite file, and finds what damage can be found without a checksum."""

import json
import sqlite3
import zlib
from datetime import datetime
from pathlib import Path

from combat.backups.seal import UNSEAL
from combat.data.sqlite import reading, writing

# What a damaged table, or a damaged description of one, gives. A full disk gives another.
SIGNS_OF_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
COLUMNS = """
    SELECT tables.name, columns.name, lower(columns.type)
    FROM sqlite_master AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table'
"""


class DamagedFile(sqlite3.DatabaseError):
    def __init__(self) -> None:
        super().__init__("the database is damaged. Restore an earlier backup.")


def copy_checked(source: Path, target: Path) -> None:
    """A copy as of one moment, while others go on writing. It needs no -wal file beside it."""
    try:
        with reading(source) as original, writing(target) as copy:
            original.backup(copy)
            copy.executescript(f"PRAGMA journal_mode=DELETE; {UNSEAL}")
            [(page_size,)] = copy.execute("PRAGMA page_size")
            # SQLite reads the missing end of a page as noughts, and says nothing.
            if source.stat().st_size % page_size:
                raise DamagedFile
            _check(copy)
    except sqlite3.DatabaseError as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF in SIGNS_OF_DAMAGE:
            raise DamagedFile from error
        raise
    except (zlib.error, ValueError, TypeError) as error:
        raise DamagedFile from error


def _check(copy: sqlite3.Connection) -> None:
    """On the copy, since a read-only connection skips constraints, such as that JSON is valid."""
    copy.text_factory = bytes.decode
    if copy.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamagedFile
    if copy.execute("PRAGMA foreign_key_check").fetchone():
        raise DamagedFile
    # Not through the models, since the file may be from before a migration.
    for table, column, declared in copy.execute(COLUMNS).fetchall():
        query = f"SELECT [{column}] FROM [{table}] WHERE [{column}] IS NOT NULL"  # noqa: S608
        for (value,) in copy.execute(query):
            if declared == "datetime":
                datetime.fromisoformat(value)
            elif (table, declared) == ("encounters_step", "blob"):
                zlib.decompress(value)  # It has a checksum of its own.
            elif (table, column) == ("encounters_storedsheet", "json"):
                json.loads(value)
