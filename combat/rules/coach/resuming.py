"""Plays a fight out from the middle of an exchange, after one answer to an open prompt."""

from collections.abc import Collection
from dataclasses import dataclass
from random import Random
from typing import Any

from combat.rules.core.fight import AnyFight
from combat.rules.core.system import AnySystem
from combat.rules.forecast.setup import Setup, Tally
from combat.rules.forecast.simulate import Simulation
from combat.rules.live.corrections import RulesContext
from combat.rules.live.record import Exchange
from combat.rules.live.retelling import Retelling
from combat.rules.live.seats import Answerer, AnswerPolicy, Seating
from combat.rules.live.table import LiveTable
from combat.rules.prompts.controls import Values
from combat.rules.prompts.questions import AnswerT, Question
from combat.rules.wits.table import WittedTable


@dataclass(frozen=True)
class Position:
    """A live fight as plain data for another process, with only what the asker may know."""

    setup: Setup
    """As the exchange began."""
    exchange: Exchange
    played: Collection[int]
    """The fighters for whom a player chooses."""


class _ResumedTable(LiveTable[Any, Any]):
    """It keeps to what has been chosen, thrown and shown. Wits and seeded dice do the rest."""

    def __init__(self, retelling: Retelling, played: Collection[int], dice: Random) -> None:
        fight = retelling.fight
        seating = Seating(players=dict.fromkeys(played, Answerer(player=True)), dice=dice)
        super().__init__(fight, retelling, AnswerPolicy(fight, seating, running=True))
        self._unaided = WittedTable(fight, dice)
        self.chosen: dict[str, Any] = {}
        """The answers that wits gave, by prompt key."""

    def ask(self, question: Question[AnswerT]) -> AnswerT:
        key = self._key(question.fighter.id, question.key)
        if key in self._answers:
            return question.read(self._answers[key])
        answer = question.settled(self.fight) or self._unaided.ask(question)
        self.chosen[key] = answer
        return answer


class Resumption(Simulation):
    def __init__(self, system: AnySystem, position: Position) -> None:
        super().__init__(system, position.setup, seed=1)
        self._position = position
        self._context = RulesContext(system, self.sheets)

    def answer_by_wits(self, key: str) -> Values:
        chosen = self._finish_exchange(self.fresh(), {}, Random(self.seed)).chosen
        return vars(chosen[key]) if key in chosen else {}

    def wins_after(self, answers: dict[str, Values], side: int, number: int) -> bool:
        """Fights of one number start from the same dice, whatever the answers."""
        fight, dice, tally = self.fresh(), Random(number), Tally()
        self._finish_exchange(fight, answers, dice)
        self.play_out(self.table(fight, dice), tally)
        return side in tally.wins

    def _finish_exchange(
        self, fight: AnyFight, answers: dict[str, Values], dice: Random
    ) -> _ResumedTable:
        so_far = self._position.exchange
        exchange = Exchange(so_far.answers | answers, dict(so_far.told), list(so_far.landed))
        retelling = Retelling(fight, exchange, self._context)
        table = _ResumedTable(retelling, self._position.played, dice)
        self.system.exchange(table)
        retelling.close()
        return table
