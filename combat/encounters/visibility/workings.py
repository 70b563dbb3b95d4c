"""Dice and sums. Of an unopened foe a viewer sees the dice, and nothing that his figures are in."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.workings import Working


@dataclass(frozen=True)
class Shown:
    label: str
    value: int | None
    """None where it would give a secret away."""
    who: str = ""
    dice: str = ""
    faces: Sequence[int] = ()
    terms: Sequence["Shown"] = ()
    multiplied: bool = False


def shown(viewer: Viewer, working: Working, holder: int = 0) -> Shown:
    """`holder` is whose sum or card this stands in."""
    owner = working.who or holder
    who = viewer.name(owner) if owner != holder else ""
    label = viewer.words(working.label, owner)
    if working.dice:
        return Shown(label, working.value, who, str(working.dice), working.faces)
    if owner and not viewer.knows(owner):
        parts = [shown(viewer, part, owner) for part in _open_parts(viewer, working.terms)]
        return Shown(label, None, who, terms=parts)
    terms = [shown(viewer, term, owner) for term in working.terms]
    secret = any(term.value is None for term in terms)
    value = None if secret else working.value
    return Shown(label, value, who, terms=terms, multiplied=working.multiplied)


def _open_parts(viewer: Viewer, terms: Sequence[Working]) -> Iterator[Working]:
    """Within a secret sum: the dice, and the sums of anyone whose numbers are no secret."""
    for term in terms:
        if term.dice or (term.who and viewer.knows(term.who)):
            yield term
        else:
            yield from _open_parts(viewer, term.terms)
