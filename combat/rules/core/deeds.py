"""What the GM does to one fighter by hand: a fall, a spell, healing, rest."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar

from combat.rules.conditions import effects
from combat.rules.conditions.spending import refill
from combat.rules.core.fight import AnyFight
from combat.rules.core.strict import StrictModel
from combat.rules.core.table import AnyTable

Choices = Mapping[str, Mapping[Any, str]]
"""By field, each value and its label."""


def in_common(each: Sequence[Choices]) -> Choices:
    """The options that several fighters all have."""
    return {
        name: {v: label for v, label in options.items() if all(v in c.get(name, ()) for c in each)}
        for name, options in each[0].items()
    }


class Deed(StrictModel):
    """Its fields are its form. It asks nothing, and its rolls use the app's dice.

    A deed that rolls has an optional field for what real dice showed.
    """

    key: ClassVar[str]
    label: ClassVar[str]
    in_fight: ClassVar[bool] = True
    between_fights: ClassVar[bool] = True
    for_party: ClassVar[bool] = False
    """Whether one form serves for everyone at once, as with rest."""

    @classmethod
    def choices(cls, fight: AnyFight, fighter: Any) -> Choices:
        """For fields whose options depend on the fighter. Between fights, `fight` is the party."""
        return {}

    @abstractmethod
    def happen(self, table: AnyTable, fighter: Any) -> None: ...


class PartyRest(Deed):
    """Time that the whole party takes between fights."""

    key = "rest"
    label = "Rest"
    in_fight = False
    for_party = True


class Recovery(Deed):
    """What any rest does in every system, beside its healing."""

    def happen(self, table: AnyTable, fighter: Any) -> None:
        if not fighter.dead:
            effects.rest(table, fighter)
            refill(table, fighter)
