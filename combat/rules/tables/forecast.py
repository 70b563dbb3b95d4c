"""The table that plays whole fights by itself: tactics choose, and seeded dice roll."""

from random import Random

from combat.rules.dice import Dice
from combat.rules.fight import Fight
from combat.rules.fighter import FighterT, HouseT
from combat.rules.questions import AnswerT, Question
from combat.rules.tables.table import LOTS, Table


class ForecastTable(Table[FighterT, HouseT]):
    def __init__(self, fight: Fight[FighterT, HouseT], dice: Random) -> None:
        super().__init__(fight)
        # Scaling random() is several times quicker than randint(), and as even as a forecast needs.
        self._random = dice.random

    def ask(self, question: Question[AnswerT]) -> AnswerT:
        return question.tactic(self.fight)

    def roll(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> int:
        number, sides = dice
        random = self._random
        if number == 1:
            return int(random() * sides) + 1
        total = number
        for _ in range(number):
            total += int(random() * sides)
        return total

    def lot(self) -> int:
        return int(self._random() * LOTS) + 1
