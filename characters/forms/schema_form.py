"""A form for any Pydantic model or dataclass. templates/forms/schema_form.html draws it."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, Generic, TypeVar

from django.http import QueryDict
from pydantic import ValidationError

from characters.forms.builder import Builder
from characters.forms.schema import Notes, adapter_of, noted_fields
from combat.rules.core.validation_wording import in_plain_words

T = TypeVar("T")


class SchemaForm(Generic[T]):
    """A field that is excluded, or missing from `data`, keeps its `initial` value.

    `choices` and `suggestions` are by field, or by a path such as `wounds.location`. For a dict
    they give its keys. `complete` makes the whole value from the fields that are shown.
    """

    value: T
    """The validated object, once `is_valid()`."""

    def __init__(
        self,
        declared_type: type[T],
        *,
        data: QueryDict | None = None,
        initial: Mapping[str, Any] | None = None,
        prefix: str = "",
        exclude: Collection[str] = (),
        choices: Mapping[str, Mapping[Any, str]] | None = None,
        fighters: Mapping[int, str] | None = None,
        suggestions: Mapping[str, Iterable[str]] | None = None,
        complete: Callable[[dict[str, Any]], dict[str, Any]] | None = None,
        notes: Notes | None = None,
    ) -> None:
        declared: type = declared_type
        self._adapter = adapter_of(declared)
        self.is_bound = data is not None
        fields = noted_fields(declared, notes)
        builder = Builder(prefix, choices or {}, fighters or {}, suggestions or {})
        exclude = {*exclude, *(k for k, part in fields.items() if "unasked" in part)}
        shown = {key: part for key, part in fields.items() if key not in exclude}
        self.root = builder.group({}, prefix, "", shown)
        self.lists = builder.lists
        self.root.fill(initial)
        if data is not None:
            self.root.read(data)
            kept = {key: value for key, value in (initial or {}).items() if key in exclude}
            self._validate(complete or (lambda typed: kept | typed))

    def is_valid(self) -> bool:
        return self.is_bound and not self.root.has_errors

    @property
    def values(self) -> dict[str, Any]:
        values: dict[str, Any] = self._adapter.dump_python(self.value, mode="json")
        return values

    @property
    def faults(self) -> list[str]:
        """For a preview, which has no inputs to put them beside."""
        return [f"{field.label}: {error}" for field in self.root.parts() for error in field.errors]

    def add_error(self, field: str, message: str) -> None:
        """With "", or a field that is not shown, the message heads the form."""
        self.root.find([field]).errors.append(message)

    def _validate(self, complete: Callable[[dict[str, Any]], dict[str, Any]]) -> None:
        if self.root.has_errors:
            return
        try:
            self.value = self._adapter.validate_python(complete(self.root.value()))
        except ValidationError as failure:
            for error in failure.errors():
                at_fault = self.root.find(error["loc"])
                at_fault.errors = at_fault.errors or [in_plain_words(error)]
