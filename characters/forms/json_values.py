"""Holds values that came through no form to all that their form would have allowed."""

from collections.abc import Collection, Iterator, Mapping
from typing import Any, TypeVar

from pydantic import ValidationError

from characters.forms.schema import Schema, adapter_of, schema_of
from combat.rules.core.errors import FieldError
from combat.rules.core.validation_wording import in_plain_words

T = TypeVar("T")


def checked(
    declared_type: type[T],
    given: Mapping[str, Any],
    at: str,
    *,
    over: Mapping[str, Any] | None = None,
    choices: Mapping[str, Collection[Any]] | None = None,
    fighters: Collection[int] = (),
) -> T:
    """The `given` fields laid `over` the others. `choices` and `fighters` are as a form's."""
    declared: type = declared_type
    adapter = adapter_of(declared)
    try:
        value: T = adapter.validate_python({**(over or {}), **given})
    except ValidationError as failure:
        error = failure.errors()[0]
        raise FieldError(
            ".".join(map(str, (at, *error["loc"]))), in_plain_words(error)
        ) from failure
    changed = adapter.dump_python(value, mode="json", include=set(given))
    for path, schema, part in _parts(schema_of(declared), changed, ""):
        offered = (choices or {}).get(path, fighters if schema.get("fighter") else None)
        if offered is not None and part != schema.get("default") and part not in offered:
            listed = ", ".join(map(str, offered)) or "nothing, as things stand"
            raise FieldError(f"{at}.{path}", f"“{part}” is not on offer. Choose from: {listed}.")
    return value


def _parts(schema: Schema, value: object, path: str) -> Iterator[tuple[str, Schema, object]]:
    """Each single value, and each key of a dict, under the path that a form knows it by."""
    if isinstance(value, list):
        for member in value:
            yield from _parts(schema.get("items", {}), member, path)
    elif not isinstance(value, dict):
        yield path, schema, value
    elif "properties" in schema:
        for key, part in value.items():
            yield from _parts(schema["properties"].get(key, {}), part, f"{path}.{key}".lstrip("."))
    else:
        yield from ((path, {}, key) for key in value)
