"""The table that plays whole fights by itself: tactics choose, and seeded dice roll."""

from functools import lru_cache
from itertools import product
from math import floor
from random import Random

from combat.rules.core.dice import Dice
from combat.rules.core.fight import Fight
from combat.rules.core.fighter import FighterT, HouseT
from combat.rules.core.table import LOTS, Table
from combat.rules.prompts.questions import AnswerT, Question

MOST_LISTED = 10_000


@lru_cache
def _every_pool(dice: Dice) -> list[tuple[int, ...]]:
    """Each way that a few dice can fall, so that one draw throws them all."""
    if dice.sides**dice.number > MOST_LISTED:
        return []
    throws = product(range(1, dice.sides + 1), repeat=dice.number)
    return [tuple(sorted(faces, reverse=True)) for faces in throws]


@lru_cache
def _every_total(dice: Dice) -> list[int]:
    return [sum(faces) for faces in _every_pool(dice)]


class ForecastTable(Table[FighterT, HouseT]):
    checks_choices = False

    def __init__(self, fight: Fight[FighterT, HouseT], dice: Random) -> None:
        super().__init__(fight)
        # Scaling random() is several times quicker than randint(), and as even as a forecast needs.
        self._random = dice.random

    def ask(self, question: Question[AnswerT]) -> AnswerT:
        return question.tactic(self.fight)

    def roll(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> int:
        if dice.number == 1:
            return floor(self._random() * dice.sides) + 1
        if totals := _every_total(dice):
            return totals[floor(self._random() * len(totals))]
        return sum([floor(self._random() * dice.sides) + 1 for _ in range(dice.number)])

    def pool(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> tuple[int, ...]:
        if pools := _every_pool(dice):
            return pools[floor(self._random() * len(pools))]
        return super().pool(who, dice, what, against)

    def lot(self) -> int:
        return floor(self._random() * LOTS) + 1
