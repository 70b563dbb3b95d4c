"""A Therion attack: a weapon's blow."""

from dataclasses import dataclass
from typing import Self

from combat.rules import Attack, Outcome
from combat.rules.systems.therion.events import Damaged, Wields
from combat.rules.systems.therion.fighter import Fight, Fighter, Table
from combat.rules.systems.therion.harm import HINDRANCE, outcome_of, strike
from combat.rules.systems.therion.items import Weapon
from combat.rules.systems.therion.tactics import likely_weapon


@dataclass
class Blow(Attack[Fighter]):
    positions = {
        "in_cover": f"−{-HINDRANCE}%",
        "beset": f"−{-HINDRANCE}%",
        "from_behind": "no Dodge",
        "from_hiding": "no Dodge",
    }

    weapon: Weapon

    @classmethod
    def every(cls, attacker: Fighter, defender: Fighter) -> list[Self]:
        weapons = [attacker.weapon, *attacker.sheet.weapons.values()]
        return [cls(attacker, defender, weapon) for weapon in dict.fromkeys(weapons)]

    @classmethod
    def likely(
        cls, fight: Fight, attacker: Fighter, defender: Fighter, *, first: bool
    ) -> Self | None:
        weapon = None if attacker.paralysed else likely_weapon(fight, attacker, defender)
        return cls(attacker, defender, weapon) if weapon else None

    @property
    def range(self) -> int:
        return self.weapon.paces

    @property
    def weapon_name(self) -> str:
        return self.weapon.name

    def draw(self, table: Table) -> None:
        if self.weapon.name != self.attacker.weapon.name:
            table.tell(Wields(self.attacker.id, self.weapon.name))
            self.weapon = self.attacker.weapon

    def resolve(self, table: Table) -> Damaged | None:
        return strike(table, self.attacker, self.defender, self.weapon)

    def outcome(self, result: Damaged | None) -> Outcome:
        return outcome_of(result) if result else Outcome("miss")

    @classmethod
    def wording(cls, key: str) -> str:
        return "Miss" if key == "miss" else f"Hit for {key.removeprefix('hit:')}"


class FinishingBlow(Blow):
    def is_possible(self, fight: Fight) -> bool:
        me = self.attacker
        in_reach = self.defender in fallen_foes(fight, me, self.range)
        return in_reach and me.active and me.may_attack


def fallen_foes(fight: Fight, me: Fighter, paces: int) -> list[Fighter]:
    if fight.truce:
        return []
    return [
        foe
        for foe in fight.fighters.values()
        if foe.down and not foe.dead and foe.side != me.side
        if foe.presence == "present" and not foe.hidden and fight.can_get_to(me, foe, paces)
    ]
