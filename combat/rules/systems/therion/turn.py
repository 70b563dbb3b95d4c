"""What a fighter may do in his turn."""

from dataclasses import replace

from combat.rules import Action, Option, Turn, UsePowers
from combat.rules.systems.therion.attack import Blow, FinishingBlow, fallen_foes
from combat.rules.systems.therion.events import Paralysed, Treated
from combat.rules.systems.therion.fighter import Fight, Fighter, Table
from combat.rules.systems.therion.tactics import Choice, choose_action


class Strike(Action):
    key = "attack"
    label = "Attack"
    means = "weapon"
    blow: type[Blow] = Blow

    def choices(self, me: Fighter) -> dict[str, str]:
        return dict.fromkeys(me.sheet.weapons, "")

    def targets(self, fight: Fight, me: Fighter, means: str) -> list[Fighter]:
        return fight.foes(me, self.range(me, means))

    def range(self, me: Fighter, means: str) -> int:
        return me.sheet.weapons.get(means, me.weapon).paces

    def attack(self, fight: Fight, me: Fighter, choice: Choice) -> Blow | None:
        weapon = me.sheet.weapons.get(choice.weapon)
        return self.blow(me, fight.fighters[choice.target], weapon) if weapon else None


class Finish(Strike):
    key = "finish"
    label = "Strike the fallen"
    once = minor = True
    blow = FinishingBlow

    def targets(self, fight: Fight, me: Fighter, means: str) -> list[Fighter]:
        return fallen_foes(fight, me, self.range(me, means))


class Cast(UsePowers):
    key = "cast"
    label = "Cast a spell"
    means = "spell"

    def option(self, me: Fighter) -> Option:
        """Only a blast is filled in again, and only while he can pay for that one."""
        last = max(self.powers(me).values(), key=lambda spell: spell.spent_by(me).round)
        is_too_dear = last.cost == "counter" and me.left(last.counter) < last.price
        return replace(super().option(me), once=last.does != "harm" or is_too_dear)


class Treat(Action):
    key = "treat"
    label = "Treat"
    note = "Stops the bleeding"
    once = True

    def targets(self, fight: Fight, me: Fighter, means: str) -> list[Fighter]:
        """An ally at any time; a foe too, once the fighting is done."""
        bleeding = (f for f in fight.fighters.values() if f.bleeding and f.can_be_helped)
        return [f for f in bleeding if f.side == me.side or fight.seems_decided]

    def perform(self, table: Table, me: Fighter, choice: Choice) -> None:
        table.tell(Treated(choice.target, me.id))


class GiveRemedy(UsePowers):
    key = "remedy"
    label = "Use a remedy"
    means = "remedy"
    once = True


class TakeTurn(Turn[Choice]):
    own_actions = (Strike(), Cast(), Treat(), GiveRemedy(), Finish())
    answer = Choice
    fighter: Fighter

    def is_lost(self, table: Table) -> bool:
        if not self.fighter.paralysed:
            return False
        table.tell(Paralysed(self.fighter.id))
        return True

    def choose(self, fight: Fight, *, sees_numbers: bool) -> Choice:
        return choose_action(fight, self.fighter, sees_numbers=sees_numbers)
