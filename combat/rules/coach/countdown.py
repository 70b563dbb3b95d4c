"""How long the dying have, found by playing the ends of rounds on a copy of each."""

from copy import deepcopy
from dataclasses import replace
from typing import Any, NoReturn

from combat.rules.core.dice import Dice
from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import Table
from combat.rules.prompts.questions import Question

LONGEST_COUNTDOWN = 10
"""A death that is further off is no cause for a warning yet."""


class _Uncertain(Exception):
    """It hangs on a roll or a choice."""


class _CertainTable(Table[Any, Any]):
    def ask(self, question: Question[Any]) -> NoReturn:
        raise _Uncertain

    def roll(self, who: AnyFighter, dice: Dice, what: str, against: int = 0) -> NoReturn:
        raise _Uncertain


def rounds_to_live(fight: AnyFight, fighter: AnyFighter) -> int | None:
    """If he is sure to die unless he is helped. With 1, he dies as this round ends."""
    copy = replace(fighter, state=deepcopy(fighter.state))
    alone = Fight(fight.house, {copy.id: copy}, round=fight.round)
    try:
        for rounds in range(1, LONGEST_COUNTDOWN + 1):
            fighter.system.end_of_round(_CertainTable(alone))
            if copy.dead:
                return rounds
            alone.round += 1
    except _Uncertain:
        pass
    return None
