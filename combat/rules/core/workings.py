"""Numbers that can say where they came from."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import prod

from combat.rules.core.dice import Dice


@dataclass(unsafe_hash=True, slots=True)
class Working:
    """A roll, a sum or one term of a sum. It never changes, but is quicker to make unfrozen."""

    label: str
    value: int
    who: int = 0
    """The fighter whose secret this is. A term with none belongs to the sum that holds it."""
    dice: Dice | None = None
    faces: tuple[int, ...] = ()
    """Empty where real dice were entered as a total."""
    terms: tuple["Working", ...] = ()
    multiplied: bool = False
    """Its terms are multiplied together, and not added."""

    def __neg__(self) -> "Working":
        return Working(
            self.label, -self.value, self.who, self.dice, self.faces, self.terms, self.multiplied
        )

    def __abs__(self) -> "Working":
        return -self if self.value < 0 else self


class Explained(int):
    """An ordinary integer that carries its working, so that rules can calculate with it."""

    working: Working

    @staticmethod
    def by(working: Working) -> "Explained":
        number = Explained(working.value)
        number.working = working
        return number

    def __neg__(self) -> "Explained":
        return Explained.by(-self.working)


def rolled(label: str, who: int, dice: Dice, faces: Sequence[int]) -> Explained:
    """A throw, given each die's face or only their total."""
    shown = tuple(faces) if len(faces) == dice.number else ()
    return Explained.by(Working(label, sum(faces), who, dice, shown))


def summed(label: str, who: int, terms: Mapping[str, int]) -> Explained:
    kept: list[Working] = []
    for name, value in terms.items():
        if not isinstance(value, Explained):
            if value:
                kept.append(Working(name.replace("_", " "), value))
        elif _is_part_of_sum(value.working, who):
            kept.extend(value.working.terms)
        else:
            # Kept even at 0: that a foe's figure is 0 is his secret too.
            kept.append(value.working)
    return Explained.by(Working(label, int(sum(terms.values())), who, terms=tuple(kept)))


def multiplied(label: str, who: int, factors: Mapping[str, int]) -> Explained:
    terms = tuple(
        value.working if isinstance(value, Explained) else Working(name.replace("_", " "), value)
        for name, value in factors.items()
    )
    return Explained.by(Working(label, prod(factors.values()), who, terms=terms, multiplied=True))


def rolls_in(workings: Sequence[Working]) -> Iterator[Working]:
    for working in workings:
        if working.dice:
            yield working
        yield from rolls_in(working.terms)


def _is_part_of_sum(working: Working, who: int) -> bool:
    """A fighter's own subtotal reads better as its terms, unless it is being taken away."""
    added = not working.multiplied and working.value == sum(term.value for term in working.terms)
    return working.dice is None and working.who in (0, who) and added
