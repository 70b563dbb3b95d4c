"""A backup's checksum. It is in two fields that SQLite's header leaves to applications.

Backups of release 0.2.0 have both empty. No one changed byte can make a sealed file look so.
"""

import zlib
from pathlib import Path

HEADER_SIZE = 100
JOURNAL, USER_VERSION, APPLICATION_ID = slice(18, 20), slice(60, 64), slice(68, 72)
WAL, EMPTY, OURS = b"\2\2", bytes(4), b"RKbk"
UNSEAL = "PRAGMA user_version=0; PRAGMA application_id=0"


def seal(path: Path) -> None:
    header = _sealed_header(path)
    with path.open("r+b") as file:
        file.write(header)


def is_broken(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(HEADER_SIZE)
    if header[JOURNAL] == WAL:  # A site has run on it since, so it is no longer the backup.
        return False
    is_sealed = (header[USER_VERSION], header[APPLICATION_ID]) != (EMPTY, EMPTY)
    return is_sealed and header != _sealed_header(path)


def _sealed_header(path: Path) -> bytes:
    with path.open("rb") as file:
        header = bytearray(file.read(HEADER_SIZE))
        header[USER_VERSION], header[APPLICATION_ID] = EMPTY, OURS
        checksum = zlib.crc32(header)
        while block := file.read(2**20):
            checksum = zlib.crc32(block, checksum)
    header[USER_VERSION] = checksum.to_bytes(4)
    return bytes(header)
