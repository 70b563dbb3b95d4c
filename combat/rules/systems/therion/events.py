"""What happens in a Therion fight, and how it reads."""

from dataclasses import dataclass
from typing import Literal

from combat.rules import (
    FighterChange,
    Harm,
    Miss,
    Reader,
    Tone,
    WeaponChange,
    counted,
    credited,
    verb_for,
)
from combat.rules.systems.therion.fighter import MOST_DOSES, MOST_LOST, Fighter
from combat.rules.systems.therion.poison import Poison

Fate = Literal["", "falls", "dies"]
FATES = {"": "", "falls": " {} falls unconscious.", "dies": " {} dies."}


@dataclass
class Misses(Miss):
    kind = "therion.misses"

    def sentence(self, reader: Reader) -> str:
        attacker, target = reader.name(self.who), reader.name(self.target)
        return f"{attacker} misses {target} ({self.weapon})."


@dataclass
class Damaged(FighterChange):
    kind = "therion.damaged"
    damage: int
    lost: int
    """Less than the damage where a felling blow stops at 0."""
    fate: Fate
    bleeds_from: int | None
    cause: str
    by: int = 0
    weight: Harm | None = None
    """None in a log from before blows had any."""

    def change(self, fighter: Fighter) -> None:
        fighter.state.lost = min(fighter.state.lost + self.lost, MOST_LOST)
        fighter.state.bleeds_from = self.bleeds_from

    def sentence(self, reader: Reader) -> str:
        name, known = reader.name(self.who), reader.knows(self.who)
        if self.by:
            amount = f" for {self.damage}" if known else ""
            if not self.damage:
                amount = " but does no harm"
            verb = "hits" if self.weight is None else verb_for(self.cause, self.weight)
            blow = f"{reader.name(self.by)} {verb} {name}{amount} ({self.cause})."
        elif self.damage:
            amount = f"loses {counted(self.damage, 'hit point')}" if known else "is hurt"
            blow = f"{name} {amount} ({self.cause})."
        else:
            blow = f"{name} comes to no harm ({self.cause})."
        return blow + FATES[self.fate].format(name)

    def tone(self) -> Tone:
        return "fall" if self.fate else "wound" if self.damage else "hit"

    def blow(self) -> tuple[int, int]:
        return self.by, self.who

    def force(self) -> Harm:
        return super().force() if self.weight is None else self.weight


@dataclass
class Healed(FighterChange):
    kind = "therion.healed"
    amount: int
    wakes: bool
    cause: str
    by: int = 0

    def change(self, fighter: Fighter) -> None:
        fighter.state.lost = max(0, fighter.state.lost - self.amount)
        if self.wakes:
            fighter.state.bleeds_from = None

    def sentence(self, reader: Reader) -> str:
        name = reader.name(self.who)
        amount = counted(self.amount, "hit point") if reader.knows(self.who) else "strength"
        cause = credited(reader, self.cause, self.by, self.who)
        wakes = " and wakes" if self.wakes else ""
        return f"{name} regains {amount}{wakes} ({cause})."

    def tone(self) -> Tone:
        return "heal"


@dataclass
class Treated(FighterChange):
    kind = "therion.treated"
    by: int = 0

    def change(self, fighter: Fighter) -> None:
        fighter.state.bleeds_from = None

    def sentence(self, reader: Reader) -> str:
        healer = reader.name(self.by) if self.by else "Treatment"
        return f"{healer} stops {reader.name(self.who)}’s bleeding."

    def tone(self) -> Tone:
        return "heal"


@dataclass
class Poisoned(FighterChange):
    kind = "therion.poisoned"
    poison: Poison

    def change(self, fighter: Fighter) -> None:
        fighter.state.doses = [*fighter.state.doses, self.poison][-MOST_DOSES:]
        if self.poison.effect == "paralysis":
            fighter.state.paralysis = max(fighter.paralysis, self.poison.rounds)

    def sentence(self, reader: Reader) -> str:
        paralysed = " and paralysed" if self.poison.effect == "paralysis" else ""
        return f"{reader.name(self.who)} is poisoned{paralysed}."

    def tone(self) -> Tone:
        return "wound"


@dataclass
class Paralysed(FighterChange):
    kind = "therion.paralysed"

    def change(self, fighter: Fighter) -> None:
        fighter.state.paralysis = max(0, fighter.paralysis - 1)

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} is paralysed, and loses the turn."


@dataclass
class Wields(WeaponChange):
    kind = "therion.wields"
