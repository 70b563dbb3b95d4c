"""The few controls that every prompt is made of. Each knows its legal values.

A round makes and stores hundreds. So they are not frozen, though they never change, and they hold
lists and dicts, which Pydantic stores without calling back into Python.
"""

import re
from dataclasses import KW_ONLY, dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from combat.rules.core.dice import D10, D100, Dice, read_tens_and_units

Values = dict[str, Any]
Allowed = list[str | int | bool]
When = list[dict[str, Allowed]]
"""Alternatives, each naming values that earlier controls must have. Empty means always."""

_NOT_TEXT = re.compile(r"[\x00-\x1f\ud800-\udfff]")


class IllegalValueError(ValueError):
    """A value that its control does not offer."""


def holds(when: When, earlier: Values) -> bool:
    for case in when:
        for name, allowed in case.items():
            if earlier.get(name) not in allowed:
                break
        else:
            return True
    return not when


def whole(value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, int):
        message = "Enter a whole number."
        raise IllegalValueError(message)
    return value


def alias(number: int) -> str:
    """Names a hit location by its number among the options, from 1, where its key is a secret."""
    return f"part {number}"


@dataclass
class Option:
    value: str | int
    label: str = ""
    note: str = ""
    _: KW_ONLY
    fighter: int = 0
    """Whose name follows the label. Names are filled in on reading, since some are secret."""
    when: When = field(default_factory=list)
    notes: dict[str, str] = field(default_factory=dict)
    """In place of `note`, one for each value of the control that `notes_by` names."""
    once: bool = False
    """Never filled in again as the last choice."""
    minor: bool = False
    """Seldom wanted, so a small screen folds it away."""
    gives_up: bool = False
    """Never filled in for a player."""
    cost: str = ""
    """What it uses up, in a word or two: "1 Stance". Unlike a note, it is never folded away."""


@dataclass
class BaseControl:
    name: str
    label: str
    _: KW_ONLY
    when: When = field(default_factory=list)
    minor: bool = False
    look: str = ""
    """Names a template of the system's own, or "body" for a body figure."""

    def applies(self, earlier: Values) -> bool:
        return holds(self.when, earlier)


@dataclass
class Choice(BaseControl):
    options: list[Option]
    notes_by: str = ""

    def offered(self, earlier: Values) -> list[Option]:
        return [option for option in self.options if holds(option.when, earlier)]

    def applies(self, earlier: Values) -> bool:
        if holds(self.when, earlier):
            for option in self.options:
                if holds(option.when, earlier):
                    return True
        return False

    def _legal(self, value: object, earlier: Values) -> str | int:
        typed = str(value)
        if self.look == "body":
            keys = {alias(n): str(one.value) for n, one in enumerate(self.options, 1)}
            typed = keys.get(typed, typed)
        for option in self.options:
            if str(option.value) == typed and holds(option.when, earlier):
                return option.value
        message = f"“{value}” cannot be chosen now."
        raise IllegalValueError(message)


@dataclass
class Pick(Choice):
    """One of some options."""

    kind: Literal["pick"] = "pick"

    def check(self, value: object, earlier: Values) -> str | int:
        return self._legal(value, earlier)

    def first(self, earlier: Values) -> str | int:
        return self.offered(earlier)[0].value

    def is_open(self, earlier: Values) -> bool:
        return len(self.offered(earlier)) > 1


@dataclass
class Several(Choice):
    """Any of some options."""

    least: int = 0
    once: bool = False
    kind: Literal["several"] = "several"

    def check(self, value: object, earlier: Values) -> list[str | int]:
        if not isinstance(value, list | tuple):
            message = "Give a list of options."
            raise IllegalValueError(message)
        chosen = {self._legal(one, earlier) for one in value}
        if len(chosen) < self.least:
            message = f"Choose at least {self.least}."
            raise IllegalValueError(message)
        return [option.value for option in self.offered(earlier) if option.value in chosen]

    def first(self, earlier: Values) -> list[str | int]:
        return [option.value for option in self.offered(earlier)[: self.least]]

    def is_open(self, earlier: Values) -> bool:
        return len(self.offered(earlier)) > self.least


@dataclass
class Tick(BaseControl):
    """Yes or no."""

    note: str = ""
    once: bool = False
    cost: str = ""
    """As an option's."""
    kind: Literal["tick"] = "tick"

    def check(self, value: object, _earlier: Values) -> bool:
        if not isinstance(value, bool):
            message = "Answer true or false."
            raise IllegalValueError(message)
        return value

    def first(self, _earlier: Values) -> bool:
        return False

    def is_open(self, _earlier: Values) -> bool:
        return True


