"""How each shape of value is written in one cell, and read back."""

import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

from characters.campaigns.models import folded
from characters.forms.inputs import LONGEST
from characters.forms.schema import Schema, options_of
from combat.rules.core.notation import UnreadableRollError, read_dice, read_stated_total
from combat.transfer.spreadsheets.tables import loose, plain

Finder = Callable[[str, list[str]], Mapping[str, Any]]
"""Gives the item of that name, which is to be of one of those kinds."""

YES, NO = ("yes", "y", "true", "t", "1", "x", "✓"), ("no", "n", "false", "f", "0")
# What a yes-or-no column may have instead, by its title's first word.
OTHER_ANSWERS = {
    "ranged": (("ranged", "missile", "thrown"), ("melee", "mêlée")),
    "heavy": (("heavy",), ("light",)),
    "magical": (("magical", "magic"), ("mundane",)),
    "natural": (("natural",), ()),
}
# In a `remarked` field: “15 (leather, shield)”, “12 (15 with a ward)” and “+4 to hit”.
_REMARK = re.compile(r"(?: ?\((?:\d+ )?[^\W\d][^\d()]{2,}\)| to hit)$", re.IGNORECASE)


class BadCell(ValueError):
    """Its message is a sentence."""


class Cell:
    """Text. Each subclass is another shape."""

    options: Mapping[Any, str] = {}
    advice = "Text"

    def write(self, value: Any) -> str:
        return str(value)

    def read(self, text: str, find: Finder) -> Any:
        return text

    def refusal(self, text: str) -> BadCell:
        return BadCell(f"“{text[:60]}” is not {self.advice[0].lower()}{self.advice[1:]}.")


class Line(Cell):
    def read(self, text: str, find: Finder) -> str:
        return re.sub(r"[\t\n]+", " ", text)


class Number(Cell):
    def __init__(self, schema: Schema) -> None:
        bounded = "minimum" in schema and "maximum" in schema
        span = f" from {schema['minimum']} to {schema['maximum']}" if bounded else ""
        self.advice = f"A whole number{span}"
        self._unit = "%" if "%" in schema.get("title", "") else ""
        self._is_remarked = schema.get("remarked", False)

    def read(self, text: str, find: Finder) -> int:
        bare = _REMARK.sub("", text) if self._is_remarked and len(text) < LONGEST else text
        if (number := _number_in(bare.removesuffix(self._unit))) is not None:
            return number
        try:
            return read_stated_total(text)
        except UnreadableRollError:
            raise self.refusal(text) from None


class Choice(Cell):
    def __init__(self, options: Mapping[Any, str]) -> None:
        self.options = options
        self.advice = f"One of: {'; '.join(options.values())}"
        self._values = {loose(str(value)): value for value in options}
        self._values |= {loose(label): value for value, label in options.items()}

    def write(self, value: Any) -> str:
        return self.options[value]

    def read(self, text: str, find: Finder) -> Any:
        if (key := self._key(text)) not in self._values:
            raise self.refusal(text)
        return self._values[key]

    def _key(self, text: str) -> str:
        number = _number_in(text)
        if number is not None:
            return str(number)
        return text if loose(text).isdecimal() else loose(text)  # Folding makes 12 of “1²”.


class Die(Choice):
    """By its sides, or as `d8`."""

    def _key(self, text: str) -> str:
        with suppress(UnreadableRollError):
            if (dice := read_dice(text)).number == 1:
                return str(dice.sides)
        return super()._key(text)


class Tick(Cell):
    options = {True: "Yes", False: "No"}
    advice = "Yes or No"

    def __init__(self, title: str) -> None:
        yes, no = OTHER_ANSWERS.get(folded(title).partition(" ")[0], ((), ()))
        self._answers = dict.fromkeys(YES + yes, True) | dict.fromkeys(NO + no, False)

    def write(self, value: Any) -> str:
        return self.options[value]

    def read(self, text: str, find: Finder) -> bool:
        if folded(text) not in self._answers:
            raise BadCell(f"“{text[:60]}” is neither Yes nor No.")
        return self._answers[folded(text)]


class ItemName(Cell):
    def __init__(self, kinds: list[str]) -> None:
        self.kinds = kinds
        self.advice = f"A name from the armoury ({', '.join(kinds)})"

    def write(self, value: Any) -> str:
        return str(value["name"])

    def read(self, text: str, find: Finder) -> Any:
        return find(text, self.kinds)


class Pairs(Cell):
    """`Sword: 8; Fist: 5`"""

    def __init__(self, values: Cell, known_keys: list[str]) -> None:
        self.values = values
        self.advice = f"“name: value; name: value”. Each value: {values.advice}"
        self._keys = {loose(key): key for key in known_keys}

    def write(self, value: Any) -> str:
        given = [(key, each) for key, each in value.items() if each is not None]
        return "; ".join(f"{_quoted(k)}: {_quoted(self.values.write(v))}" for k, v in given)

    def read(self, text: str, find: Finder) -> Any:
        pairs: dict[str, tuple[str, Any]] = {}
        for entry in _split(text, ";,\n"):
            parts = _split(entry, ":=")
            # In “Sword - 8” the dash could be a minus, and is no part of the name.
            if len(parts) == 1 and not re.search(r"[-+−–—]\s+\S+$", entry):
                parts = entry.rsplit(maxsplit=1)
            if len(parts) != 2:
                raise BadCell(f"Write “{entry[:60]}” as “name: value”.")
            key, value = map(_unquoted, parts)
            key = self._keys.get(loose(key), key)
            if folded(key) in pairs:
                raise BadCell(f"“{key[:60]}” is there twice.")
            pairs[folded(key)] = key, self.values.read(value, find)
        return dict(pairs.values())


