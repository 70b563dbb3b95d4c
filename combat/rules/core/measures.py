"""How a system counts harm and healing, and what it can test."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

DIFFICULTIES = {-2: "Very easy", -1: "Easy", 0: "Ordinary", 1: "Hard", 2: "Very hard"}


@dataclass(frozen=True)
class Scale:
    """Amounts from 1 up: a number in some `wording`, or one of a few grades with `names`."""

    wording: str = "{}"
    """As in "{} damage". An "(s)" is there only for more than one: "{} point(s)"."""
    most: int = 999
    names: tuple[str, ...] = ()

    @property
    def highest(self) -> int:
        return len(self.names) or self.most

    def words(self, amount: int) -> str:
        if self.names:
            return self.names[amount - 1]
        return self.wording.format(amount).replace("(s)", "" if amount == 1 else "s")

    def checked(self, amount: int) -> int:
        if not 1 <= amount <= self.highest:
            message = f"give a number from 1 to {self.highest}"
            raise ValueError(message)
        return amount

    def schema(self) -> dict[str, Any]:
        """What to add to an integer's JSON schema, so that a form asks for it in these terms."""
        limits = {"minimum": 1, "maximum": self.highest}
        if not self.names:
            return limits
        labels = {str(n): name[0].upper() + name[1:] for n, name in enumerate(self.names, 1)}
        return limits | {"enum": [*range(1, self.highest + 1)], "labels": labels}


@dataclass(frozen=True)
class Measures:
    harm: Scale
    heal: Scale
    checks: tuple[str, ...]
    """What can be tested. The first is the default."""
    meets: Mapping[str, str] = field(
        default_factory=lambda: {"armour": "Armour", "nothing": "Nothing"}
    )
    """What may lessen harm, by key. The first is the default, and one is "nothing"."""
    house_names_checks: bool = False
    """Whether `System.checks` gives others, so that a power or a condition may name any."""
    agility: str = ""
    """The check that keeps one's feet, if it is not the first."""
    improvised: int = 1
    """The harm of a stool or a bottle."""
