"""Pieces of the fight page that come out the same step after step, and so are drawn once."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import lru_cache
from typing import Any

from markupsafe import Markup
from pydantic_core import to_json

from combat.encounters.sight.desk import Asked
from combat.rules.controls import Choice, Control, holds

Macro = Callable[..., Markup]

# Users' text is escaped, so this can come from nowhere else.
ANY_SLOT = Markup("<slot>")


@dataclass(frozen=True)
class _Drawing:
    macro: Macro
    depends_on: bytes
    arguments: tuple[Any, ...] = field(compare=False)


@lru_cache(2048)
def _drawn(drawing: _Drawing) -> Markup:
    return drawing.macro(*drawing.arguments)


def drawn(macro: Macro, *arguments: object) -> Markup:
    return _drawn(_Drawing(macro, to_json(arguments), arguments))


def drawn_control(macro: Macro, prompt: Asked, control: Control, compact: bool) -> Markup:
    """Like fighters have like controls, which differ only in the slot that names their fields."""
    default = prompt.default
    state = [default.get(control.name), holds(control.when, default)]
    if isinstance(control, Choice):
        state += [[holds(o.when, default) for o in control.options], default.get(control.notes_by)]
    place = [one.name for one in prompt.controls].index(control.name)
    depends_on = to_json([control, state, place, compact, prompt.body])
    arguments = (replace(prompt, slot=ANY_SLOT), control, compact)
    html = _drawn(_Drawing(macro, depends_on, arguments))
    return html.replace(ANY_SLOT, prompt.slot)