class Several(Cell):
    """`Dagger; Rope`"""

    def __init__(self, each: Cell) -> None:
        self.each = each
        self.advice = f"A list with semicolons between. Each: {each.advice}"

    def write(self, value: Any) -> str:
        return "; ".join(_quoted(self.each.write(one)) for one in value)

    def read(self, text: str, find: Finder) -> Any:
        entries = _split(text, ";\n" if re.search("[;\n]", text) else ",")
        return [self.each.read(_unquoted(entry), find) for entry in entries]


class Records(Cell):
    """`Bite, Damage: 2; Claw, Reach: 1`. The first field needs no label."""

    def __init__(self, fields: Mapping[str, Schema]) -> None:
        self.fields = fields
        self._titles = {key: field["title"] for key, field in fields.items()}
        self._cells = {key: cell_for(field, []) for key, field in fields.items()}
        self._keys = {plain(n): key for key in fields for n in (key, self._titles[key])}
        first, *others = self._titles.values()
        shape = ", ".join([first.lower(), *(f"{title}: …" for title in others)])
        self.advice = f"A list with semicolons between. Each: “{shape}”"

    def write(self, value: Any) -> str:
        return "; ".join(map(self._write_one, value))

    def read(self, text: str, find: Finder) -> Any:
        return [self._read_one(entry, find) for entry in _split(text, ";\n")]

    def _write_one(self, record: Mapping[str, Any]) -> str:
        first, *others = (key for key in self.fields if key in record)
        unusual = [key for key in others if self._needs_saying(key, record[key], record[first])]
        words = {key: _quoted(self._cells[key].write(record[key])) for key in (first, *unusual)}
        return ", ".join([words[first], *(f"{self._titles[key]}: {words[key]}" for key in unusual)])

    def _needs_saying(self, key: str, value: object, name: object) -> bool:
        """A default is left out, unless a word in the name would have it read as something else."""
        word = self.fields[key].get("guessed_from")
        return value != self.fields[key].get("default") or bool(word and word in str(name).lower())

    def _read_one(self, entry: str, find: Finder) -> dict[str, Any]:
        record = {}
        for place, part in enumerate(_split(entry, ",")):
            *label, text = _split(part, ":=") or [""]
            key = (
                self._keys.get(plain("".join(label))) if label or place else next(iter(self.fields))
            )
            if key is None or key in record:
                raise BadCell(f"“{part[:60]}” does not fit. {self.advice}.")
            record[key] = self._cells[key].read(_unquoted(text), find)
        return record


def kinds_in(schema: Schema) -> list[str]:
    """The kinds of item that a field takes, if it takes any."""
    cases = [case.get("properties", {}) for case in schema.get("cases", [schema])]
    return [case["kind"]["const"] for case in cases if "const" in case.get("kind", {})]


def cell_for(schema: Schema, known_keys: list[str]) -> Cell:
    if kinds := kinds_in(schema):
        return ItemName(kinds)
    if options := options_of(schema):
        shape = Die if "die" in schema.get("title", "").lower().split() else Choice
        return shape(options)
    if schema["type"] == "object":
        return Pairs(cell_for(schema["additionalProperties"], []), known_keys)
    if schema["type"] == "array":
        each = schema["items"]
        is_record = "properties" in each and not kinds_in(each)
        return Records(each["properties"]) if is_record else Several(cell_for(each, []))
    text = Cell() if schema.get("maxLength", 0) > LONGEST else Line()
    tick = Tick(schema.get("title", ""))
    return {"boolean": tick, "integer": Number(schema), "string": text}[schema["type"]]


def _number_in(text: str) -> int | None:
    # Three noughts after the mark could be thousands.
    found = re.fullmatch(r"'?(?:[+\uff0b]|([-−–\uff0d]))?\s*(\d{1,9})(?:[.,]00?)?\s*", text)
    if not found:
        return None
    return -int(found[2]) if found[1] else int(found[2])


def _split(text: str, marks: str) -> list[str]:
    """At any of the marks that is not within quotes."""
    parts = re.findall(rf'(?:"[^"]*"|[^{marks}])+', text)
    return [part.strip() for part in parts if part.strip()]


def _quoted(text: str) -> str:
    is_plain = text and text == text.strip() and not re.search('[,;:="\n]', text)
    return text if is_plain else '"' + text.replace('"', '""') + '"'


def _unquoted(text: str) -> str:
    return text[1:-1].replace('""', '"') if len(text) > 1 and text[0] == text[-1] == '"' else text
