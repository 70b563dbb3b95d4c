"""One fighter's turn in a system of turns: choosing an action, its odds, and taking it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from combat.rules.core.actions import ChooseAction
from combat.rules.core.fight import AnyFight
from combat.rules.core.table import AnyTable
from combat.rules.odds.risk import RiskOdds
from combat.rules.prompts.questions import AnswerT, Chances, Risk

if TYPE_CHECKING:
    from combat.rules.core.system import TurnSystem


@dataclass
class Turn(ChooseAction[AnswerT]):
    """A system gives it `own_actions`, an `answer` and a `tactic`."""

    key = "turn"
    title = "Your turn"
    assumed_of_own: ClassVar[str] = ""
    """What the odds of his own attack suppose."""
    assumed_of_foes: ClassVar[str] = (
        "if each foe who is on this fighter gets a turn, and attacks by tactics"
    )

    system: "TurnSystem[Any, Any]"

    def is_lost(self, table: AnyTable) -> bool:
        """Whether he loses this turn. An override tells why."""
        return False

    def begin(self, table: AnyTable) -> None:
        """Tell what happens on each of his turns, once he has chosen and before he acts."""

    def play(self, table: AnyTable) -> None:
        """If the GM steps in and spoils his choice, that does not cost him his turn."""
        me, fight = self.fighter, table.fight
        while not self.is_lost(table):
            if me.hidden and table.lurks(me):
                self.begin(table)
                return
            if self._take(table, table.ask(self)) or not me.active or fight.seems_decided:
                return

    def _take(self, table: AnyTable, choice: Any) -> bool:
        """Whether he could do as he chose."""
        me, fight, action = self.fighter, table.fight, self.actions[choice.action]
        self.begin(table)
        if action.reveals and (me.hidden or choice.target != me.target):
            target = fight.fighters.get(choice.target, me)
            action.begin(table, me, target.id if target.side != me.side and target.active else 0)
        if attack := action.attack(fight, me, choice):
            attack.prepare(table)
            if table.checks_choices and not attack.is_possible(fight):
                attack.call_off(table)
                return False
            attack.resolve(table)
        elif not table.checks_choices or action.is_possible(fight, me, choice):
            action.perform(table, me, choice)
        else:
            return False
        return True

    def chances(self, fight: AnyFight, answer: Any) -> Sequence[Chances]:
        taken = self._risk_odds.chances(fight, answer)
        attack = self.actions[answer.action].attack(fight, self.fighter, answer)
        if attack is None or attack.defender.down:
            return taken
        return [attack.chances(fight, self.assumed_of_own), *taken]

    def risk(self, fight: AnyFight, answer: Any) -> Risk | None:
        return self._risk_odds.risk(fight, answer)

    @cached_property
    def _risk_odds(self) -> RiskOdds:
        return RiskOdds(self)
