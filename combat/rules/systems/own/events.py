"""What happens in a fight, and how it reads."""

from dataclasses import dataclass
from typing import Literal

from combat.rules import FighterChange, Miss, Reader, Tone, WeaponChange, credited
from combat.rules.systems.own.fighter import MOST, Fight, Fighter

Fate = Literal["", "falls", "dies"]


def _with(cause: str) -> str:
    return f" ({cause})." if cause else "."


@dataclass
class Misses(Miss):
    kind = "own.misses"
    fumble: bool = False

    def sentence(self, reader: Reader) -> str:
        verb = "fumbles against" if self.fumble else "misses"
        return f"{reader.name(self.who)} {verb} {reader.name(self.target)}{_with(self.weapon)}"


@dataclass
class Damaged(FighterChange):
    kind = "own.damaged"
    damage: int
    fate: Fate
    cause: str
    by: int = 0
    critical: bool = False

    def change(self, fighter: Fighter) -> None:
        fighter.state.lost = min(fighter.state.lost + self.damage, MOST)
        is_mortal = fighter.dies_at(fighter.hit_points - self.damage)
        fighter.state.spared = is_mortal and self.fate != "dies" and not fighter.dead

    def sentence(self, reader: Reader) -> str:
        name, known = reader.name(self.who), reader.knows(self.who)
        if self.by:
            amount = " but does no harm" if not self.damage else f" for {self.damage}" * known
            verb = "lands a critical on" if self.critical else "hits"
            blow = f"{reader.name(self.by)} {verb} {name}{amount}"
        else:
            hurt = f"takes {self.damage} damage" if known else "is hurt"
            blow = f"{name} {hurt if self.damage else 'comes to no harm'}"
        return blow + _with(self.cause) + (self.fate and f" {name} {self.fate}.")

    def tone(self) -> Tone:
        return "fall" if self.fate else "wound" if self.damage else "hit"

    def blow(self) -> tuple[int, int]:
        return self.by, self.who


@dataclass
class Healed(FighterChange):
    kind = "own.healed"
    amount: int
    cause: str
    by: int = 0

    def change(self, fighter: Fighter) -> None:
        """From 0, however far below it he was."""
        fighter.state.lost = max(0, min(fighter.state.lost, fighter.full) - self.amount)
        fighter.state.spared = False

    def sentence(self, reader: Reader) -> str:
        amount = f" by {self.amount}" if reader.knows(self.who) else ""
        cause = credited(reader, self.cause, self.by, self.who)
        return f"{reader.name(self.who)} is healed{amount}{_with(cause)}"

    def tone(self) -> Tone:
        return "heal"


@dataclass
class Wields(WeaponChange):
    kind = "own.wields"

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} changes weapon{_with(self.weapon)}"


@dataclass
class HitDiceRolled(FighterChange):
    kind = "own.hit_dice_rolled"
    total: int

    def change(self, fighter: Fighter) -> None:
        fighter.state.rolled = self.total

    def is_unseen(self, fight: Fight) -> bool:
        return True

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} rolls {self.total} on the hit dice."
