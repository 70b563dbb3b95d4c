"""The table for a forecast in which not everyone is simple."""

from random import Random
from typing import Any

from combat.rules.core.fight import AnyFight
from combat.rules.forecast.table import ForecastTable
from combat.rules.prompts.questions import AnswerT, Question
from combat.rules.wits.mind import Mind


class WittedTable(ForecastTable[Any, Any]):
    """Each side knows the numbers of all who are in sight, as blows would soon teach it."""

    def __init__(self, fight: AnyFight, dice: Random) -> None:
        super().__init__(fight, dice)
        self.mind = Mind(fight, next(iter(fight.fighters.values())), lambda _: dice.random())

    def ask(self, question: Question[AnswerT]) -> AnswerT:
        if question.fighter.wits == "simple":
            return question.tactic(self.fight)
        return question.by_wits(self.mind)
