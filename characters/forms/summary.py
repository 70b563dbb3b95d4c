"""Declared figures in words, under the labels that their form gives them."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

from characters.forms.groups import Group, Pairs
from characters.forms.inputs import Choice, Input, Number, Text, Tick
from characters.forms.schema import Notes
from characters.forms.schema_form import SchemaForm


@dataclass(frozen=True)
class Line:
    field: Input
    words: str
    parts: list["Line"]
    """What a list, a dict or an object holds."""
    label: str

    @property
    def table(self) -> list[list["Line"]]:
        """Where it is a list of objects, their everyday fields row by row."""
        rows = [row for row in self.field.parts() if isinstance(row, Group)]
        if self.field.schema.get("type") != "array":
            return []
        return [[line_of(cell) for cell in row.shown(rare=False)] for row in rows]


def summary(
    declared: type,
    values: Mapping[str, Any],
    exclude: Collection[str] = (),
    notes: Notes | None = None,
) -> dict[str, Line]:
    """A line for every field, by key."""
    root = SchemaForm[Any](declared, initial=values, exclude=exclude, notes=notes).root
    return {key: line_of(field) for key, field in root.fields.items() if field.look != "fixed"}


def worth_saying(lines: Mapping[str, Line]) -> list[Line]:
    """Leaves out what is empty or idle, and what is seldom changed and has not been."""
    return [line for line in lines.values() if _says_something(line.field)]


def _says_something(field: Input) -> bool:
    if not field.applies or field.look == "fixed" or field.value() in (None, "", [], {}):
        return False
    return field.is_set or bool(field.value() and not field.schema.get("rare"))


def line_of(field: Input, label: str = "") -> Line:
    parts = _parts(field)
    match field:
        case Tick():
            words = "Yes" if field.value() else "No"
        case Choice():
            words = field.options.get(field.typed, field.typed)
        case Number():
            words = field.typed.replace("-", "−")
        case Text():
            words = field.typed
        case _:
            between = "; " if any(part.parts for part in parts) else ", "
            words = between.join(map(_phrase, parts))
    return Line(field, words, parts, label or field.label)


def _parts(field: Input) -> list[Line]:
    if isinstance(field, Pairs):
        pairs = (row.parts() for row in field.parts())
        return [line_of(value, line_of(key).words) for key, value in pairs]
    if isinstance(field, Group) and "properties" in field.schema:
        return [line_of(part) for part in field.parts() if _says_something(part)]
    return [line_of(part) for part in field.parts() if part.value() not in (None, [])]


def _phrase(line: Line) -> str:
    if line.field.look == "tick" and line.field.value():
        return line.label
    between = ": " if line.label and line.field.look != "number" else " "
    return f"{line.label}{between}{line.words}".strip()
