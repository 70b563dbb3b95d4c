"""The inputs that hold other inputs."""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from django.http import QueryDict

from characters.forms.inputs import Input
from characters.forms.schema import Schema

MOST_ROWS = 100
JSON_TYPES = {dict: "object", list: "array", bool: "boolean", int: "integer", str: "string"}


class Group(Input):
    """An object's fields. An optional one has a tick that says whether it is there at all."""

    look = "group"

    def __init__(self, schema: Schema, name: str, fields: Mapping[Any, Input]) -> None:
        super().__init__(schema, name)
        self.fields = fields
        self.present = True
        for field in fields.values():
            needs = field.schema.get("counts_if", {})
            field.counts_if = {fields[key]: needs[key] for key in needs if key in fields}

    def fill(self, value: Any) -> None:
        self.present = value is not None or not self.optional
        given = dict(enumerate(value)) if isinstance(value, list | tuple) else value or {}
        for key, field in self.fields.items():
            field.fill(given.get(key, field.schema.get("default")))

    def read(self, data: QueryDict) -> None:
        if self.optional:
            self.present = bool(data.get(self.name, self.present))
        for field in self.fields.values():
            field.read(data)

    def value(self) -> Any:
        if not self.present:
            return None
        values = {key: field.value() for key, field in self.fields.items()}
        if "prefixItems" in self.schema:
            return list(values.values())
        if "propertyNames" in self.schema:
            return {key: value for key, value in values.items() if value not in (None, [])}
        return values

    def parts(self) -> Sequence[Input]:
        return list(self.fields.values()) if self.present else ()

    def find(self, place: Sequence[str | int]) -> Input:
        field = self.fields.get(place[0]) if place else None
        return field.find(place[1:]) if field and field.look != "fixed" else self

    def shown(self, *, rare: bool) -> list[Input]:
        fields = [field for field in self.fields.values() if field.look != "fixed"]
        return [field for field in fields if field.schema.get("rare", False) == rare]


class Rows(Input):
    """A list. Each row posts its own token under the list's name, in the order shown."""

    look = "rows"

    def __init__(self, schema: Schema, name: str, make: Callable[[str], Input]) -> None:
        super().__init__(schema, name)
        self._make = make
        self.rows: dict[str, Input] = {}
        self.most: int = schema.get("maxItems") or schema.get("maxProperties") or MOST_ROWS
        self.placeholder = f"__row{name.count('.')}__"
        """Stands for the token in the row that the browser copies."""

    def row(self, token: str, value: Any = None) -> Input:
        row = self._make(f"{self.name}.{token}")
        row.fill(row.schema.get("default") if value is None else value)
        return row

    def fill(self, value: Any) -> None:
        self.rows = {str(n): self.row(str(n), each) for n, each in enumerate(value or ())}

    def read(self, data: QueryDict) -> None:
        if self.name in data:
            tokens = [t for t in data.getlist(self.name) if re.fullmatch(r"[a-z0-9]{1,20}", t)]
            self.rows = {token: self.row(token) for token in tokens}
        for row in self.rows.values():
            row.read(data)
        if len(self.rows) > self.most:
            self.errors.append(f"There is room for {self.most} at most.")

    def value(self) -> Any:
        return [row.value() for row in self.parts()] or (None if self.optional else [])

    def parts(self) -> Sequence[Input]:
        return list(self.rows.values())

    def find(self, place: Sequence[str | int]) -> Input:
        row = dict[str | int, Input](enumerate(self.parts())).get(place[0]) if place else None
        return row.find(place[1:]) if row else self


class Pairs(Rows):
    """A dict with free keys. Each row is a group of the key and its value."""

    def fill(self, value: Any) -> None:
        super().fill([list(pair) for pair in (value or {}).items()])

    def read(self, data: QueryDict) -> None:
        super().read(data)
        seen = set()
        for key, _ in (row.parts() for row in self.parts()):
            folded = str(key.value()).casefold()
            if folded in seen and not key.errors:
                key.errors.append("This is already in the list.")
            seen.add(folded)

    def value(self) -> Any:
        return dict(row.value() for row in self.parts()) or (None if self.optional else {})

    def find(self, place: Sequence[str | int]) -> Input:
        for key, value in (row.parts() for row in self.parts()):
            if place and key.value() == place[0]:
                return key if "[key]" in place[1:2] else value.find(place[1:])
        return self


class Either(Input):
    """One of several shapes, such as an item of any kind."""

    look = "either"

    def __init__(self, schema: Schema, name: str, cases: Sequence[Input]) -> None:
        super().__init__(schema, name)
        self.cases = {str(n): case for n, case in enumerate(cases)}
        self.chosen = ""

    def fill(self, value: Any) -> None:
        fitting = (n for n, case in self.cases.items() if _fits(case.schema, value))
        self.chosen = next(fitting, "" if self.optional else "0")
        for n, case in self.cases.items():
            case.fill(value if n == self.chosen else None)

    def read(self, data: QueryDict) -> None:
        self.chosen = str(data.get(self.name, self.chosen))
        for case in self.cases.values():
            case.read(data)
        if not (self.parts() or self.optional):
            self.errors.append("Choose one of these.")

    def value(self) -> Any:
        return next((case.value() for case in self.parts()), None)

    def parts(self) -> Sequence[Input]:
        return [case for n, case in self.cases.items() if n == self.chosen]

    def find(self, place: Sequence[str | int]) -> Input:
        return next((case.find(place[1:]) for case in self.parts()), self)


def _fits(schema: Schema, value: Any) -> bool:
    if "const" in schema or "enum" in schema:
        return value in schema.get("enum", [schema.get("const")])
    tags = {key: part for key, part in schema.get("properties", {}).items() if "const" in part}
    return schema.get("type") == JSON_TYPES.get(type(value)) and all(
        _fits(tag, value.get(key, tag["const"])) for key, tag in tags.items()
    )
