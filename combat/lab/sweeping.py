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
from characters.forms.declared import in_plain_words
from characters.forms.schema import Schema, schema_of, worded
from combat.lab.experiments import Experiment
from combat.lab.forms import SourceForm, pick, with_defaults
from combat.lab.setups import Group, groups, with_edited_sheets, with_house, with_more, without
from combat.rules.bounds import MOST_FIGHTERS
from combat.rules.forecasting import Setup
from combat.rules.system import AnySystem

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

    def around(self) -> tuple[int, int]:
        now = max(self.least, 10) if self.now is None else self.now
        reach = max(4, abs(now) // 2)
        return max(self.least, now - reach), min(self.most, now + reach)


def _numbers(
    schema: Schema, value: Any, path: Path = (), label: str = ""
) -> Iterator[tuple[Path, str, Any, Schema]]:
    """Each whole number with a range, where it is and what it is called."""
    if schema.get("type") == "integer" and {"minimum", "maximum"} <= schema.keys():
        yield path, label, value, schema
    parts: dict[Any, Schema] = {}
    if isinstance(value, dict):
        any_key = schema.get("additionalProperties") or {}
        parts = {
            key: schema.get("properties", {}).get(key) or any_key | {"title": worded(key)}
            for key in value
        }
    elif isinstance(value, list):
        parts = dict(enumerate(schema.get("prefixItems", ())))
    for key, part in parts.items():
        title = part.get("title") or worded(key)
        yield from _numbers(part, value[key], (*path, key), f"{label}: {title}" if label else title)


def _put(path: Path, number: int, whole: Any) -> None:
    reduce(getitem, path[:-1], whole)[path[-1]] = number


def _house_at(system: AnySystem, setup: Setup, path: Path, number: int) -> Setup:
    _put(path, number, house := deepcopy(setup.start.house))
    return with_house(setup, system.house_rules.model_validate(house))


def _sheet_at(system: AnySystem, setup: Setup, group: Group, path: Path, number: int) -> Setup:
    return with_edited_sheets(system, setup, group.ids, partial(_put, path, number))


def _count_at(setup: Setup, group: Group, count: int) -> Setup:
    """Any more than there are now come fresh."""
    fresh = replace(group.first, state={}, effects=(), target=0)
    return with_more(without(setup, group.ids[count:]), fresh, count - len(group.ids))


def figures(system: AnySystem, setup: Setup) -> dict[str, Figure]:
    found = {}

    def add(key: object, owner: str, declared: type, values: Any, at: Callable[..., Setup]) -> None:
        for path, label, now, schema in _numbers(schema_of(declared), values):
            bounds = schema["minimum"], schema["maximum"]
            found[".".join(map(str, (key, *path)))] = Figure(
                owner, label, now, *bounds, partial(at, path)
            )

    for group in sorted(groups(setup), key=lambda group: group.first.character is not None):
        id_, count = group.first.id, len(group.members)
        if group.first.character is None:
            room = MOST_FIGHTERS - len(setup.fighters) + count
            found[str(id_)] = Figure(
                group.name, "How many", count, 1, room, partial(_count_at, setup, group)
            )
        sheet = setup.sheets[group.first.sheet]
        add(id_, group.name, system.sheet, sheet, partial(_sheet_at, system, setup, group))
    add(
        "house",
        HOUSE_RULES,
        system.house_rules,
        setup.start.house,
        partial(_house_at, system, setup),
    )
    return found


class Sweep(forms.Form):
    first = forms.IntegerField(label="From", required=False)
    last = forms.IntegerField(label="To", required=False)

    def __init__(self, member: Member, source: SourceForm, data: QueryDict) -> None:
        self.source, self.figures = source, figures(member.campaign.rules, source.setup)
        super().__init__(with_defaults(data, figure=next(iter(self.figures))))
        owners: dict[str, list[tuple[str, str]]] = {}
        for key, figure in self.figures.items():
            now = "" if figure.now is None else f" (now {figure.now})"
            owners.setdefault(figure.owner, []).append(
                (key, f"{figure.owner} · {figure.label}{now}")
            )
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
            step = ceil((last - first) / (MOST_POINTS - 1))
            try:
                self.cases = {str(n): figure.at(n) for n in [*range(first, last, step), last]}
            except ValidationError as failure:
                self.add_error("figure", in_plain_words(failure.errors()[0]))

    def experiment(self) -> Experiment | None:
        if not self.is_valid():
            return None
        figure = self.figures[self.cleaned_data["figure"]]
        axis = f"{figure.owner} · {figure.label}"
        method = "The same fight at each value, with all else as it is."
        return Experiment(f"{self.source.title}: {axis}", method, "curve", self.cases, axis)
