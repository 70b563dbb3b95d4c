"""How a spreadsheet is laid out, as the `import` command and the API are told it."""

from collections.abc import Iterator, Sequence
from typing import Any

from characters.campaigns.models import folded
from characters.common.requests import number_in
from combat.rules.queries.json_input import printable
from combat.transfer.files import BadFile
from combat.transfer.spreadsheets.formats import SpreadsheetFormat
from combat.transfer.spreadsheets.headings import header_row_of
from combat.transfer.spreadsheets.matching import LEFT_OUT, Choices
from combat.transfer.spreadsheets.tables import HEADER_WITHIN, Grid


def choices_named(
    options: dict[str, Any], spreadsheet_format: SpreadsheetFormat, tables: Sequence[Grid]
) -> list[Choices]:
    fields = dict(_fields(options, spreadsheet_format))
    kind = _kind(options["kind"], spreadsheet_format)
    wanted = _wanted(options["worksheet"], tables)
    choices, unfound = [], set(fields)
    for table, is_wanted in zip(tables, wanted, strict=True):
        row = options["header_row"]
        if row is None:
            row = table.row_with_name or _row_naming(table, list(fields))
        header = table.line(header_row_of(table) if row is None else row)
        found = {name: n for name in fields if (n := _numbers(name, header, table.width))}
        unfound -= found.keys()
        by_number = {n: fields[name] for name, numbers in found.items() for n in numbers}
        choices.append(Choices(is_wanted, row, kind, by_number))
    if unfound:
        raise BadFile(f"The file has no column “{min(unfound)}”. Give a heading or a number.")
    return choices


def _fields(
    options: dict[str, Any], spreadsheet_format: SpreadsheetFormat
) -> Iterator[tuple[str, str]]:
    layouts = spreadsheet_format.layouts.values()
    for pair in options["column"] or ():
        name, _, wanted = pair.rpartition("=")
        column = next(filter(None, (layout.column(wanted) for layout in layouts)), None)
        if not (name and column):
            titles = dict.fromkeys(c.title for layout in layouts for c in layout.columns)
            raise BadFile(f"“{pair}” is not COLUMN=FIELD. The fields: {'; '.join(titles)}.")
        yield name.strip(), column.title
    yield from ((name.strip(), LEFT_OUT) for name in options["leave_out"] or ())


def _kind(said: str | None, spreadsheet_format: SpreadsheetFormat) -> str | None:
    if said is None:
        return None
    if not spreadsheet_format.has_kinds:
        raise BadFile("Only an armoury has kinds.")
    if not (kind := spreadsheet_format.kind_named(said)):
        raise BadFile(f"The kind is one of: {', '.join(spreadsheet_format.layouts).lower()}.")
    return kind


def _wanted(title: str | None, tables: Sequence[Grid]) -> Sequence[bool | None]:
    if title is None:
        return [None for _ in tables]
    wanted = [folded(table.title) == folded(title) for table in tables]
    if not any(wanted):
        titles = printable(", ".join(table.title for table in tables)) or "none"
        raise BadFile(f"The worksheet is one that the file has: {titles}.")
    return wanted


def _row_naming(table: Grid, names: Sequence[str]) -> int | None:
    """Whoever names a column by its heading has shown which row has the headings."""
    words = {folded(name) for name in names if not name.isdecimal()}
    top = enumerate(table.lines[:HEADER_WITHIN], 1)
    return next((number for number, line in top if words.intersection(map(folded, line))), None)


def _numbers(name: str, header: Sequence[str], width: int) -> list[int]:
    headed = [n for n, heading in enumerate(header, 1) if folded(heading) == folded(name)]
    return headed or [n for n in range(1, width + 1) if n == number_in(name)]
