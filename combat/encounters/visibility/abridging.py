"""Keeps many prompts in a large fight from each listing every target."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from combat.encounters.visibility.desk import Asked
from combat.rules.prompts.controls import Choice, Control, Option, When

MOST_TARGETS = 2000
"""Listed among all the prompts of one page or reply, before the rest are abridged."""
FEW = 12


def abridged(prompts: Iterable[Asked]) -> list[Asked]:
    """The first are whole. Later ones offer only their default's targets, and say so."""
    shown, listed = [], 0
    for prompt in prompts:
        long = [one for one in prompt.controls if isinstance(one, Choice) and _is_long(one)]
        shown.append(_cut(prompt, long) if long and listed >= MOST_TARGETS else prompt)
        listed += sum(len(choice.options) for choice in long)
    return shown


def _is_long(choice: Choice) -> bool:
    return len(choice.options) > FEW and bool(choice.options[-1].fighter)


def _cut(prompt: Asked, long: Sequence[Choice]) -> Asked:
    kept = {choice.name: _chosen(choice, prompt.default.get(choice.name)) for choice in long}

    def narrowed(when: When) -> When:
        return [
            {
                name: [o.value for o in kept[name] if o.value in allowed]
                if name in kept
                else allowed
                for name, allowed in case.items()
            }
            for case in when
        ]

    def cut(control: Control) -> Control:
        if not isinstance(control, Choice):
            return replace(control, when=narrowed(control.when))
        options = [
            replace(option, when=narrowed(option.when)) if option.when else option
            for option in kept.get(control.name, control.options)
        ]
        return replace(control, when=narrowed(control.when), options=options)

    return replace(prompt, controls=[*map(cut, prompt.controls)], abridged=True)


def _chosen(choice: Choice, default: object) -> list[Option]:
    values = default if isinstance(default, list) else [default]
    return [option for option in choice.options if option.value in values] or choice.options[:1]
