"""The dice tray: any roll that the rules do not ask for."""

from dataclasses import dataclass
from random import Random

from combat.rules.core.dice import Dice
from combat.rules.core.events import Event, Reader
from combat.rules.core.fight import AnyFight
from combat.rules.core.notation import Term, read_formula
from combat.rules.core.workings import Working, rolled

MOST_EXPLOSIONS = 20
"""How often one die is rolled again."""
DROPPED = "Dropped"
"""The label of dice that are shown a second time, to be taken away."""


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
        how = " in secret" if self.secret else ""
        return f"{self.roller} rolls {self.dice}{purpose}{how}: {self.result}."


def roll_for(
    roller: str, typed: str, purpose: str, chance: Random, *, secret: bool = False
) -> tuple[FreeRoll, Working]:
    """Roll what was typed. Any words beside the dice go into the purpose."""
    formula = read_formula(typed)
    parts = tuple(part for term in formula.terms for part in _parts(term, chance))
    working = _sum("Total", parts)
    purpose = ", ".join(filter(None, (formula.words, purpose)))
    return FreeRoll(0, roller, formula.written, working.value, purpose, secret), working


def _parts(term: Term, chance: Random) -> tuple[Working, ...]:
    """What one term adds to the total."""
    parts = _roll(term, term.dice, chance) if term.dice else (Working("modifier", term.constant),)
    if term.times != 1:
        once = parts[0] if len(parts) == 1 else _sum("Dice", parts)
        factors = (once, Working("times", term.times))
        parts = (Working("Multiplied", once.value * term.times, terms=factors, multiplied=True),)
    return parts if term.sign > 0 else tuple(-part for part in parts)


def _roll(term: Term, dice: Dice, chance: Random) -> tuple[Working, ...]:
    """The throw, then each die's further rolls, then the dice that do not count."""
    rolls = [_roll_one(dice.sides, chance, explodes=term.explodes) for _ in range(dice.number)]
    first = _shown("Roll", dice.sides, [faces[0] for faces in rolls])
    again = [_shown("Exploded", dice.sides, faces[1:]) for faces in rolls if len(faces) > 1]
    ranked = sorted(rolls, key=sum)
    dropped = ranked[: term.drop_lowest] + ranked[dice.number - term.drop_highest :]
    if not dropped:
        return first, *again
    faces = [face for die in dropped for face in die]
    return first, *again, -_shown(DROPPED, dice.sides, faces)


def _roll_one(sides: int, chance: Random, *, explodes: bool) -> list[int]:
    faces = [chance.randint(1, sides)]
    while explodes and faces[-1] == sides and len(faces) <= MOST_EXPLOSIONS:
        faces.append(chance.randint(1, sides))
    return faces


def _shown(label: str, sides: int, faces: list[int]) -> Working:
    return rolled(label, 0, Dice(len(faces), sides), faces).working


def _sum(label: str, parts: tuple[Working, ...]) -> Working:
    return Working(label, sum(part.value for part in parts), terms=parts)