@dataclass
class Number(BaseControl):
    least: int
    most: int
    note: str = ""
    kind: Literal["number"] = "number"

    def check(self, value: object, _earlier: Values) -> int:
        number = whole(value)
        if not self.least <= number <= self.most:
            message = f"Enter a number from {self.least} to {self.most}."
            raise IllegalValueError(message)
        return number

    def first(self, _earlier: Values) -> int:
        return self.least

    def is_open(self, _earlier: Values) -> bool:
        return self.most > self.least


@dataclass
class Words(BaseControl):
    """A line of text, which may be left empty."""

    longest: int
    kind: Literal["words"] = "words"

    def check(self, value: object, _earlier: Values) -> str:
        if not isinstance(value, str) or _NOT_TEXT.search(words := " ".join(value.split())):
            message = "Give a line of text."
            raise IllegalValueError(message)
        if len(words) > self.longest:
            message = f"Use at most {self.longest} characters. This has {len(words)}."
            raise IllegalValueError(message)
        return words

    def first(self, _earlier: Values) -> str:
        return ""

    def is_open(self, _earlier: Values) -> bool:
        return True


@dataclass
class Share:
    """One place that a split's points can go."""

    key: str
    label: str
    fighter: int = 0
    least: int = 0
    """The fewest points that it can be given, if it is given any."""
    required: bool = False


@dataclass
class Split(BaseControl):
    """Points shared out, up to a total."""

    total: int
    shares: list[Share]
    ready: dict[str, dict[str, int]] = field(default_factory=dict)
    """Whole splits to take with one tap, by label."""
    kind: Literal["split"] = "split"

    def check(self, value: object, _earlier: Values) -> dict[str, int]:
        if not isinstance(value, dict) or not value.keys() <= {s.key for s in self.shares}:
            message = f"Give points for: {', '.join(share.key for share in self.shares)}."
            raise IllegalValueError(message)
        points = {share.key: whole(value.get(share.key, 0)) for share in self.shares}
        for share in self.shares:
            given = points[share.key]
            if given < share.least and (given or share.required):
                message = f"{share.label} needs at least {share.least}."
                raise IllegalValueError(message)
        if (spent := sum(points.values())) > self.total:
            message = f"That is {spent} points, and there are only {self.total}."
            raise IllegalValueError(message)
        return points

    def first(self, _earlier: Values) -> dict[str, int]:
        return {share.key: share.least if share.required else 0 for share in self.shares}

    def is_open(self, earlier: Values) -> bool:
        return bool(self.shares) and sum(self.first(earlier).values()) < self.total


@dataclass
class Faces(BaseControl):
    """What real dice show. An empty list leaves the throw to the app."""

    dice: Dice
    pool: bool = False
    """Whether each face matters. Otherwise the total will do."""
    kind: Literal["faces"] = "faces"

    def check(self, value: object, _earlier: Values) -> list[int]:
        faces = [whole(face) for face in (value if isinstance(value, list) else [value])]
        number, sides = self.dice
        if self.dice == D100 and len(faces) == 2:
            tens, units = faces
            if tens in range(0, 100, 10) and units in range(10):
                return [read_tens_and_units(faces)]
        elif sides == D10.sides and len(faces) == number:
            faces = [face or sides for face in faces]
        if len(faces) in (0, number) and all(1 <= face <= sides for face in faces):
            return faces
        if not self.pool and len(faces) == 1 and number <= faces[0] <= number * sides:
            return faces
        each = f"{number} faces, each from 1 to {sides}"
        wanted = each if self.pool and number > 1 else f"{number} to {number * sides}"
        message = f"{self.dice} shows {wanted}."
        raise IllegalValueError(message)

    def first(self, _earlier: Values) -> list[int]:
        return []

    def is_open(self, _earlier: Values) -> bool:
        return True


Control = Annotated[
    Pick | Several | Tick | Number | Words | Split | Faces, Field(discriminator="kind")
]


def each_option(control: Control, chosen: Values) -> list[tuple[Any, str]]:
    """The values that are worth comparing, each with its label."""
    if isinstance(control, Pick):
        return [(o.value, o.label) for o in control.offered(chosen) if not o.minor]
    if isinstance(control, Several):
        return [([o.value], o.label) for o in control.offered(chosen)]
    if isinstance(control, Number):
        return [(n, str(n)) for n in range(control.least, control.most + 1)]
    if isinstance(control, Tick):
        return [(False, "No"), (True, "Yes")]
    if isinstance(control, Split):
        return [(dict(points), label) for label, points in control.ready.items()]
    return []
