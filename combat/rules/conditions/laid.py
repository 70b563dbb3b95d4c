"""A condition as it lies on a fighter."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules.conditions.condition import Condition, phrase_for
from combat.rules.core.wording import signed


@dataclass(frozen=True)
class Effect:
    """One made up on the spot may modify just the sum `to`."""

    name: str
    to: str = ""
    modifier: int = 0
    ends: int | None = None
    """The round in which it lapses if the order stays as it is, or None while it lasts."""
    after: int = 0
    """In that round it lapses after this fighter's turn; with 0, as the round begins."""
    turns: int | None = None
    """How many more of its bearer's turns it covers, whatever becomes of the order."""
    condition: Condition | None = None
    """Its definition when it was laid."""
    source: int = 0
    """Who caused it."""
    since: int = 0
    """The round in which it was laid, or 0 if he came with it."""
    grip: bool = False
    """Whether its source holds him bodily, so that it ends when the two are parted."""

    @staticmethod
    def of(
        condition: Condition, round_: int, after: int, rounds: int | None = None, source: int = 0
    ) -> "Effect":
        """Laid in that round, once `after` has had his turn. `rounds` overrides its own."""
        turns = rounds or condition.rounds
        ends = turns and max(1, round_) + turns
        return Effect(condition.name, "", 0, ends, after, turns, condition, source, round_)

    @property
    def modifiers(self) -> Sequence[tuple[str, int]]:
        """Each sum's label, and what is added to it."""
        if self.condition:
            return [(each.to, each.by) for each in self.condition.modifiers]
        return [(self.to, self.modifier)] if self.to else ()

    def modifiers_in_words(self) -> list[str]:
        return [f"{signed(by)} {to}" for to, by in self.modifiers if by]

    @property
    def phrase(self) -> str:
        """What its bearer "is"."""
        return (self.condition and self.condition.phrase) or phrase_for(self.name)

    def is_called(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()

    def is_same_as(self, other: "Effect") -> bool:
        return self.is_called(other.name) and self.to == other.to


def modifier(effects: tuple[Effect, ...], to: str) -> int:
    return sum([by for effect in effects for label, by in effect.modifiers if label == to])
