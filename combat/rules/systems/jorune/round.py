"""A round: everyone declares in secret, everyone rolls, and all the blows land at once."""

from dataclasses import dataclass

from combat.rules import SealedMoves, has_powers, play_powers
from combat.rules.systems.jorune.actions import Recover
from combat.rules.systems.jorune.attack import Attack, show_confirming
from combat.rules.systems.jorune.declaring import Declare
from combat.rules.systems.jorune.events import Falls
from combat.rules.systems.jorune.fighter import Fighter, Table
from combat.rules.systems.jorune.lineup import Lineup
from combat.rules.systems.jorune.round_state import Declaration, throw
from combat.rules.systems.jorune.squaring_up import States, reveal, square_up, wear_off


def play_round(table: Table) -> None:
    moves = SealedMoves(table, Declare.actions)
    states = reveal(table, _declare(table), Declare.actions, moves)
    # One block holds everything back, so that every blow meets the state at the round's start.
    (attacks,) = table.together(_fight, [states])
    if has_powers(table.fight, (state.declared for state in states.values())):
        strikes = [attack for attack in attacks.values() if attack.purpose == "wound"]
        blows = [(attack.attacker, attack.defender, attack.wounded) for attack in strikes]
        play_powers(table, {me: state.declared for me, state in states.items()}, blows)
    for me, state in states.items():
        match state.declared.action:
            case "recover" if me.active:
                Recover.finish(table, me)
            case "flee" if me.active and me.can_flee:
                Declare.actions["flee"].perform(table, me, state.declared)
    moves.finish()


def _declare(table: Table) -> dict[Fighter, Declaration]:
    fighters, lineup = table.fight.active(), Lineup(table.fight)
    answers = table.together(lambda branch, me: branch.ask(Declare(me, lineup)), fighters)
    return dict(zip(fighters, answers, strict=True))


def _fight(table: Table, states: States) -> dict[Fighter, Attack]:
    attacks = square_up(table, states)
    melee = _Melee(states, attacks)
    shot_at = {attack.defender for attack in attacks.values() if attack.paces}
    engaged = [me for me, own in states.items() if me in attacks or own.opponents or me in shot_at]
    table.together(melee.roll, engaged)
    # Told before the blows, or it would take this round's grazes and falls with it.
    wear_off(table)
    strikers = [me for me, attack in attacks.items() if attack.purpose == "wound"]
    table.together(melee.act, strikers)
    if len(strikers) < len(engaged):
        # Moves come last, since a hit stops one, and so does the loss of a weapon.
        movers = [me for me, attack in attacks.items() if attack.purpose == "move"]
        others = [me for me in engaged if me not in strikers and me not in movers]
        table.together(melee.act, others)
        table.together(melee.move, movers)
    return attacks


@dataclass
class _Melee:
    states: States
    attacks: dict[Fighter, Attack]

    def roll(self, table: Table, me: Fighter) -> None:
        state = self.states[me]
        state.roll, state.confirming = throw(table, me)

    def act(self, table: Table, me: Fighter) -> None:
        """He makes his attack. One who makes none falls on two 1s all the same."""
        if attack := self.attacks.get(me):
            attack.resolve(table)
            attack.spend(table)
        elif (state := self.states[me]).confirming:
            show_confirming(table, me, state.confirming)
            if state.roll == state.confirming == 1:
                table.tell(Falls(me.id))

    def move(self, table: Table, me: Fighter) -> None:
        attack = self.attacks[me]
        attack.resolve(table, self.attacks.get(attack.defender))
