"""Finds the header and the rows in a CSV or XLSX file."""

import csv
import io
import re
import warnings
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import islice
from typing import Any
from zipfile import ZipFile

from characters.campaigns.models import folded
from combat.site.transfer.files import MB, BadFile, too_large

LARGEST_UNPACKED = 20 * MB
MOST_ROWS, MOST_COLUMNS, MOST_WORKSHEETS = 20_000, 100, 20
HEADER_WITHIN = 30
GUIDE, END = "Guide", "end"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
CODE_PAGES = {"cp1252": "Western", "cp1250": "Central European", "cp1251": "Cyrillic"}
SAVE_AS = "Save it as an Excel workbook (.xlsx) or as CSV."
UNCALCULATED = "\0"
"""Stands in for a formula that was saved without its result. No cleaned text holds it."""


@dataclass(frozen=True)
class Table:
    title: str
    """The worksheet's; a CSV file has none."""
    lines: Sequence[Sequence[str]]
    code_page: str = ""
    """Which of `CODE_PAGES` its letters were taken to be in. No file can say, so it is a guess."""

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


def tables_in(data: bytes) -> list[Table]:
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadFile(f"This is an old Excel file, or it has a password. {SAVE_AS}")
    return _workbook(data) if data.startswith(b"PK\x03\x04") else [_csv(data)]


def _csv(data: bytes) -> Table:
    import chardet

    encoding = chardet.detect(
        data,
        max_bytes=len(data) + 1,
        compat_names=False,
        include_encodings=[*UNICODE, *CODE_PAGES],
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise BadFile(f"This is not a spreadsheet. {SAVE_AS}")
    text = data.decode(encoding)

    def headings(delimiter: str) -> int:
        lines = islice(io.StringIO(text, newline=None), HEADER_WITHIN)
        top = Table("", [line[:10_000].split(delimiter) for line in lines])
        return len(top.lines[top.header_row - 1]) if top.header_row else 0

    delimiter = max(",;\t|", key=headings)
    # Without a last line of its own, a quotation that is never closed would swallow rows unseen.
    whole = io.StringIO(f"{text}\n{END}", newline=None)
    reader = csv.reader(whole, delimiter=delimiter, skipinitialspace=True)
    try:
        lines = _lines(reader, MOST_ROWS + 2)
    except csv.Error as error:
        raise BadFile(f"Line {reader.line_num} cannot be read: {error}.") from error
    if lines.pop() != [END]:
        raise BadFile(f"Row {len(lines) + 1} opens a quotation mark that is never closed.")
    return Table("", lines, CODE_PAGES.get(encoding, ""))


def _workbook(data: bytes) -> list[Table]:
    try:
        with ZipFile(io.BytesIO(data)) as parts, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in parts.infolist()) > LARGEST_UNPACKED:
                raise too_large(LARGEST_UNPACKED, "Unpacked, the workbook")
            return list(_worksheets(data))
    except BadFile:
        raise
    except Exception as error:  # openpyxl raises whatever a damaged file leads it into.
        raise BadFile(f"This workbook cannot be read. {SAVE_AS}") from error


def _worksheets(data: bytes) -> Iterator[Table]:
    from openpyxl import load_workbook

    # openpyxl gives a cell's formula or its result, never both.
    @cache
    def book(*, results: bool) -> Any:
        return load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)

    worksheets, room = book(results=False).worksheets, MOST_ROWS
    if len(worksheets) > MOST_WORKSHEETS:
        raise BadFile(f"A workbook can have {MOST_WORKSHEETS} worksheets at most.")
    for worksheet in (each for each in worksheets if each.title != GUIDE):
        lines = _lines((map(_as_typed, row) for row in _rows(worksheet)), room)
        if any(UNCALCULATED in line for line in lines):
            both = zip(lines, _rows(book(results=True)[worksheet.title]), strict=True)
            lines = _lines((map(_as_calculated, line, row) for line, row in both), room)
        room -= len(lines)
        yield Table(worksheet.title, lines)


def _rows(worksheet: Any) -> Any:
    worksheet.reset_dimensions()  # Some programs record a wrong size.
    return worksheet.iter_rows(max_col=MOST_COLUMNS + 1)


def _as_typed(cell: Any) -> object:
    return ... if cell.data_type == "f" else cell.value


def _as_calculated(typed: str, cell: Any) -> object:
    is_missing = typed == UNCALCULATED and cell.value is None and cell.data_type != "str"
    return ... if is_missing else cell.value


def _lines(rows: Iterable[Iterable[object]], room: int) -> list[list[str]]:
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
