"""Writes a bestiary or an armoury as XLSX, with a guide to its columns."""

import io
import re
from collections.abc import Iterator, Sequence
from typing import Any

from combat.transfer.files import Download
from combat.transfer.spreadsheets.cells import Number
from combat.transfer.spreadsheets.columns import Column, Texts
from combat.transfer.spreadsheets.formats import SpreadsheetFormat
from combat.transfer.spreadsheets.tables import GUIDE

WIDEST = 48
GUIDE_HEADINGS = {"Worksheet": 14, "Column": 30, "What to write": 70, "If empty": 24, "Note": 70}


def workbook_of(spreadsheet_format: SpreadsheetFormat, *, template: bool = False) -> Download:
    from openpyxl import Workbook

    book = Workbook(write_only=True)
    rows = {} if template else spreadsheet_format.rows()
    for title, layout in spreadsheet_format.layouts.items():
        sheet = book.create_sheet(title)
        _fill(sheet, layout.columns, rows.get(title, []), spreadsheet_format.most)
    sheet = book.create_sheet(GUIDE)
    _head(sheet, GUIDE_HEADINGS)
    for line in guide_to(spreadsheet_format):
        sheet.append([_text(sheet, words) for words in line])
    book.save(file := io.BytesIO())
    campaign = spreadsheet_format.campaign
    title = f"{campaign.system} template" if template else campaign.name
    return Download(f"{title} {spreadsheet_format.key}", ".xlsx", file.getvalue())


def guide_to(spreadsheet_format: SpreadsheetFormat) -> Iterator[tuple[str, str, str, str, str]]:
    """A line for each column, as `GUIDE_HEADINGS` has it."""
    for title, layout in spreadsheet_format.layouts.items():
        for column in layout.columns:
            usual, note = column.schema.get("default"), column.schema.get("description", "")
            yield title, column.title, column.cell.advice, column.write(usual), note


def _fill(sheet: Any, columns: Sequence[Column], rows: Sequence[Texts], most: int) -> None:
    from openpyxl.utils import get_column_letter
    from openpyxl.worksheet.datavalidation import DataValidation

    for number, column in enumerate(columns, 1):
        letter, labels = get_column_letter(number), column.cell.options.values()
        if not isinstance(column.cell, Number):
            sheet.column_dimensions[letter].number_format = "@"  # What is typed stays text.
        listed = ",".join(labels)
        # Excel's lists are split at commas, and hold 255 characters.
        if listed.count(",") == len(labels) - 1 and len(listed) < 255:
            cells = f"{letter}2:{letter}{most + 1}"
            sheet.data_validations.append(DataValidation("list", f'"{listed}"', sqref=cells))
    longest = {c.title: max(len(c.title), 8, *(len(row[c.title]) for row in rows)) for c in columns}
    _head(sheet, {title: min(WIDEST, length + 3) for title, length in longest.items()})
    for row in rows:
        sheet.append([_cell(sheet, column, row[column.title]) for column in columns])


def _head(sheet: Any, widths: dict[str, int]) -> None:
    from openpyxl.styles import Font
    from openpyxl.utils import get_column_letter

    for number, width in enumerate(widths.values(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "B2"
    headings = [_text(sheet, title) for title in widths]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)


def _cell(sheet: Any, column: Column, text: str) -> Any:
    if not text:
        return None
    return int(text) if isinstance(column.cell, Number) else _text(sheet, text)


def _text(sheet: Any, text: str) -> Any:
    from openpyxl.cell import WriteOnlyCell

    cell = WriteOnlyCell(sheet, re.sub("_(?=x[0-9A-Fa-f]{4}_)", "_x005F_", text))  # Not an escape.
    cell.data_type = "s"  # Or openpyxl would take "=1+1" for a formula.
    if text.startswith(("=", "+", "-", "@")):
        cell.quotePrefix = True  # And it stays text when the cell is edited.
    return cell
