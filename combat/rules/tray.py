"""The dice tray: any roll that the rules do not ask for."""

import re
from dataclasses import dataclass
from random import Random

from combat.rules.dice import Dice
from combat.rules.events import Event, Reader
from combat.rules.fight import AnyFight
from combat.rules.workings import Working, rolled, total

MOST_DICE, MOST_SIDES, MOST_TERMS = 100, 1000, 10
TERM = re.compile(r"([+-])(?:(\d{0,3})d(\d{1,4}|%)|(\d{1,6}))(?=[+-]|$)", re.ASCII)


class UnreadableRollError(ValueError):
    pass


@dataclass
class FreeRoll(Event):
    kind = "free_roll"
    roller: str
    dice: str
    result: int
    purpose: str = ""
    secret: bool = False

    def is_unseen(self, fight: AnyFight) -> bool:
        return self.secret

    def sentence(self, reader: Reader) -> str:
        purpose = f" for {self.purpose}" if self.purpose else ""
        return (
            f"{self.roller} rolls {self.dice}{purpose}{' in secret' * self.secret}: {self.result}."
        )


def throw(dice: str, chance: Random) -> Working:
    """Roll something like "2d6 + 1" or "d%"."""
    # A space between digits stays, or "2d6 1" would be rolled as 2d61.
    text = re.sub(r"(?<!\d)\s+|\s+(?![\d\s])", "", dice.lower().replace("−", "-"))
    text = text if text.startswith(("+", "-")) else f"+{text}"
    found = TERM.findall(text)
    if TERM.sub("", text) or not any(sides for _, _, sides, _ in found) or len(found) > MOST_TERMS:
        raise UnreadableRollError(f"Write it like 2d6 + 1, with at most {MOST_TERMS} terms.")
    terms: dict[str, int] = {}
    for place, (sign, number, sides, constant) in enumerate(found):
        value = int(constant) if constant else _roll(number, sides, chance)
        signed = -value if sign == "-" else value
        if constant:
            terms["modifier"] = terms.get("modifier", 0) + signed
        else:
            terms[str(place)] = signed
    return total("Total", **terms).working


def _roll(number: str, sides: str, chance: Random) -> int:
    dice = Dice(int(number or 1), 100 if sides == "%" else int(sides))
    if not (1 <= dice.number <= MOST_DICE and 1 < dice.sides <= MOST_SIDES):
        raise UnreadableRollError(f"Roll 1 to {MOST_DICE} dice, of 2 to {MOST_SIDES} sides.")
    return rolled("Roll", 0, dice, [chance.randint(1, dice.sides) for _ in range(dice.number)])
