"""The dice that rules ask for."""

from collections.abc import Sequence
from typing import NamedTuple


class Dice(NamedTuple):
    """Like dice, thrown at once."""

    number: int
    sides: int

    def __str__(self) -> str:
        return f"{self.number if self.number > 1 else ''}d{self.sides}"


D10, D100 = Dice(1, 10), Dice(1, 100)


def read_tens_and_units(faces: Sequence[int]) -> int:
    """A tens die (00 to 90) and a units die (0 to 9), where 00 and 0 is 100."""
    return sum(faces) or 100
