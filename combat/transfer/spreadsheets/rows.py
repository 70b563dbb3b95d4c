"""Reads a table's rows as changes, once its columns are matched."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from combat.transfer.spreadsheets.columns import BadRow
from combat.transfer.spreadsheets.formats import NoKind, RowChange
from combat.transfer.spreadsheets.headings import KIND, NAME
from combat.transfer.spreadsheets.matching import FileColumn, Matching
from combat.transfer.spreadsheets.tables import filled_in, is_nothing, plain


class Remedy(Enum):
    """The choice that would put a fault right, with no change to the file."""

    HEADER = auto()
    NAMES = auto()
    COLUMN = auto()
    KIND = auto()


@dataclass(frozen=True)
class Fault:
    row: str
    column: str
    cause: str
    remedy: Remedy | None = None

    def __str__(self) -> str:
        return ": ".join(
            filter(None, [", ".join(filter(None, [self.row, self.column])), self.cause])
        )


@dataclass(frozen=True)
class Row:
    place: str
    change: RowChange


def findings_in(matching: Matching) -> Iterator[Row | Fault | str]:
    """Each row or its faults. Text names something that is left out."""
    table, fence = matching.table, matching.table.closing_fence(matching.header_row)
    for source in (each for each in matching.sources if each.is_left_out):
        yield f"the column “{source.heading}”" if source.heading else f"column {source.number}"
    if fence and any(table.lines[fence:]):
        yield f"what follows the closing fence in row {fence}"
    for source in matching.sources:
        if source.suggestion and not source.field:
            cause = f"There is no such column. Did you mean “{source.suggestion}”?"
            yield Fault(table.place(matching.header_row), source.label, cause, Remedy.COLUMN)
    if obstacles := list(_obstacles(matching)):
        yield from obstacles
    else:
        yield from _rows(matching)


def _obstacles(matching: Matching) -> Iterator[Fault]:
    title = matching.table.title
    if matching.doubts_header:
        yield Fault(title, "", "Say which row has the headings, if any has.", Remedy.HEADER)
    if NAME not in {source.field for source in matching.sources}:
        yield Fault(title, "", "Say which column has the names.", Remedy.NAMES)


def _rows(matching: Matching) -> Iterator[Row | Fault | str]:
    kind_is_asked = False
    for number, line in matching.rows():
        place = matching.table.place(number)
        if _is_a_total(line):
            yield f"the totals in row {number}"
            continue
        try:
            yield Row(place, _change(matching, line))
        except NoKind as error:
            if not kind_is_asked:  # One choice answers for every such row.
                yield Fault(place, KIND, str(error), Remedy.KIND)
            kind_is_asked = True
        except BadRow as error:
            yield from (Fault(place, column, cause) for column, cause in error.causes.items())


def _change(matching: Matching, line: Sequence[str]) -> RowChange:
    spreadsheet_format, cells = matching.spreadsheet_format, _cells(matching.sources, line)
    said = cells.pop(KIND, "")
    kind = matching.choices.kind or ("" if is_nothing(said) else said)
    layout, given = spreadsheet_format.layout_for(cells[NAME], kind, matching.likely_kind)
    for title, text in cells.items():
        if column := layout.column(title):
            given[column.title] = text
        elif not is_nothing(text):
            raise BadRow({title: f"“{text[:60]}” does not apply to this kind."})
    return spreadsheet_format.change(layout, given)


def _cells(sources: Sequence[FileColumn], line: Sequence[str]) -> dict[str, str]:
    cells: dict[str, str] = {}
    for source in (each for each in sources if not each.is_left_out):
        text = line[source.number - 1] if source.number <= len(line) else ""
        if source.field and cells.setdefault(source.field, text) != text:
            raise BadRow({source.field: "Two columns are read as this, and they differ."})
        if not (source.field or source.heading or is_nothing(text)):
            raise BadRow({"": f"“{text[:60]}” is under no heading."})
    if not cells[NAME]:
        raise BadRow({NAME: "Fill this in."})
    return cells


def _is_a_total(line: Sequence[str]) -> bool:
    words = [plain(text) for text in line if text and not plain(text).isdigit()]
    return words in (["total"], ["totals"]) and filled_in(line) > 1
