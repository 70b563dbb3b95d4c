"""What happens on a field: moving, and blows that find nobody."""

from dataclasses import dataclass
from typing import Literal

from combat.rules.core.events import Event, Reader, Tone
from combat.rules.core.fight import AnyFight

Gait = Literal[
    "moves", "charges", "approaches", "follows", "breaks_away", "runs", "falls_back", "is_pushed"
]


@dataclass
class Goes(Event):
    kind = "goes"
    to: str
    came_from: str
    how: Gait = "moves"
    behind: bool = False
    foe: int = 0

    def touches_state(self) -> bool:
        return False

    def apply(self, fight: AnyFight) -> None:
        fighter = fight.fighters[self.who]
        fight.put(fighter, self.to, self.came_from)
        fighter.fleeing = self.how == "runs"
        if self.behind:
            fighter.surprise = "both" if fighter.surprise in ("hiding", "both") else "behind"

    def sentence(self, reader: Reader) -> str:
        name, to = reader.name(self.who), self.to
        behind = ", from behind" if self.behind else ""
        match self.how:
            case "charges":
                return f"{name} charges {reader.name(self.foe)} at {to}{behind}."
            case "approaches":
                return f"{name} makes for {reader.name(self.foe)}, and reaches {to}."
            case "follows":
                return f"{name} follows as far as {to}."
            case "runs":
                return f"{name} runs for it, and reaches {to}."
            case _:
                return f"{name} {self.how.replace('_', ' ')} to {to}."


@dataclass
class OutOfReach(Event):
    kind = "out_of_reach"
    target: int
    no_room: bool = False

    def sentence(self, reader: Reader) -> str:
        name, target = reader.name(self.who), reader.name(self.target)
        if self.no_room:
            return f"{name} finds no room to reach {target}."
        return f"{target} is out of {name}’s reach."

    def tone(self) -> Tone:
        return "miss"


@dataclass
class HeldUp(Event):
    kind = "held_up"

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} finds the way blocked."


@dataclass
class NowhereToGo(Event):
    kind = "nowhere_to_go"

    def sentence(self, reader: Reader) -> str:
        return f"There is nowhere to push {reader.name(self.who)}."


@dataclass
class Noticed(Event):
    kind = "noticed"

    def touches_state(self) -> bool:
        return False

    def apply(self, fight: AnyFight) -> None:
        fight.fighters[self.who].surprise = ""


@dataclass
class StopsRunning(Event):
    kind = "stops_running"

    def touches_state(self) -> bool:
        return False

    def apply(self, fight: AnyFight) -> None:
        fight.fighters[self.who].fleeing = False


@dataclass
class LotsDrawn(Event):
    """It is told so that a round that is run again moves everyone in the same order."""

    kind = "lots_drawn"
    order: tuple[int, ...]
