"""JSON in the database is wrapped in a stamp that says which format it is in."""

from msgspec import Raw, Struct
from msgspec.json import decode, encode

from combat.formats.upgrades import FORMAT, Part, upgraded


class NewerRelease(Exception):
    def __init__(self, sign: str) -> None:
        super().__init__(
            f"This data is from a newer release of Roundkeeper ({sign}). "
            "Nothing has been changed. Upgrade Roundkeeper to open it."
        )


class Stamp(Struct):
    """Format 1 was not wrapped, so it has no `content`."""

    format: int = 1
    content: Raw = Raw()


def stamped(text: bytes) -> bytes:
    return encode(Stamp(FORMAT, Raw(text)))


def unstamped(part: Part, stored: bytes) -> bytes:
    """In the present format."""
    stamp = checked_stamp(stored)
    return upgraded(part, bytes(stamp.content) or stored, stamp.format)


def checked_stamp(stored: bytes) -> Stamp:
    stamp = Stamp() if stored.startswith(b"[") else decode(stored, type=Stamp)
    if stamp.format > FORMAT:
        raise NewerRelease(f"a fight in format {stamp.format}")
    return stamp
