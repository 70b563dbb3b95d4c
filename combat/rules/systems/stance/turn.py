"""What a fighter may do with his turn."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules import Action, Option, Pick, Tick, Turn
from combat.rules.systems.stance.attack import Blow
from combat.rules.systems.stance.controls import attack_controls
from combat.rules.systems.stance.events import Retreats, Steadies
from combat.rules.systems.stance.fighter import Fight, Fighter, Table
from combat.rules.systems.stance.pool import known_reasons
from combat.rules.systems.stance.tactics import Choice, choose_action, plain_attack


class Strike(Action):
    key = "attack"
    label = "Attack"

    def targets(self, fight: Fight, me: Fighter, means: str) -> Sequence[Fighter]:
        return fight.foes(me)

    def target_notes(self, fight: Fight, me: Fighter, target: Fighter) -> dict[str, str]:
        return {why: f"{dice:+}" for why, dice in known_reasons(fight, me, target).items()}

    def controls(self, fight: Fight, me: Fighter) -> Sequence[Pick | Tick]:
        return attack_controls(fight, me)

    def attack(self, fight: Fight, me: Fighter, choice: Choice) -> Blow:
        return Blow.declare(fight, me, choice)


class Retreat(Action):
    key = "retreat"
    label = "Retreat"

    def is_offered(self, fight: Fight, me: Fighter) -> bool:
        return me.can_retreat

    def option(self, me: Fighter) -> Option:
        price = ", and be hampered" if me.state.retreat == "hampers" else ""
        return Option(self.key, self.label, f"Recover all Stance{price}", once=True)

    def perform(self, table: Table, me: Fighter, choice: Choice) -> None:
        table.tell(Retreats(me.id, me.state.retreat == "hampers"))


@dataclass
class TakeTurn(Turn[Choice]):
    answer = Choice
    own_actions = (Strike(), Retreat())
    target_look = "pool"
    assumed_of_own = "with each side placing the blow and spending Stance sensibly"
    assumed_of_foes = (
        "if each foe on you strikes once with the biggest dice and no lunge, and you defend well"
    )
    fighter: Fighter

    def begin(self, table: Table) -> None:
        if self.fighter.state.hampered and not table.lurks(self.fighter):
            table.tell(Steadies(self.fighter.id))

    def choose(self, fight: Fight, *, sees_numbers: bool) -> Choice:
        """A player's Stance and turn are his own to spend."""
        me = self.fighter
        foe = None if sees_numbers else fight.choose_foe(me)
        return plain_attack(me.weapon, foe) if foe else choose_action(fight, me)
