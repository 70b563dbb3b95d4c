"""One fighter's turn in a system of turns: choosing an action, its odds, and taking it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar

from combat.rules.core.choosing import ChooseAction
from combat.rules.core.fight import AnyFight
from combat.rules.core.table import AnyTable
from combat.rules.field.moving import after_moves, is_in_reach, move_and_act, spend_action_moving
from combat.rules.odds.risk import RiskOdds
from combat.rules.powers.attacks import PowerUsed, with_triggers
from combat.rules.powers.triggers import after_attack, after_falls
from combat.rules.prompts.questions import AnswerT, Chances, Risk

if TYPE_CHECKING:
    from combat.rules.core.system import TurnSystem


@dataclass
class Turn(ChooseAction[AnswerT]):
    """A system gives it `own_actions`, an `answer` and `choose`."""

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
            taken = self._take(table, table.ask(self))
            if fight.with_triggers:
                after_falls(table)
            if taken or not me.active or fight.seems_decided:
                return

    def _take(self, table: AnyTable, choice: Any) -> bool:
        """Whether he could do as he chose."""
        me, fight, action = self.fighter, table.fight, self.actions[choice.action]
        self.begin(table)
        if fight.field:
            if action.is_a_move(fight, me):
                return spend_action_moving(table, me, action, choice) or not table.checks_choices
            move_and_act(table, me, action, choice)
            if table.checks_choices and not is_in_reach(fight, me, action, choice):
                return False
        if action.reveals and (me.hidden or choice.target != me.target):
            action.begin(table, me, choice.target)
        if attack := action.attack(fight, me, choice):
            attack.prepare(table)
            if table.checks_choices and not attack.is_possible(fight):
                attack.call_off(table)
                return False
            result = attack.resolve(table)
            if me.sheet.counters:
                attack.spend(table)
            if me.sheet.has_triggers and not isinstance(attack, PowerUsed):
                after_attack(table, me, {attack.defender: attack.outcome(result).wound})
        elif not table.checks_choices or action.is_possible(fight, me, choice):
            action.perform(table, me, choice)
        else:
            return False
        return True

    def chances(self, fight: AnyFight, answer: Any) -> Sequence[Chances]:
        fight, answer, odds = self._once_moved(fight, answer)
        taken = odds.chances(fight, answer)
        attack = self.actions[answer.action].attack(fight, odds.turn.fighter, answer)
        if attack and attack.defender.down:
            return taken
        if attack is None or isinstance(attack, PowerUsed):
            return [*self.power_chances(fight, answer), *taken]
        return [with_triggers(attack).chances(fight, self.assumed_of_own), *taken]

    def risk(self, fight: AnyFight, answer: Any) -> Risk | None:
        fight, answer, odds = self._once_moved(fight, answer)
        return odds.risk(fight, answer)

    def _once_moved(self, fight: AnyFight, answer: Any) -> tuple[AnyFight, Any, RiskOdds]:
        id_ = self.fighter.id
        fight, left = after_moves(fight, {id_: answer}, self.actions, sealed=self.sealed)
        me = fight.fighters[id_] if fight.field else self.fighter
        odds = self._risk_odds.setdefault((me.place, me.hidden), RiskOdds(self))
        odds.turn = replace(self, fighter=me)
        return fight, left[id_], odds

    @cached_property
    def _risk_odds(self) -> dict[tuple[str, bool], RiskOdds]:
        """By where his move leaves him, and whether unseen."""
        return {}
