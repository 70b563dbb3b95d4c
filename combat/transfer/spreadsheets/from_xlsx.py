"""Reads the worksheets of an Excel workbook."""

import io
import warnings
from collections.abc import Iterator
from functools import cache
from typing import Any
from zipfile import ZipFile

from combat.transfer.files import BadFile, too_large
from combat.transfer.spreadsheets.tables import (
    GUIDE,
    LARGEST_UNPACKED,
    MOST_COLUMNS,
    MOST_ROWS,
    SAVE_AS,
    UNCALCULATED,
    Grid,
    lines_of,
)

MOST_WORKSHEETS = 20


def tables_in_xlsx(data: bytes) -> list[Grid]:
    try:
        with ZipFile(io.BytesIO(data)) as parts, warnings.catch_warnings(action="ignore"):
            if sum(part.file_size for part in parts.infolist()) > LARGEST_UNPACKED:
                raise too_large(LARGEST_UNPACKED, "Unpacked, the workbook")
            return list(_worksheets(data))
    except BadFile:
        raise
    except Exception as error:  # openpyxl raises whatever a damaged file leads it into.
        raise BadFile(f"This workbook cannot be read. {SAVE_AS}") from error


def _worksheets(data: bytes) -> Iterator[Grid]:
    from openpyxl import load_workbook

    # openpyxl gives a cell's formula or its result, never both.
    @cache
    def book(*, results: bool) -> Any:
        return load_workbook(io.BytesIO(data), read_only=True, data_only=results, keep_links=False)

    worksheets, room = book(results=False).worksheets, MOST_ROWS
    if len(worksheets) > MOST_WORKSHEETS:
        raise BadFile(f"A workbook can have {MOST_WORKSHEETS} worksheets at most.")
    for worksheet in (each for each in worksheets if each.title != GUIDE):
        lines = lines_of((map(_as_typed, row) for row in _rows(worksheet)), room)
        if any(UNCALCULATED in line for line in lines):
            both = zip(lines, _rows(book(results=True)[worksheet.title]), strict=True)
            lines = lines_of((map(_as_calculated, line, row) for line, row in both), room)
        room -= len(lines)
        yield Grid(worksheet.title, lines)


def _rows(worksheet: Any) -> Any:
    worksheet.reset_dimensions()  # Some programs record a wrong size.
    return worksheet.iter_rows(max_col=MOST_COLUMNS + 1)


def _as_typed(cell: Any) -> object:
    return ... if cell.data_type == "f" else _shown(cell)


def _as_calculated(typed: str, cell: Any) -> object:
    is_missing = typed == UNCALCULATED and cell.value is None and cell.data_type != "str"
    return ... if is_missing else _shown(cell)


def _shown(cell: Any) -> object:
    from openpyxl.utils.escape import unescape

    if isinstance(cell.value, str):
        # Each half of an emoji is escaped by itself.
        return unescape(cell.value).encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    if cell.data_type == "n" and cell.value is not None and cell.number_format.endswith("%"):
        return f"{cell.value * 100:g}%"
    return cell.value
