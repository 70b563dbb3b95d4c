"""Which field each column of a table is: as the GM has said, and otherwise as it seems."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, islice

from combat.transfer.spreadsheets import headings
from combat.transfer.spreadsheets.columns import Layout
from combat.transfer.spreadsheets.formats import SpreadsheetFormat
from combat.transfer.spreadsheets.headings import KIND, NAME
from combat.transfer.spreadsheets.tables import Grid, is_markup, is_nothing

LEFT_OUT = "-"
"""In place of a field's title."""
SAMPLES = 3
POWER = "Power"


@dataclass(frozen=True)
class Choices:
    """What the GM has said of one table. Whatever is None or missing is guessed."""

    wanted: bool | None = None
    header_row: int | None = None
    """Counted from 1, or 0 for none."""
    kind: str | None = None
    fields: Mapping[int, str] = field(default_factory=dict)
    """By column number, from 1."""


@dataclass
class FileColumn:
    """One column of the file."""

    number: int
    heading: str
    samples: list[str]
    field: str = ""
    """A title or `LEFT_OUT`. It is empty while the GM has yet to say."""
    suggestion: str = ""
    is_chosen: bool = False
    is_exact: bool = False

    @property
    def label(self) -> str:
        return self.heading or f"Column {self.number}"

    @property
    def is_left_out(self) -> bool:
        return self.field == LEFT_OUT

    @property
    def is_read(self) -> bool:
        return self.field not in ("", LEFT_OUT)

    @property
    def is_guessed(self) -> bool:
        return self.is_read and not (self.is_exact or self.is_chosen)


@dataclass
class Matching:
    spreadsheet_format: SpreadsheetFormat
    table: Grid
    choices: Choices
    is_wanted: bool
    is_reviewed: bool
    """Whether someone sees the guesses before anything is saved. They can then be bolder."""

    @cached_property
    def header_row(self) -> int:
        chosen = self.choices.header_row
        return headings.header_row_of(self.table) if chosen is None else chosen

    @cached_property
    def header(self) -> Sequence[str]:
        return self.table.line(self.header_row)

    @property
    def doubts_header(self) -> bool:
        """A wrong guess would drop the first row, or import the headings."""
        is_known = self.choices.header_row is not None or any(s.is_exact for s in self.sources)
        has_alias = any(headings.also_known_as(text, [NAME]) for text in self.header)
        return not (self.is_reviewed or is_known or has_alias)

    def rows(self) -> Iterator[tuple[int, Sequence[str]]]:
        """Those below the headings that say anything, each with its number."""
        top, end = self.header_row, self.table.closing_fence(self.header_row) or None
        for number, line in enumerate(self.table.lines[top:end], top + 1):
            if not all(map(is_nothing, line)) and line != self.header and not is_markup(line):
                yield number, line

    @cached_property
    def layouts(self) -> dict[str, Layout]:
        """Powers count only where they are named, or a weapon's "Cost" would be read as theirs."""
        kind_named, layouts = self.spreadsheet_format.kind_named, self.spreadsheet_format.layouts
        cells = (cell for _, line in self.rows() for cell in line if len(cell) < 10)
        words = chain([self.choices.kind or "", self.table.title], self.header, cells)
        has_powers = POWER in layouts and POWER in map(kind_named, set(words))
        return {kind: layout for kind, layout in layouts.items() if has_powers or kind != POWER}

    @cached_property
    def titles(self) -> list[str]:
        """The fields that a column can be."""
        layouts = self.layouts
        kinds = [self.choices.kind] if self.choices.kind else list(layouts)
        every = (column.title for kind in kinds for column in layouts[kind].columns)
        return [title for title in dict.fromkeys(every) if title != KIND or not self.choices.kind]

    @cached_property
    def sources(self) -> list[FileColumn]:
        """The surest claim to a field is made first, and no guess takes one that is claimed."""
        sources = self._sources()
        for source in sources:
            if source.number in self.choices.fields:
                source.field, source.is_chosen = self.choices.fields[source.number], True
        chosen = {source.field for source in sources}
        for source in (each for each in sources if not each.field):
            if title := self._exact(source.heading):
                source.is_exact = title in self.titles and title not in chosen
                source.field = title if source.is_exact else LEFT_OUT
        for guess in (self._guess_from_words, self._guess_from_likeness):
            for source in (each for each in sources if not each.field):
                claimed = {each.field for each in sources}
                guess(source, [title for title in self.titles if title not in claimed])
        if self.is_reviewed and NAME not in {source.field for source in sources}:
            _guess_names(sources)
        return sources

    @cached_property
    def likely_kind(self) -> str:
        """For a new item whose row does not say."""
        names = [source.heading for source in self.sources if source.field == NAME]
        kind_named, layouts = self.spreadsheet_format.kind_named, self.layouts
        if named := next(filter(None, map(kind_named, [self.table.title, *names])), ""):
            return named
        fields = {source.field for source in self.sources if source.is_read}
        fitting = [kind for kind, layout in layouts.items() if all(map(layout.column, fields))]
        return fitting[0] if self.is_reviewed and len(fitting) == 1 and KIND not in fields else ""

    def _sources(self) -> list[FileColumn]:
        lines = [line for _, line in self.rows()]
        found = []
        for index in range(max(map(len, [self.header, *lines]))):
            heading = self.header[index][:60] if index < len(self.header) else ""
            cells = (line[index] for line in lines if index < len(line) and line[index])
            if (samples := list(islice(cells, SAMPLES))) or heading:
                found.append(FileColumn(index + 1, heading, samples))
        return found

    def _exact(self, heading: str) -> str:
        columns = (layout.column(heading) for layout in self.layouts.values())
        titles = [column.title for column in columns if column]
        return min(titles, key=lambda title: title not in self.titles, default="")

    def _guess_from_words(self, source: FileColumn, free: list[str]) -> None:
        kind_named = self.spreadsheet_format.kind_named
        if KIND in free and source.samples and all(map(kind_named, source.samples)):
            source.field = KIND
        elif NAME in free and kind_named(source.heading):
            source.field = NAME
        else:
            source.field = headings.also_known_as(source.heading, free)

    def _guess_from_likeness(self, source: FileColumn, free: list[str]) -> None:
        if not source.heading:
            # Among headings, a cell under none may have been pushed along by a stray comma.
            source.field = "" if self.header_row else LEFT_OUT
        elif near := headings.misspelt(source.heading, free):
            source.suggestion, source.field = near, near if self.is_reviewed else ""
        elif part := headings.first_part_of(source.heading, free):
            source.suggestion = part
        else:
            source.field = LEFT_OUT


def _guess_names(sources: list[FileColumn]) -> None:
    for source in sources:
        is_free = not (source.is_read or source.is_chosen)
        if is_free and any(text[0].isalpha() for text in source.samples):
            source.field = NAME
            return
