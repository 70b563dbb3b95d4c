"""What happens in a Chimera fight, and how it reads."""

from dataclasses import dataclass
from typing import Literal

from combat.rules import (
    FighterChange,
    Harm,
    Miss,
    Outcome,
    Reader,
    Tone,
    WeaponChange,
    counted,
    credited,
    verb_for,
)
from combat.rules.systems.chimera.fighter import (
    MOST_WOUNDS,
    Consciousness,
    Fight,
    Fighter,
    in_words,
)


@dataclass
class Misses(Miss):
    kind = "chimera.misses"

    def sentence(self, reader: Reader) -> str:
        return (
            f"{reader.name(self.who)}’s attack misses {reader.name(self.target)} ({self.weapon})."
        )


@dataclass
class Struck(FighterChange):
    kind = "chimera.struck"
    severity: int
    """0 where the damage did not wound."""
    knocks_out: bool
    cause: str
    damage: int = 0
    resistance: int = 0
    """0 where the GM named the severity outright."""
    by: int = 0
    boosts: int = 0
    stopped: bool = False
    """The severity would have been more, but for the house rule."""
    armed: bool = False
    """The cause is a weapon, which gives the blow its verb."""

    def apply(self, fight: Fight) -> None:
        if self.severity:
            super().apply(fight)

    def change(self, fighter: Fighter) -> None:
        fighter.state.wounds = [*fighter.state.wounds, self.severity][:MOST_WOUNDS]
        if self.knocks_out:
            fighter.state.condition = "felled"

    def sentence(self, reader: Reader) -> str:
        name, known = reader.name(self.who), reader.knows(self.who)
        cause = f"{self.cause}, {counted(self.boosts, 'boost')}" if self.boosts else self.cause
        verb = verb_for(self.cause, self.force(), fells=self.knocks_out) if self.armed else "hits"
        blow = f"{reader.name(self.by)} {verb} {name}" if self.by else f"{name} is hit"
        if known and self.resistance:
            blow += f" for {self.damage} against DR {self.resistance}"
        if not self.severity:
            return f"{blow} ({cause}): no wound."
        worst = ", the worst that one can be" if self.stopped else ""
        exact = f"wound of severity {self.severity}{worst}"
        wound = exact if known else f"{in_words(self.severity)} wound"
        fall = f" {name} is knocked out." if self.knocks_out else ""
        return f"{blow} ({cause}): a {wound}.{fall}"

    def tone(self) -> Tone:
        return "fall" if self.knocks_out else "wound" if self.severity else "hit"

    def blow(self) -> tuple[int, int]:
        return self.by, self.who

    def force(self) -> Harm:
        return Harm[in_words(self.severity).upper()] if self.severity else Harm.NONE

    def outcome(self) -> Outcome:
        if not self.severity:
            return Outcome("no_wound", hit=True)
        key = "knocked_out" if self.knocks_out else f"wound:{self.severity}"
        return Outcome(key, hit=True, wound=True, drop=self.knocks_out)


@dataclass
class Saves(FighterChange):
    kind = "chimera.saves"
    result: Literal["stunned", "unconscious", "dying"]

    def change(self, fighter: Fighter) -> None:
        fighter.state.condition = self.result

    def sentence(self, reader: Reader) -> str:
        results = {
            "stunned": "makes the save with a boost, and is only stunned",
            "unconscious": "makes the save, and lies unconscious",
            "dying": "fails the save, and is dying",
        }
        return f"{reader.name(self.who)} {results[self.result]}."

    def tone(self) -> Tone:
        return "fall" if self.result == "dying" else "note"


@dataclass
class Healed(FighterChange):
    """Points come off one wound. With no `cause` it was a Heal roll, and the day's try at it."""

    kind = "chimera.healed"
    wound: int
    points: int
    left: int
    by: int = 0
    cause: str = ""

    def change(self, fighter: Fighter) -> None:
        state, place = fighter.state, self.wound
        before, after = state.wounds[: place - 1], state.wounds[place:]
        if self.left:
            state.wounds = [*before, self.left, *after]
            state.tried = state.tried if self.cause else sorted({*state.tried, place})
        else:
            state.wounds = before + after
            state.tried = [n - 1 if n > place else n for n in state.tried if n != place]

    def sentence(self, reader: Reader) -> str:
        name = reader.name(self.who)
        if not self.points:
            result = "is no better"
        elif not self.left:
            result = "closes"
        elif reader.knows(self.who):
            result = f"eases from severity {self.left + self.points} to {self.left}"
        else:
            result = "eases"
        if self.cause:
            return f"{name}’s wound {result} ({credited(reader, self.cause, self.by, self.who)})."
        wound = "a wound" if self.by == self.who else f"{name}’s wound"
        return f"{reader.name(self.by)} treats {wound}, and it {result}."

    def tone(self) -> Tone:
        return "heal" if self.points else "miss"


@dataclass
class Tended(FighterChange):
    """The one Heal roll that the dying get."""

    kind = "chimera.tended"
    by: int
    saved: bool

    def change(self, fighter: Fighter) -> None:
        fighter.state.condition = "unconscious" if self.saved else "doomed"

    def sentence(self, reader: Reader) -> str:
        healer, name = reader.name(self.by), reader.name(self.who)
        return f"{healer} saves {name}’s life." if self.saved else f"{healer} cannot save {name}."

    def tone(self) -> Tone:
        return "heal" if self.saved else "miss"


@dataclass
class Becomes(FighterChange):
    kind = "chimera.becomes"
    condition: Consciousness

    def change(self, fighter: Fighter) -> None:
        fighter.state.condition = self.condition

    def sentence(self, reader: Reader) -> str:
        changes = {
            "up": "is up again",
            "woken": "comes round, but is out of this fight",
            "unconscious": "is out of danger, but unconscious",
            "dead": "dies",
        }
        return f"{reader.name(self.who)} {changes[self.condition]}."

    def tone(self) -> Tone:
        return "fall" if self.condition == "dead" else "heal"


@dataclass
class NewDay(FighterChange):
    kind = "chimera.new_day"

    def change(self, fighter: Fighter) -> None:
        fighter.state.tried = []

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)}’s wounds can be treated again."


@dataclass
class Wields(WeaponChange):
    kind = "chimera.wields"
