"""Initiative that is rolled afresh for each round, by each fighter or by each side."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from combat.rules.core.events import Event, Reader
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable

Rollers = Literal["", "fighters", "sides"]


@dataclass
class Ranked(Event):
    kind = "ranked"
    score: int
    how: Literal["alone", "leads", "follows"]

    def apply(self, fight: AnyFight) -> None:
        fight.fighters[self.who].initiative = self.score

    def sentence(self, reader: Reader) -> str:
        if self.how == "follows":
            return ""
        whose = " for the side" if self.how == "leads" else ""
        score = f": {self.score}" if reader.knows(self.who) else ""
        return f"{reader.name(self.who)} rolls initiative{whose}{score}."


def roll_afresh(
    table: AnyTable, rollers: Rollers, initiative: Callable[[Any, Any], int | None]
) -> None:
    def rank(table: AnyTable, first: AnyFighter) -> None:
        score = int(initiative(table, first) or 0)
        told = table.tell(Ranked(first.id, score, "leads" if by_sides else "alone"))
        for other in bands[first.side][1:] if by_sides else ():
            table.tell(Ranked(other.id, told.score, "follows"))

    by_sides, bands = rollers == "sides", dict[int, list[AnyFighter]]()
    present = [f for f in table.fight.fighters.values() if f.presence == "present" and not f.dead]
    # A side's roll is made by one who is in sight, or it would give the hidden away.
    for fighter in sorted(present, key=lambda f: (f.hidden, f.down)):
        bands.setdefault(fighter.side, []).append(fighter)
    table.together(rank, [band[0] for band in bands.values()] if by_sides else present)
