"""Lays a declared model out as columns."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from characters.forms.schema import Schema, fields_of, label_of
from combat.rules.core.notation import UnreadableRollError, read_stated
from combat.rules.core.validation_wording import in_plain_words
from combat.transfer.spreadsheets.cells import BadCell, Cell, Finder, cell_for, kinds_in
from combat.transfer.spreadsheets.headings import NAME
from combat.transfer.spreadsheets.tables import UNCALCULATED, cleaned, is_nothing, plain

Path = tuple[str, ...]
Texts = dict[str, str]
"""A row's cells by column title."""


class BadRow(ValueError):
    def __init__(self, causes: Mapping[str, str]) -> None:
        """`causes` is by column title, with "" for the row as a whole."""
        super().__init__(causes)
        self.causes = causes


@dataclass(frozen=True)
class Column:
    path: Path
    title: str
    schema: Schema
    cell: Cell
    optional_group: Path = ()
    """The object that it is part of, where that is absent if all its cells are empty."""
    short_names: Sequence[str] = ()

    def write(self, value: Any) -> str:
        return "" if value is None else cleaned(self.cell.write(value))


class Layout:
    def __init__(self, fields: Mapping[str, Schema], slots: Sequence[str] = ()) -> None:
        """`slots` has paths such as `armour.head`, whose keys are then read in any spelling."""
        self.columns = [
            column
            for key, field in fields.items()
            for column in _columns(field, (key,), field["title"], slots)
        ]
        usual = [column for column in self.columns if "by_title_only" not in column.schema]
        self._named = {plain(name): c for c in usual for name in c.short_names}
        self._named |= {plain("".join(c.path)): c for c in usual}
        self._named |= {plain(c.title): c for c in self.columns}

    def column(self, heading: str) -> Column | None:
        return self._named.get(plain(heading))

    def write(self, values: Mapping[str, Any]) -> Texts:
        return {column.title: column.write(_at(values, column.path)) for column in self.columns}

    def read(self, given: Texts, old: Mapping[str, Any], find: Finder) -> dict[str, Any]:
        """The old values, but for each cell that says something else. An empty one is unset."""
        values, before, causes = deepcopy(dict(old)), self.write(old), {}
        texts = before | {title: _meant(title, text, before) for title, text in given.items()}
        texts |= self._dice_beside_figures(given)
        for column in self.columns:
            if (text := texts[column.title]) != before[column.title]:
                try:
                    _put(values, column, text, find)
                except BadCell as error:
                    causes[column.title] = str(error)
        if causes:
            raise BadRow(causes)
        groups = {column.optional_group for column in self.columns}
        for group in groups - {c.optional_group for c in self.columns if texts[c.title]} - {()}:
            (_at(values, group[:-1]) or {}).pop(group[-1], None)
        return values

    def _dice_beside_figures(self, given: Texts) -> Texts:
        """“22 (4d8+4)” also fills in the field that `dice_in` names, unless the row does so."""
        found = {}
        for column in self.columns:
            home = self.column(column.schema["dice_in"]) if "dice_in" in column.schema else None
            if home and is_nothing(given.get(home.title, "")):
                with suppress(UnreadableRollError):
                    found[home.title] = read_stated(given.get(column.title, ""))[1].written
        return found

    def blame(self, failure: ValidationError) -> BadRow:
        causes: dict[str, str] = {}
        for error in failure.errors():
            at_fault = (c.title for c in self.columns if error["loc"][: len(c.path)] == c.path)
            causes.setdefault(next(at_fault, ""), in_plain_words(error))
        return BadRow(causes)


def _meant(title: str, text: str, before: Texts) -> str:
    """A dash is an empty cell, unless it is a name or is what the field already says."""
    return "" if is_nothing(text) and title != NAME and text != before[title] else text


def _columns(
    schema: Schema, path: Path, title: str, slots: Sequence[str], group: Path = ()
) -> Iterator[Column]:
    keys = schema.get("propertyNames", {}).get("enum", ())
    parts = {key: schema["additionalProperties"] | {"title": label_of(schema, key)} for key in keys}
    if not kinds_in(schema):
        parts |= fields_of(schema)
    for key, part in parts.items():
        within = path if schema.get("nullable") else group
        yield from _columns(part, (*path, key), f"{title}: {part['title']}", slots, within)
    if not parts:
        known = [slot.partition(".")[2] for slot in slots if slot.startswith(f"{path[-1]}.")]
        short = () if group else (path[-1], schema["title"])
        cell = cell_for(schema, known)
        yield Column(path, title, schema, cell, group, short)


def _at(values: Any, path: Path) -> Any:
    for key in path:
        values = (values or {}).get(key)
    return values


def _put(values: dict[str, Any], column: Column, text: str, find: Finder) -> None:
    if text == UNCALCULATED:
        raise BadCell("This formula has no result. Open the file in a spreadsheet and save it.")
    *outer, last = column.path
    for key in outer:
        values[key] = values.get(key) or {}
        values = values[key]
    if text:
        values[last] = column.cell.read(text, find)
    else:
        values.pop(last, None)
