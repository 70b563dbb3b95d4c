"""How a system answers a question about one attack, by running its own rules."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from combat.rules.core.fighter import FighterT
from combat.rules.core.sheets import StrictModel


class IllegalChoiceError(ValueError):
    """A question asks for the odds of something that the rules forbid. It names the choice."""


class NoChoices(StrictModel):
    pass


def opponents(kind: type[FighterT], house: Any, attacker: Any, defender: Any) -> list[FighterT]:
    """The two sides of a question as fighters, numbered 1 and 2."""
    return [
        kind(id=number, name="", side=number, sheet=side.sheet, state=side.state, house=house)
        for number, side in enumerate((attacker, defender), 1)
    ]


@dataclass(frozen=True)
class Odds:
    attacker: type[StrictModel]
    """A model with `sheet`, `state` and `choices`, each with a default."""
    defender: type[StrictModel]
    outcomes: Callable[[Any, Any, Any], Mapping[str, Fraction]]
    """From the house rules, the attacker and the defender, each outcome's exact chance."""
    wording: Callable[[str], str]
    """An outcome's key as a person would say it."""
    effort: Callable[[Any, Any], int] = lambda house, attacker: 1
    """About how many plain attacks could be worked out in the time that this one takes."""
    own_locations: Sequence[str] = ()
    """The fields of a side, such as `state.wounds`, that name its own hit locations."""
    others_locations: Sequence[str] = ()
