"""Tells what a file is from its first bytes, so that a wrong one can be named."""

import re
from enum import StrEnum


class Look(StrEnum):
    ZIP = "a workbook or a zip file"
    OLD_EXCEL = "an old Excel file, or one with a password"
    BACKUP = "a backup, which is for “roundkeeper restore”"
    PDF = "a PDF"
    PICTURE = "a picture"
    WEB_PAGE = "a web page"
    RICH_TEXT = "a word processor’s document"
    JSON = "a JSON file, such as a campaign or a character"


OPENINGS = {
    Look.ZIP: rb"PK\x03\x04",
    Look.OLD_EXCEL: rb"\xd0\xcf\x11\xe0",
    Look.BACKUP: rb"SQLite format 3\0",
    Look.PDF: rb"%PDF-",
    Look.PICTURE: rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|....ftyp(?:heic|avif)",
    Look.WEB_PAGE: rb"(?i:\s*<(?:!doctype|html|\?xml))",
    Look.RICH_TEXT: rb"\{\\rtf",
    Look.JSON: rb'\s*(?:\[\s*)?\{\s*"',
}


def look_of(data: bytes) -> Look | None:
    start = data[:200].removeprefix(b"\xef\xbb\xbf")
    return next(
        (look for look, opening in OPENINGS.items() if re.match(opening, start, re.DOTALL)), None
    )
