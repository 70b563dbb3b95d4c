"""A round in which everyone takes his turn at once, for a system of turns that can be so played."""

from collections.abc import Callable, Sequence
from typing import Any

from combat.rules.core.attack import AnyAttack
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable
from combat.rules.core.turn import Turn
from combat.rules.field.moving import SealedMoves
from combat.rules.powers.power import is_power
from combat.rules.powers.triggers import play_powers


class SealedTurns:
    """All choose in secret and then move. Every blow lands, even of one who falls meanwhile."""

    def __init__(
        self, table: AnyTable, question: type[Turn[Any]], turn_of: Callable[[Any], Turn[Any]]
    ) -> None:
        self._table, self._actions, self._turn_of = table, question.actions, turn_of
        self._moves = SealedMoves(table, self._actions)

    def play(self) -> None:
        table, declared = self._table, self._declarations()
        blows = []
        for attack in self._attacks(declared):
            pair = attack.attacker, attack.defender
            if not any(f.hidden or f.presence != "present" for f in pair):
                blows.append((*pair, attack.outcome(attack.resolve(table)).wound))
                attack.spend(table)
        play_powers(table, declared, blows)
        for me, choice in declared.items():
            if me.active and (action := self._actions[choice.action]).gives_up:
                action.begin(table, me)
                action.perform(table, me, choice)
        self._moves.finish()

    def _declarations(self) -> dict[AnyFighter, Any]:
        """Whoever the GM has since stopped from doing what he declared, declares again."""
        fight = self._table.fight
        checked = fight.turnover
        declared = self._declare(fight.active())
        while fight.turnover != checked and not fight.seems_decided:
            checked = fight.turnover
            if thwarted := [me for me, own in declared.items() if self._is_thwarted(me, own)]:
                declared |= self._declare(thwarted)
        return {me: choice for me, choice in declared.items() if me.active}

    def _is_thwarted(self, me: AnyFighter, choice: Any) -> bool:
        if not me.active or choice.action == "move":
            return False
        return not self._actions[choice.action].is_possible(self._table.fight, me, choice)

    def _declare(self, fighters: Sequence[AnyFighter]) -> dict[AnyFighter, Any]:
        """What each is left to do, once he has moved and done anything that is no attack."""
        table = self._table
        chosen = table.together(lambda table, me: (me, table.ask(self._turn_of(me))), fighters)
        left = self._moves.make(dict(chosen))
        for me, choice in left.items():
            if me.active and not (action := self._actions[choice.action]).gives_up:
                action.begin(table, me, choice.target)
                action.perform(table, me, choice)
        return left

    def _attacks(self, declared: dict[AnyFighter, Any]) -> list[AnyAttack]:
        table, fight = self._table, self._table.fight
        armed = [(me, choice) for me, choice in declared.items() if not is_power(choice.action)]
        made = [self._actions[choice.action].attack(fight, me, choice) for me, choice in armed]
        attacks = [a for a in made if a and (not table.checks_choices or a.is_possible(fight))]
        for attack in attacks:
            attack.prepare(table)
        return attacks
