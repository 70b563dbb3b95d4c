"""The inputs that hold one value. Each keeps what was typed beside what it comes to."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from characters.forms.schema import Schema

LARGEST = 999_999
LONGEST = 200
FEW_OPTIONS, FEW_LETTERS = 4, 32


class Input:
    """Part of a form. It is filled with a JSON value, and then reads whatever was posted for it."""

    look: ClassVar[str]
    """Names its macro in templates/forms/schema_form.html."""

    def __init__(self, schema: Schema, name: str) -> None:
        self.schema = schema
        self.name = name
        self.id = f"field-{name}"
        self.label: str = schema.get("title", "")
        self.optional: bool = schema.get("nullable", False)
        self.errors: list[str] = []
        self.counts_if: dict[Input, list[Any]] = {}
        """The values of its neighbours without which it does nothing."""

    def fill(self, value: Any) -> None:
        raise NotImplementedError

    def read(self, data: QueryDict) -> None:
        raise NotImplementedError

    def value(self) -> Any:
        raise NotImplementedError

    def parts(self) -> Sequence["Input"]:
        """The inputs within it that count towards its value."""
        return ()

    def find(self, place: Sequence[str | int]) -> "Input":
        """The innermost input on the way to the place of one of Pydantic's errors."""
        return self

    @property
    def applies(self) -> bool:
        return all(other.value() in values for other, values in self.counts_if.items())

    @property
    def has_errors(self) -> bool:
        return bool(self.errors) or any(part.has_errors for part in self.parts())

    @property
    def is_set(self) -> bool:
        """Whether it holds something other than its default."""
        default = self.schema.get("default")
        return bool(
            self.value() not in ([], {}, None) if default is None else self.value() != default
        )


class Single(Input):
    typed = ""
    _value: Any = None

    def fill(self, value: Any) -> None:
        self._value, self.typed = value, "" if value is None else str(value)

    def read(self, data: QueryDict) -> None:
        self.typed = str(data.get(self.name, self.typed))
        try:
            self._value = self.parse(self.typed.strip())
        except forms.ValidationError as error:
            self._value, self.errors = None, error.messages

    def parse(self, typed: str) -> Any:
        raise NotImplementedError

    def value(self) -> Any:
        return self._value


class Number(Single):
    look = "number"

    def __init__(self, schema: Schema, name: str) -> None:
        super().__init__(schema, name)
        self.least: int = schema.get("minimum", schema.get("exclusiveMinimum", -LARGEST - 1) + 1)
        self.most: int = schema.get("maximum", schema.get("exclusiveMaximum", LARGEST + 1) - 1)

    def parse(self, typed: str) -> Any:
        field = forms.IntegerField(
            min_value=self.least, max_value=self.most, required=not self.optional
        )
        try:
            return field.clean(re.sub(r"^([+-])\s+", r"\1", re.sub("[−–]", "-", typed)))
        except forms.ValidationError as error:
            wanted = f"Enter a whole number from {self.least} to {self.most}."
            raise forms.ValidationError(wanted) from error


class Text(Single):
    look = "text"
    suggestions = ""
    """The id of a list of suggested values."""

    @property
    def is_long(self) -> bool:
        return bool(self.schema.get("maxLength", 0) > LONGEST)

    def parse(self, typed: str) -> Any:
        field = forms.CharField(
            max_length=self.schema.get("maxLength", LONGEST),
            required=bool(self.schema.get("minLength")) and not self.optional,
            error_messages={
                "required": "Fill this in.",
                "max_length": "Use at most %(limit_value)d characters. This has %(show_value)d.",
            },
        )
        return field.clean(typed.replace("\r\n", "\n")) or (None if self.optional else "")


class Tick(Single):
    look = "tick"

    def fill(self, value: Any) -> None:
        self._value, self.typed = bool(value), "on" if value else ""

    def parse(self, typed: str) -> Any:
        return forms.BooleanField(required=False).clean(typed)


class Choice(Single):
    look = "choice"

    def __init__(self, schema: Schema, name: str, options: Mapping[Any, str]) -> None:
        super().__init__(schema, name)
        offered = {None: "None", **options} if self.optional else options
        self._values = {"" if value is None else str(value): value for value in offered}
        self.options = dict(zip(self._values, offered.values(), strict=True))

    @property
    def is_short(self) -> bool:
        """Whether every option fits on one line of a phone."""
        labels = self.options.values()
        return 0 < len(labels) <= FEW_OPTIONS and sum(map(len, labels)) <= FEW_LETTERS

    def fill(self, value: Any) -> None:
        super().fill(value)
        if self.typed in self._values:
            return
        if value in (None, self.schema.get("default")):
            super().fill(next(iter(self._values.values()), None))
        else:
            # A stored value that is no longer offered must not turn into another unseen.
            self._values[self.typed], self.options[self.typed] = value, self.typed

    def parse(self, typed: str) -> Any:
        if typed not in self._values:
            wanted = "Choose one of these." if self._values else "There is nothing to choose."
            raise forms.ValidationError(wanted)
        return self._values[typed]


class Ticks(Input):
    """A list of names, each ticked or not. One that is stored stays on offer."""

    look = "ticks"

    def __init__(self, schema: Schema, name: str, options: Iterable[str]) -> None:
        super().__init__(schema, name)
        self.options = list(options)
        self._ticked: list[str] = []

    def fill(self, value: Any) -> None:
        self._ticked = list(value or ())
        self.options = list(dict.fromkeys([*self.options, *self._ticked]))

    def read(self, data: QueryDict) -> None:
        if self.name in data:
            self._ticked = [name for name in self.options if name in data.getlist(self.name)]

    def value(self) -> Any:
        return self._ticked


class Fixed(Single):
    """A field with one possible value, such as an item's kind."""

    look = "fixed"

    def fill(self, value: Any) -> None:
        super().fill(self.schema["const"])

    def parse(self, typed: str) -> Any:
        return self.schema["const"]
