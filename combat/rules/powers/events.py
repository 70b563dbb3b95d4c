"""What the log says of powers, and what a fight remembers of their use."""

from dataclasses import dataclass

from combat.rules.core.events import Event, Reader, Tone
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter_record import Spent


@dataclass
class UsesPower(Event):
    kind = "uses_power"
    power: str

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} uses {self.power}."


@dataclass
class HoldsPower(Event):
    kind = "holds_power"
    power: str

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} has nobody left to use {self.power} on."


@dataclass
class PowerAimed(Event):
    kind = "power_aimed"
    target: int
    power: str
    hits: bool

    def sentence(self, reader: Reader) -> str:
        how = "catches" if self.hits else "misses"
        return f"{reader.name(self.who)} {how} {reader.name(self.target)} with {self.power}."

    def tone(self) -> Tone:
        return "note" if self.hits else "miss"

    def blow(self) -> tuple[int, int] | None:
        """A hit is counted by the harm that follows."""
        return None if self.hits else (self.who, self.target)


@dataclass
class Resists(Event):
    kind = "resists"
    by: int
    power: str
    passed: bool

    def sentence(self, reader: Reader) -> str:
        how = "resists" if self.passed else "fails to resist"
        return f"{reader.name(self.who)} {how} {self.power}."


@dataclass
class _Bookkeeping(Event):
    def is_unseen(self, fight: AnyFight) -> bool:
        """Even a line with no words would tell that a foe's power has a limit."""
        return True

    def touches_state(self) -> bool:
        return False


@dataclass
class PowerSpent(_Bookkeeping):
    kind = "power_spent"
    spent: Spent

    def apply(self, fight: AnyFight) -> None:
        fighter = fight.fighters[self.who]
        others = (each for each in fighter.spent if each.power != self.spent.power)
        fighter.spent = (*others, self.spent)


@dataclass
class FallNoted(_Bookkeeping):
    """So that what he does on falling happens once for each fall."""

    kind = "fall_noted"
    down: bool

    def apply(self, fight: AnyFight) -> None:
        fight.fighters[self.who].fall_noted = self.down
