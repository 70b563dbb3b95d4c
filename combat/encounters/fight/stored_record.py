"""A record in which no long list of options is stored twice.

A hundred prompts that each offer a hundred targets would otherwise make up nearly all of it.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, fields, replace
from typing import Any

from pydantic import NonNegativeInt
from pydantic_core import to_json

from combat.rules.live.record import Record
from combat.rules.prompts.controls import Choice, Option
from combat.rules.prompts.prompt import Prompt

LONG = 12


@dataclass
class StoredRecord(Record):
    options: list[Option] = field(default_factory=list)
    lists: list[list[NonNegativeInt]] = field(default_factory=list)
    """Each as places in `options`."""
    taken_out: list[tuple[NonNegativeInt, NonNegativeInt]] = field(default_factory=list)
    """The place of a choice among all of the record's, and that of its options in `lists`."""

    @staticmethod
    def of(record: Record) -> "StoredRecord":
        stored = StoredRecord(**_contents(record))
        if any(len(choice.options) > LONG for choice in _choices(record)):
            stored.prompts = [*map(_with_own_choices, record.prompts)]
            stored.sealed = [*map(_with_own_choices, record.sealed)]
            stored._take_out_long_lists()
        return stored

    def _take_out_long_lists(self) -> None:
        by_value: dict[bytes, int] = {}
        by_identity: dict[int, int] = {}
        lists: dict[tuple[int, ...], int] = {}

        def place_of(option: Option) -> int:
            place = by_value.setdefault(to_json(option), len(self.options))
            if place == len(self.options):
                self.options.append(option)
            by_identity[id(option)] = place
            return place

        for number, choice in enumerate(_choices(self)):
            if len(choice.options) > LONG:
                places = tuple(
                    by_identity[id(option)] if id(option) in by_identity else place_of(option)
                    for option in choice.options
                )
                self.taken_out.append((number, lists.setdefault(places, len(lists))))
                choice.options = []
        self.lists = [list(places) for places in lists]

    def whole(self) -> Record:
        lists = [[self.options[place] for place in places] for places in self.lists]
        choices = list(_choices(self)) if lists else []
        for number, place in self.taken_out:
            choices[number].options = lists[place]
        return Record(**_contents(self))


def _contents(record: Record) -> dict[str, Any]:
    return {each.name: getattr(record, each.name) for each in fields(Record)}


def _choices(record: Record) -> Iterator[Choice]:
    for prompt in (*record.prompts, *record.sealed):
        yield from (control for control in prompt.controls if isinstance(control, Choice))


def _with_own_choices(prompt: Prompt) -> Prompt:
    controls = [replace(one) if isinstance(one, Choice) else one for one in prompt.controls]
    return replace(prompt, controls=controls)
