"""Chooses the input for each part of a schema."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any

from characters.forms.groups import Either, Group, Pairs, Rows
from characters.forms.inputs import Choice, Fixed, Input, Number, Text, Tick, Ticks
from characters.forms.schema import Schema, fields_of, label_of, options_of


@dataclass
class Builder:
    """A `path` names a field without its prefix or rows, as in `wounds.location`."""

    prefix: str
    choices: Mapping[str, Mapping[Any, str]]
    fighters: Mapping[int, str]
    suggestions: Mapping[str, Iterable[str]]
    lists: dict[str, list[str]] = field(default_factory=dict)
    """The lists of suggestions that its inputs point to, by id."""

    def build(self, schema: Schema, name: str, path: str) -> Input:
        if "cases" in schema:
            return self._either(schema, name, path)
        if "properties" in schema or "prefixItems" in schema:
            return self.group(schema, name, path, fields_of(schema))
        if schema.get("type") == "object":
            return self._dict(schema, name, path)
        if schema.get("ticks"):
            return Ticks(schema, name, self.choices.get(path, {}))
        if schema.get("type") == "array":
            row = _handed_down(schema) | schema["items"]
            return Rows(schema, name, lambda row_name: self.build(row, row_name, path))
        return self._single(schema, name, path)

    def group(self, schema: Schema, name: str, path: str, parts: Mapping[Any, Schema]) -> Group:
        fields = {
            key: self.build(part, _within(name, key), _within(path, key))
            for key, part in parts.items()
        }
        return Group(schema, name, fields)

    def _single(self, schema: Schema, name: str, path: str) -> Input:
        if "const" in schema and not schema.get("nullable"):
            return Fixed(schema, name)
        if (options := self._options(schema, path)) is not None:
            return Choice(schema, name, options)
        if schema["type"] != "string":
            return {"boolean": Tick, "integer": Number}[schema["type"]](schema, name)
        text = Text(schema, name)
        if suggested := [*schema.get("examples", ()), *self.suggestions.get(path, ())]:
            text.suggestions = f"suggestions-{_within(self.prefix, path)}"
            self.lists[text.suggestions] = list(dict.fromkeys(suggested))
        return text

    def _options(self, schema: Schema, path: str) -> Mapping[Any, str] | None:
        if path in self.choices:
            return self.choices[path]
        if schema.get("fighter"):
            return {0: "Nobody", **self.fighters} if schema.get("default") == 0 else self.fighters
        if schema.get("type") == "boolean" and schema.get("nullable"):
            return {True: "Yes", False: "No"}
        return options_of(schema)

    def _dict(self, schema: Schema, name: str, path: str) -> Input:
        keys = {"type": "string"} | schema.get("propertyNames", {})
        values = _handed_down(schema) | schema["additionalProperties"]
        if (known := self._options(_handed_down(schema) | keys, path)) is not None:
            fields = {
                key: self.build(
                    values | {"title": label, "nullable": True}, _within(name, key), f"{path}.value"
                )
                for key, label in known.items()
            }
            return Group(schema | {"propertyNames": keys}, name, fields)
        examples = [key for example in schema.get("examples", ()) for key in _names(example)]
        keys |= {"title": "Name", "examples": examples}
        values = {"title": "Value", "default": values.get("minimum")} | values

        def pair(row: str) -> Input:
            key = self.build(keys, f"{row}.key", path)
            value = self.build(values, f"{row}.value", f"{path}.value")
            return Group({"prefixItems": [keys, values]}, row, {0: key, 1: value})

        return Pairs(schema, name, pair)

    def _either(self, schema: Schema, name: str, path: str) -> Input:
        cases = []
        for n, case in enumerate(schema["cases"]):
            title = case.get("class") or label_of(schema, case.get("const", case.get("type")))
            cases.append(self.build({"title": title} | case, f"{name}.{n}", path))
        return Either(schema, name, cases)


def _within(name: str, key: object) -> str:
    return f"{name}.{key}" if name else str(key)


def _names(example: str | Iterable[str]) -> Iterable[str]:
    return [example] if isinstance(example, str) else example


def _handed_down(schema: Schema) -> Schema:
    """What a list or a dict says that is really about its members."""
    return {key: schema[key] for key in ("labels", "fighter") if key in schema}
