"""Reading a declared type's JSON schema."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from pydantic import TypeAdapter

Schema = dict[str, Any]
Notes = Mapping[str, Mapping[str, Any]]
"""By field, what a campaign's house rules change in its schema."""


@cache
def adapter_of(declared: type) -> TypeAdapter[Any]:
    return TypeAdapter(declared)


@cache
def schema_of(declared: type) -> Schema:
    """With references written out, every field titled, and `nullable` for a union with null."""
    schema = adapter_of(declared).json_schema()
    return _plain(schema, schema.get("$defs", {}))


def noted_fields(declared: type, notes: Notes | None) -> dict[str, Schema]:
    fields: dict[str, Schema] = schema_of(declared)["properties"]
    return (
        {key: {**part, **notes.get(key, {})} for key, part in fields.items()} if notes else fields
    )


def _plain(schema: Schema, definitions: Schema) -> Schema:
    schema = dict(schema)
    if reference := schema.pop("$ref", None):
        # A class's name and docstring are written for programmers.
        target = dict(definitions[reference.rpartition("/")[2]])
        target.pop("description", None)
        target["class"] = target.pop("title", "")
        return _plain(target | schema, definitions)
    if union := schema.pop("anyOf", None) or schema.pop("oneOf", None):
        cases = [_plain(case, definitions) for case in union if case.get("type") != "null"]
        schema["nullable"] = len(cases) < len(union)
        return cases[0] | schema if len(cases) == 1 else schema | {"cases": cases}
    for key in ("items", "additionalProperties", "propertyNames"):
        if isinstance(schema.get(key), dict):
            schema[key] = _plain(schema[key], definitions)
    if "prefixItems" in schema:
        schema["prefixItems"] = [_plain(part, definitions) for part in schema["prefixItems"]]
    if "properties" in schema:
        schema["properties"] = {
            key: {"title": worded(key)} | _plain(part, definitions)
            for key, part in schema["properties"].items()
        }
    return schema


def worded(key: object) -> str:
    """A key as a label: `left_arm` is "Left arm"."""
    words = str(key).replace("_", " ")
    return words[:1].upper() + words[1:]


def options_of(schema: Schema) -> dict[Any, str] | None:
    """The label of each value, if the schema lists them."""
    values = [schema["const"]] if "const" in schema else schema.get("enum")
    return None if values is None else {value: label_of(schema, value) for value in values}


def fields_of(schema: Schema) -> dict[Any, Schema]:
    """An object's fields by name, or a tuple's by place. Anything else has none."""
    places = enumerate(schema.get("prefixItems", ()))
    numbered = {n: {"title": f"{schema.get('title', '')} {n + 1}".strip()} | p for n, p in places}
    return schema.get("properties") or numbered


def label_of(schema: Schema, value: object) -> str:
    label: str = schema.get("labels", {}).get(str(value)) or worded(value)
    return label
