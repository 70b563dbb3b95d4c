"""What a fighter may do with his turn."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from combat.rules import Action, Control, Mind, Option, Pick, Tick, Turn, fall_back
from combat.rules.systems.stance.attack import Blow
from combat.rules.systems.stance.controls import attack_controls, pool_notes
from combat.rules.systems.stance.events import Hampers, Reloads, Retreats, Steadies
from combat.rules.systems.stance.fighter import Fight, Fighter, Table
from combat.rules.systems.stance.skill import skilled_turn
from combat.rules.systems.stance.tactics import Choice, can_retreat, choose_action, plain_action


class Strike(Action):
    key = "attack"
    label = "Attack"
    means = "weapon"

    def choices(self, me: Fighter) -> dict[str, str]:
        return {w.name: f"{w.range} paces" if w.range else "" for w in me.ready_weapons()}

    def range(self, me: Fighter, means: str) -> int:
        return me.sheet.weapons.get(means, me.weapon).range

    def targets(self, fight: Fight, me: Fighter, means: str) -> Sequence[Fighter]:
        return fight.foes(me, self.range(me, means))

    def option(self, me: Fighter) -> Option:
        # Or his last attack would be filled in again, with a dagger in place of his crossbow.
        return replace(super().option(me), once=me.must_reload(me.weapon))

    def target_notes(self, fight: Fight, me: Fighter, target: Fighter) -> dict[str, str]:
        return pool_notes(fight, me, target)

    def controls(self, fight: Fight, me: Fighter) -> Sequence[Pick | Tick]:
        return attack_controls(fight, me)

    def attack(self, fight: Fight, me: Fighter, choice: Choice) -> Blow:
        return Blow.declare(fight, me, choice)


class Reload(Action):
    key = "reload"
    label = "Reload"
    once = allows_step = True
    reveals = False

    def is_offered(self, fight: Fight, me: Fighter) -> bool:
        return any(
            me.must_reload(each) and me.can_wield(each) for each in me.sheet.weapons.values()
        )

    def perform(self, table: Table, me: Fighter, choice: Choice) -> None:
        table.tell(Reloads(me.id))


class Retreat(Action):
    key = "retreat"
    label = "Retreat"

    def is_offered(self, fight: Fight, me: Fighter) -> bool:
        return can_retreat(fight, me)

    def option(self, me: Fighter) -> Option:
        price = ", and be hampered" if me.state.retreat == "hampers" else ""
        return Option(self.key, self.label, f"Recover all Stance{price}", once=True)

    def perform(self, table: Table, me: Fighter, choice: Choice) -> None:
        stood = me.place
        fall_back(table, me)
        table.tell(Retreats(me.id, me.state.retreat == "hampers", moved=me.place != stood))


class Hamper(Action):
    key = "hamper"
    label = "Unbalance"
    note = "Attacks on this foe gain a die, your next one too"
    once = minor = True

    def targets(self, fight: Fight, me: Fighter, means: str) -> Sequence[Fighter]:
        return fight.foes(me)

    def perform(self, table: Table, me: Fighter, choice: Choice) -> None:
        fight = table.fight
        next_turn = fight.round if choice.target in (fight.queue or ()) else fight.round + 1
        table.tell(Hampers(choice.target, me.id, next_turn + 1))


@dataclass
class TakeTurn(Turn[Choice]):
    answer = Choice
    own_actions = (Strike(), Reload(), Retreat(), Hamper())
    target_look = "pool"
    assumed_of_own = "with each side placing the blow and spending Stance sensibly"
    assumed_of_foes = (
        "if each foe on you strikes once with the biggest dice and no lunge, and you defend well"
    )
    fighter: Fighter

    def begin(self, table: Table) -> None:
        me = self.fighter
        if me.state.hampered and table.fight.round >= me.state.steadies_in and not table.lurks(me):
            table.tell(Steadies(me.id))

    def own_controls(self, fight: Fight, offered: Sequence[Action]) -> Sequence[Control]:
        return [
            self._seldom_changed(each) if isinstance(each, Pick) and each.name == "weapon" else each
            for each in super().own_controls(fight, offered)
        ]

    def _seldom_changed(self, weapons: Pick) -> Pick:
        """Each is a one-off, so that the default is whatever he has in hand by then."""
        options = [replace(option, once=True) for option in weapons.options]
        return replace(weapons, options=options, minor=not self.fighter.sheet.shoots)

    def best_attack(self, mind: Mind, usual: Choice, foe: Any, weapon: str) -> Choice:
        return skilled_turn(mind, self.fighter, usual, foe, weapon)

    def choose(self, fight: Fight, *, sees_numbers: bool) -> Choice:
        """A player's Stance and turn are his own to spend."""
        return (choose_action if sees_numbers else plain_action)(fight, self.fighter)
