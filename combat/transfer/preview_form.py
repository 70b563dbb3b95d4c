"""A spreadsheet's preview as a form: the GM's choices go out as menus, and come back."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.http import QueryDict

from characters.common.requests import number_in
from characters.forms.concurrent_edits import fingerprint
from combat.transfer.spreadsheets.formats import SpreadsheetFormat
from combat.transfer.spreadsheets.headings import KIND, header_row_of
from combat.transfer.spreadsheets.matching import LEFT_OUT, Choices, FileColumn, Matching
from combat.transfer.spreadsheets.tables import HEADER_WITHIN, Grid

ROWS_OFFERED = 8
CHOOSE = "Choose…"


@dataclass(frozen=True)
class Menu:
    name: str
    labels: dict[str, str]
    value: str
    is_chosen: bool

    def options(self) -> Iterator[tuple[str, str, bool]]:
        """A guess is sent as nothing, so that it goes on following the GM's other choices."""
        for value, label in self.labels.items():
            is_selected = value == self.value
            yield "" if is_selected and not self.is_chosen else value, label, is_selected


@dataclass(frozen=True)
class Panel:
    """The menus for one table."""

    number: int
    matching: Matching

    @property
    def needs_a_look(self) -> bool:
        matching = self.matching
        is_guessed = not all(source.is_exact for source in matching.sources)
        return is_guessed or matching.choices != Choices() or not matching.is_wanted

    @property
    def summary(self) -> str:
        sources = self.matching.sources
        read = [source for source in sources if source.is_read]
        return f"{len(read)} of {len(sources)} read" if self.matching.is_wanted else "left out"

    @property
    def header(self) -> Menu:
        matching, table = self.matching, self.matching.table
        filled = [n for n, line in enumerate(table.lines[:HEADER_WITHIN], 1) if line]
        offered = sorted({*filled[:ROWS_OFFERED], matching.header_row} - {0})
        labels = {"0": "No headings"}
        labels |= {str(n): f"Row {n}: {', '.join(table.line(n))[:60]}" for n in offered}
        if table.title:
            labels[LEFT_OUT] = "Leave this worksheet out"
        value = str(matching.header_row) if matching.is_wanted else LEFT_OUT
        return Menu(f"header-{self.number}", labels, value, matching.choices.wanted is not None)

    @property
    def kind(self) -> Menu:
        matching = self.matching
        if any(source.field == KIND for source in matching.sources):
            unsaid = "As each row says"
        else:
            unsaid = f"New ones: {matching.likely_kind}" if matching.likely_kind else CHOOSE
        labels = {"": "Not the same for all" if matching.choices.kind else unsaid}
        labels |= {kind: f"Every row: {kind}" for kind in matching.spreadsheet_format.layouts}
        return Menu(f"kind-{self.number}", labels, matching.choices.kind or "", is_chosen=True)

    @property
    def lacks_kind(self) -> bool:
        return self.kind.labels[self.kind.value] == CHOOSE

    def field(self, source: FileColumn) -> Menu:
        labels = {} if source.field else {"": CHOOSE}
        labels[LEFT_OUT] = "Leave it out"
        # One that was chosen under another kind stays, and is not changed unseen.
        titles = [*self.matching.titles, source.field]
        labels |= {title: title for title in titles if title not in ("", LEFT_OUT)}
        return Menu(f"field-{self.number}-{source.number}", labels, source.field, source.is_chosen)


def choices_in(
    posted: QueryDict, spreadsheet_format: SpreadsheetFormat, tables: Sequence[Grid]
) -> list[Choices]:
    """A corrected file keeps the choices made for the last, if it is laid out the same."""
    if posted.get("layout") != layout_of(tables):
        return [Choices() for _ in tables]
    return [
        _choices(posted, spreadsheet_format, number, table)
        for number, table in enumerate(tables, 1)
    ]


def layout_of(tables: Sequence[Grid]) -> str:
    return fingerprint([(t.title, t.line(header_row_of(t)) or t.width) for t in tables])


def _choices(
    posted: QueryDict, spreadsheet_format: SpreadsheetFormat, number: int, table: Grid
) -> Choices:
    known = {
        column.title for layout in spreadsheet_format.layouts.values() for column in layout.columns
    }
    fields = {n: posted.get(f"field-{number}-{n}", "") for n in range(1, table.width + 1)}
    header, kind = posted.get(f"header-{number}"), posted.get(f"kind-{number}")
    return Choices(
        wanted=header != LEFT_OUT if header else None,
        header_row=number_in(header),
        kind=kind if kind in spreadsheet_format.layouts else None,
        fields={n: title for n, title in fields.items() if title in {*known, LEFT_OUT}},
    )
