"""The attack, and a fighter's choice of it."""

from dataclasses import dataclass
from typing import Self

from combat.rules import Action, ActionChoice, Attack, Outcome, Turn, lay
from combat.rules.systems.own import rolls
from combat.rules.systems.own.events import Misses, Wields
from combat.rules.systems.own.fighter import Fight, Fighter, Table
from combat.rules.systems.own.sheet import Weapon


@dataclass
class Blow(Attack[Fighter]):
    weapon: Weapon

    @classmethod
    def every(cls, attacker: Fighter, defender: Fighter) -> list[Self]:
        weapons = attacker.sheet.preferences[attacker.weapon.name]
        return [cls(attacker, defender, weapon) for weapon in weapons]

    @property
    def range(self) -> int:
        return self.weapon.range

    @property
    def weapon_name(self) -> str:
        return self.weapon.name

    def draw(self, table: Table) -> None:
        if self.weapon.name != self.attacker.weapon.name:
            table.tell(Wields(self.attacker.id, self.weapon.name))

    def resolve(self, table: Table) -> Outcome:
        me, foe, weapon = self.attacker, self.defender, self.weapon
        result = table.as_one(rolls.to_hit, me, foe, weapon, weapon.range)
        cause = "" if me.sheet.is_innate(weapon) else weapon.name
        if result in ("hit", "critical"):
            damage = rolls.damage_of(table, me, foe, weapon, result)
            return rolls.hurt(table, foe, damage, cause, me.id, critical=result == "critical")
        miss = table.tell(Misses(me.id, foe.id, cause, result == "fumble"))
        if miss.fumble and me.house.fumble:
            lay(table, me, me.house.fumble)
        return Outcome(result)

    @classmethod
    def wording(cls, key: str) -> str:
        return key.replace("hit:", "hit for ").capitalize()


@dataclass
class Choice(ActionChoice):
    weapon: str = ""


class Strike(Action):
    key, label, means = "attack", "Attack", "weapon"

    def choices(self, me: Fighter) -> dict[str, str]:
        return {name: weapon.damage or me.sheet.damage for name, weapon in me.sheet.weapons.items()}

    def targets(self, fight: Fight, me: Fighter, means: str) -> list[Fighter]:
        return fight.foes(me, self.range(me, means))

    def range(self, me: Fighter, means: str) -> int:
        return me.sheet.weapons.get(means, me.weapon).range

    def attack(self, fight: Fight, me: Fighter, choice: Choice) -> Blow | None:
        weapon = me.sheet.weapons.get(choice.weapon)
        return Blow(me, fight.fighters[choice.target], weapon) if weapon else None


class TakeTurn(Turn[Choice]):
    own_actions = (Strike(),)
    answer = Choice
    fighter: Fighter

    def choose(self, fight: Fight, *, sees_numbers: bool) -> Choice:
        me = self.fighter
        is_desperate = me.is_badly_hurt and not fight.seems_decided
        if is_desperate and fight.is_outnumbered(me):
            return Choice("yield")
        for weapon in me.sheet.preferences[me.weapon.name]:
            if me.can_use(weapon.name) and (foe := fight.choose_foe(me, weapon.range)):
                return Choice("attack", foe.id, weapon.name)
        return Choice()


class Declare(TakeTurn):
    key, title, verb, sealed = "declare", "Your move", "Declare", True
    assumed_of_foes = "if each foe who is on this fighter attacks by tactics"
