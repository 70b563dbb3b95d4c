"""One encounter as a single figure runs through a range."""

from collections.abc import Callable, Iterator
from copy import deepcopy
from dataclasses import dataclass, replace
from functools import partial, reduce
from math import ceil
from operator import getitem
from typing import Any

from django import forms
from django.http import QueryDict
from pydantic import ValidationError

from characters.campaigns.models import Member
from characters.forms.schema import Schema, fields_of, noted_fields, schema_of, worded
from combat.lab.experiments import Experiment
from combat.lab.forms import SourceForm, pick, with_defaults
from combat.lab.house_rule_wording import rules_in_words
from combat.lab.setups import Group, groups, with_edited_sheets, with_house, with_more, without
from combat.rules.core.limits import MOST_FIGHTERS
from combat.rules.core.system import AnySystem
from combat.rules.core.validation_wording import first_in_plain_words
from combat.rules.forecast.setup import Setup

MOST_POINTS = 11
HOUSE_RULES = "House rules"

Path = tuple[str | int, ...]


@dataclass(frozen=True)
class Figure:
    owner: str
    label: str
    now: int | None
    least: int
    most: int
    at: Callable[[int], Setup]
    public_name: str
    """As much of its owner and label as players may be told."""
    is_secret: bool
    """Whether its present value is kept from them."""

    @property
    def name(self) -> str:
        return f"{self.owner} · {self.label}"

    def from_the_bottom(self) -> tuple[int, int]:
        """A range that owes nothing to its present value."""
        first = max(self.least, 0)
        return first, min(self.most, 100 if self.most > MOST_FIGHTERS else first + 10)

    def cases(self, first: int, last: int) -> dict[str, Setup]:
        step = ceil((last - first) / (MOST_POINTS - 1))
        return {str(n): self.at(n) for n in [*range(first, last, step), last]}

    def around(self) -> tuple[int, int]:
        now = max(self.least, 10) if self.now is None else self.now
        reach = max(4, abs(now) // 2)
        return max(self.least, now - reach), min(self.most, now + reach)


def _numbers(
    schema: Schema, value: Any, path: Path = (), label: str = ""
) -> Iterator[tuple[Path, str, Any, int, int]]:
    """Each whole number with a range: its place, label, value, least and most."""
    if schema.get("type") == "integer" and {"minimum", "maximum"} <= schema.keys():
        yield path, label, value, schema["minimum"], schema["maximum"]
    parts = fields_of(schema) if value else {}
    if isinstance(value, dict):
        any_key = schema.get("additionalProperties") or {}
        parts = {key: parts.get(key) or any_key | {"title": worded(key)} for key in value}
    for key, part in parts.items():
        title = f"{label}: {part['title']}" if label else part["title"]
        yield from _numbers(part, value[key], (*path, key), title)


def _put(path: Path, number: int, whole: Any) -> None:
    reduce(getitem, path[:-1], whole)[path[-1]] = number


def _house_at(system: AnySystem, setup: Setup, path: Path, number: int) -> Setup:
    _put(path, number, house := deepcopy(setup.start.house))
    return with_house(setup, system.house_rules.model_validate(house))


def _sheet_at(system: AnySystem, setup: Setup, group: Group, path: Path, number: int) -> Setup:
    return with_edited_sheets(system, setup, group.ids, partial(_put, path, number))


def _count_at(setup: Setup, group: Group, count: int) -> Setup:
    """Any more than there are now come fresh."""
    fresh = replace(
        group.first, state={}, effects=(), came_under=(), counts=(), thrown=(), target=0
    )
    return with_more(without(setup, group.ids[count:]), fresh, count - len(group.ids))


def _count_of(setup: Setup, group: Group) -> Figure:
    count = len(group.members)
    room = MOST_FIGHTERS - len(setup.fighters) + count
    at, public_name = partial(_count_at, setup, group), f"{group.public_name} · How many"
    return Figure(
        group.name, "How many", count, 1, room, at, public_name, len(group.in_sight) < count
    )


def _sheet_of(system: AnySystem, setup: Setup, group: Group) -> Iterator[tuple[Path, Figure]]:
    is_secret = not any(member.opened for member in group.in_sight)
    is_named = any(not member.cover for member in group.in_sight)
    sheet = setup.sheets[group.first.sheet]
    notes = system.field_notes(system.house_rules.model_validate(setup.start.house), system.sheet)
    asked = {k: f for k, f in noted_fields(system.sheet, notes).items() if "unasked" not in f}
    for path, label, now, least, most in _numbers({"properties": asked}, sheet):
        # The rest of a label can tell what he is: “Skills: Cold touch”.
        public_name = f"{group.public_name} · {label if is_named else label.partition(':')[0]}"
        at = partial(_sheet_at, system, setup, group, path)
        yield path, Figure(group.name, label, now, least, most, at, public_name, is_secret)


def figures(system: AnySystem, setup: Setup) -> dict[str, Figure]:
    found: dict[Path, Figure] = {}
    for group in sorted(groups(setup), key=lambda group: group.first.character is not None):
        id_ = group.first.id
        if group.first.character is None:
            found[id_,] = _count_of(setup, group)
        found |= {(id_, *path): figure for path, figure in _sheet_of(system, setup, group)}
    declared: type = system.house_rules
    for path, label, now, least, most in _numbers(schema_of(declared), setup.start.house):
        at, name = partial(_house_at, system, setup, path), f"{HOUSE_RULES} · {label}"
        found["house", *path] = Figure(
            HOUSE_RULES, label, now, least, most, at, name, is_secret=False
        )
    return {".".join(map(str, path)): figure for path, figure in found.items()}


class Sweep(forms.Form):
    first = forms.IntegerField(label="From", required=False)
    last = forms.IntegerField(label="To", required=False)

    def __init__(self, member: Member, source: SourceForm, data: QueryDict) -> None:
        self.source, self.system = source, member.campaign.rules
        self.figures = figures(self.system, source.setup)
        super().__init__(with_defaults(data, figure=next(iter(self.figures))))
        owners: dict[str, list[tuple[str, str]]] = {}
        for key, figure in self.figures.items():
            now = "" if figure.now is None else f" (now {figure.now})"
            owners.setdefault(figure.owner, []).append((key, f"{figure.name}{now}"))
        self.fields["figure"] = pick("Figure", owners.items())

    def clean(self) -> None:
        if self.errors:
            return
        figure = self.figures[self.cleaned_data["figure"]]
        ends = []
        for name, usual in zip(("first", "last"), figure.around(), strict=True):
            ends.append(usual if self.cleaned_data[name] is None else self.cleaned_data[name])
            if not figure.least <= ends[-1] <= figure.most:
                self.add_error(name, f"This figure runs from {figure.least} to {figure.most}.")
        first, last = ends
        if not self.errors and first >= last:
            self.add_error("last", f"This should be more than {first}.")
        if not self.errors:
            is_typed = None not in (self.cleaned_data["first"], self.cleaned_data["last"])
            try:
                self.cases = self.public_cases = figure.cases(first, last)
                # A range around a secret value would give it away.
                if figure.is_secret and not is_typed:
                    self.public_cases = figure.cases(*figure.from_the_bottom())
            except ValidationError as failure:
                self.add_error("figure", first_in_plain_words(failure))

    def experiment(self) -> Experiment | None:
        if not self.is_valid():
            return None
        axis = self.figures[self.cleaned_data["figure"]].name
        method = "The same fight at each value, with all else as it is."
        return Experiment(f"{self.source.title}: {axis}", method, "curve", self.cases, axis)

    def for_players(self, shown: Experiment) -> Experiment:
        axis = self.figures[self.cleaned_data["figure"]].public_name
        first, *_, last = self.public_cases
        title = f"{self.source.title}: {axis}, from {first} to {last}"
        rules = rules_in_words(self.system, self.source.setup)
        method = f"The same fight at each value, under {rules}."
        return replace(shown, title=title, method=method, cases=self.public_cases, axis=axis)
