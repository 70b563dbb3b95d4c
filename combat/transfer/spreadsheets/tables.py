"""A spreadsheet as rows of clean text, whichever kind of file it came from."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from characters.campaigns.models import folded
from combat.transfer.files import MB, BadFile

LARGEST_UNPACKED = 20 * MB
MOST_ROWS, MOST_COLUMNS = 20_000, 100
HEADER_WITHIN = 30
GUIDE = "Guide"
SAVE_AS = "Save it as an Excel workbook (.xlsx) or as CSV."
UNCALCULATED = "\0"
"""Stands in for a formula that was saved without its result. No cleaned text holds it."""
NOTHING = re.compile(r"[-\u2010-\u2015−]*|n/a|n\.a\.", re.IGNORECASE)
# Markdown, as a chat gives it: what encloses a block, and what underlines a table's header.
FENCE, RULE = re.compile(r"(```+|~~~+) ?\w*"), re.compile(r"[-:|]*--[-:|]*")


@dataclass(frozen=True)
class Grid:
    title: str
    """The worksheet's; a CSV file has none."""
    lines: Sequence[Sequence[str]]
    code_page: str = ""
    """The encoding of Windows that it was taken to be in. No file can say, so it is a guess."""

    @cached_property
    def width(self) -> int:
        return max(map(len, self.lines), default=0)

    @cached_property
    def row_with_name(self) -> int:
        """The number of the first row with a Name cell, or 0."""
        top = enumerate(self.lines[:HEADER_WITHIN], 1)
        return next((number for number, line in top if "name" in map(plain, line)), 0)

    def line(self, number: int) -> Sequence[str]:
        """Counted from 1. One that is not there is empty."""
        return self.lines[number - 1] if 0 < number <= len(self.lines) else []

    def place(self, number: int) -> str:
        return f"{self.title}, row {number}" if self.title else f"Row {number}"

    def closing_fence(self, header_row: int) -> int:
        """The number of the row that ends a Markdown block, or 0."""
        start = header_row or 1  # With no headings, a first fence opens the block.
        below = enumerate(self.lines[start:], start + 1)
        return next((number for number, line in below if FENCE.fullmatch("".join(line))), 0)


def plain(words: str) -> str:
    """A heading as it is compared: without case, spaces or punctuation. Never for a value."""
    return re.sub(r"[\W_]", "", folded(words))


def loose(words: str) -> str:
    """A value as it is compared: without case, or the marks that only join or end words."""
    joined = re.sub(r"(?<=[^\W\d_])(?:[-_\s,'’]+(?=[^\W\d_])|\.$)", "", words.strip())
    return folded(joined)


def is_nothing(text: str) -> bool:
    """Whether a cell is empty, or has what people write in place of that."""
    return bool(NOTHING.fullmatch(text))


def filled_in(line: Sequence[str]) -> int:
    return len([text for text in line if text])


def is_markup(line: Sequence[str]) -> bool:
    return any(shape.fullmatch("".join(line)) for shape in (FENCE, RULE))


def cleaned(text: str) -> str:
    """With no control character that a workbook cannot hold. What one parted stays apart."""
    text = re.sub(r"[\ufeff\ufffe\uffff]|\x1b\[[\d;]*m", "", text)  # And a terminal's colours.
    text = re.sub(r"\r\n|[\r\v\f]", "\n", text)
    return re.sub(r"[\x00-\x08\x0e-\x1f\xa0]", " ", text).strip().strip("\u200b").strip()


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
