"""A prompt is data: who is asked, what for, the legal options and a default."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from secrets import token_hex

from combat.rules.core.errors import FieldError
from combat.rules.core.workings import Working
from combat.rules.prompts.controls import (
    Control,
    Faces,
    IllegalValueError,
    Option,
    Pick,
    Several,
    Split,
    Tick,
    Values,
    Words,
)

OF_A_CHECK = "check/"
"""How the key begins, for dice that are no part of the exchange."""


@dataclass
class Prompt:
    key: str
    """Who is asked and what for. It names the answer within its exchange."""
    who: int
    title: str
    controls: list[Control]
    default: Values
    about: int = 0
    """Whose name follows the title."""
    hint: str = ""
    verb: str = ""
    sealed: bool = False
    after_roll: bool = False
    workings: tuple[Working, ...] = ()
    body: int = 0
    """Whose hit locations a body figure shows, where they are not his own."""
    has_odds: bool = False
    for_gm: bool = False
    ranges: dict[str, int] = field(default_factory=dict)
    """For a choice of action on a field, the range of each weapon that he could attack with."""
    advised: bool = False
    """Its default is fit for a player. A tactic's may follow from a foe's numbers."""
    draft: Values = field(default_factory=dict)
    """What its chooser had filled in before it was reopened. Nobody else may see it."""
    id: str = ""
    """New whenever the prompt is reopened or its options change."""

    @property
    def is_roll(self) -> bool:
        return isinstance(self.controls[0], Faces)

    @property
    def is_check(self) -> bool:
        return self.key.startswith(OF_A_CHECK)

    @property
    def filled_in(self) -> Values:
        """As its chooser finds it."""
        if not self.draft:
            return self.default
        return self.default | settle(self.controls, self.draft, self.default)

    def asks_the_same_as(self, other: "Prompt") -> bool:
        same_setting = self.about == other.about and self.advised == other.advised
        return same_setting and self.controls == other.controls

    def check(self, given: Values) -> Values:
        """The whole answer, with defaults for what was not given."""
        if unknown := given.keys() - {control.name for control in self.controls}:
            name = min(unknown)
            raise FieldError(name, f"There is no choice called “{name}”.", prompt=self.id)
        values: Values = {}
        for control in applicable(self.controls, values):
            if control.name not in given:
                values[control.name] = _nearest(control, [self.draft, self.default], values)
                continue
            try:
                values[control.name] = control.check(given[control.name], values)
            except IllegalValueError as error:
                raise FieldError(control.name, str(error), prompt=self.id) from error
        return values


def renew_ids(prompts: Sequence[Prompt], still_open: Sequence[Prompt]) -> None:
    """A prompt keeps its id only while it stays open with the same options."""
    before = {prompt.key: prompt for prompt in still_open}
    for prompt in prompts:
        old = before.get(prompt.key)
        prompt.id = old.id if old and old.asks_the_same_as(prompt) else token_hex(8)


def applicable(controls: Sequence[Control], values: Values) -> Iterator[Control]:
    """The controls that apply, as the caller fills in `values` for each in turn."""
    return (control for control in controls if control.applies(values))


def settle(controls: Sequence[Control], *wishes: Values) -> Values:
    """A legal answer that takes each value from the first wish to have a legal one."""
    values: Values = {}
    for control in applicable(controls, values):
        values[control.name] = _nearest(control, wishes, values)
    return values


def _nearest(control: Control, wishes: Sequence[Values], earlier: Values) -> object:
    for wish in wishes:
        if control.name in wish:
            with suppress(IllegalValueError):
                return control.check(wish[control.name], earlier)
    return control.first(earlier)


def has_one_answer(controls: Sequence[Control]) -> bool:
    values: Values = {}
    for control in applicable(controls, values):
        if control.is_open(values):
            return False
        values[control.name] = control.first(values)
    return True


def without_one_offs(controls: Sequence[Control], last: Values) -> Values:
    """A last answer, less the choices that nobody means to repeat unasked."""
    once = {c.name for c in controls if isinstance(c, Tick | Several) and c.once}
    once |= {name for name, option in _picked(controls, last) if option.once}
    once |= {control.name for control in controls if isinstance(control, Words)}
    once |= outdated_splits(controls, last)
    return {name: value for name, value in last.items() if name not in once}


def outdated_splits(controls: Sequence[Control], values: Values) -> set[str]:
    """An old split may still be legal, but it gives nothing to a share that is new."""
    splits = (c for c in controls if isinstance(c, Split) and c.name in values)
    return {c.name for c in splits if values[c.name].keys() != {share.key for share in c.shares}}


def without_giving_up(controls: Sequence[Control], advice: Values) -> Values:
    """A tactic's answer, fit to offer a player, who decides for himself when he is beaten."""
    beaten = {name for name, option in _picked(controls, advice) if option.gives_up}
    return {name: value for name, value in advice.items() if name not in beaten}


def _picked(controls: Sequence[Control], values: Values) -> Iterator[tuple[str, Option]]:
    for control in controls:
        if isinstance(control, Pick):
            value = values.get(control.name)
            yield from ((control.name, o) for o in control.options if o.value == value)
