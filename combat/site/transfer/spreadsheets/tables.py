"""A spreadsheet as rows of clean text, whichever kind of file it came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from characters.campaigns.models import folded
from combat.site.transfer.files import MB, BadFile

LARGEST_UNPACKED = 20 * MB
MOST_ROWS, MOST_COLUMNS = 20_000, 100
HEADER_WITHIN = 30
GUIDE = "Guide"
SAVE_AS = "Save it as an Excel workbook (.xlsx) or as CSV."
UNCALCULATED = "\0"
"""Stands in for a formula that was saved without its result. No cleaned text holds it."""


@dataclass(frozen=True)
class Table:
    title: str
    """The worksheet's; a CSV file has none."""
    lines: Sequence[Sequence[str]]
    code_page: str = ""
    """The encoding of Windows that it was taken to be in. No file can say, so it is a guess."""

    @property
    def header_row(self) -> int:
        """The number of the first row with a Name cell, or 0."""
        top = enumerate(self.lines[:HEADER_WITHIN], 1)
        return next((number for number, line in top if "name" in map(plain, line)), 0)


def plain(words: str) -> str:
    """A heading or a choice as it is compared: without case, spaces or punctuation."""
    return re.sub(r"[\W_]", "", folded(words))


def cleaned(text: str) -> str:
    """Without stray spaces, and without the control characters that no workbook can hold."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\ufeff\ufffe\uffff]", "", text).replace("\xa0", " ").strip()


def lines_of(rows: Iterable[Iterable[object]], room: int) -> list[list[str]]:
    lines: list[list[str]] = []
    for row in rows:
        line = ["" if value is None else _text(value) for value in row]
        while line and not line[-1]:
            line.pop()
        lines.append(line)
        if len(lines) > room:
            raise BadFile(f"A file can have {MOST_ROWS:,} rows at most, counting empty ones.")
        if len(line) > MOST_COLUMNS:
            raise BadFile(f"A file can have {MOST_COLUMNS} columns at most.")
    return lines


def _text(value: object) -> str:
    if value is ...:
        return UNCALCULATED
    return cleaned(str(int(value) if isinstance(value, float) and value.is_integer() else value))
