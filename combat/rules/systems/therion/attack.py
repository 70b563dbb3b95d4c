"""A Therion attack: a weapon's blow, or a spell that does harm."""

from dataclasses import dataclass
from typing import Self

from combat.rules import UNLIMITED, Attack, Outcome
from combat.rules.systems.therion.events import Damaged, Wields
from combat.rules.systems.therion.fighter import Fight, Fighter, Table, range_of
from combat.rules.systems.therion.harm import blast, strike
from combat.rules.systems.therion.items import Spell, Weapon
from combat.rules.systems.therion.tactics import likely_means


@dataclass
class Blow(Attack[Fighter]):
    means: Weapon | Spell

    @classmethod
    def every(cls, attacker: Fighter, defender: Fighter) -> list[Self]:
        weapons = [attacker.weapon, *attacker.sheet.weapons.values()]
        spells = [spell for spell in attacker.sheet.spells.values() if spell.does == "harm"]
        arsenal: list[Weapon | Spell] = [*dict.fromkeys(weapons), *spells]
        return [cls(attacker, defender, means) for means in arsenal]

    @classmethod
    def likely(
        cls, fight: Fight, attacker: Fighter, defender: Fighter, *, first: bool
    ) -> Self | None:
        means = None if attacker.paralysed else likely_means(fight, attacker, defender)
        return cls(attacker, defender, means) if means else None

    @property
    def range(self) -> int:
        return range_of(self.means) if self.means.kind == "weapon" else UNLIMITED

    def is_possible(self, fight: Fight) -> bool:
        return super().is_possible(fight) and not self.attacker.paralysed

    def prepare(self, table: Table) -> None:
        if self.means.kind == "weapon" and self.means.name != self.attacker.weapon.name:
            table.tell(Wields(self.attacker.id, self.means.name))
            self.means = self.attacker.weapon

    def resolve(self, table: Table) -> Damaged | None:
        if self.means.kind == "spell":
            return blast(table, self.attacker, self.defender, self.means)
        return strike(table, self.attacker, self.defender, self.means)

    def outcome(self, result: Damaged | None) -> Outcome:
        if result is None:
            return Outcome("miss")
        key = f"hit:{result.damage}"
        return Outcome(key, hit=True, wound=result.damage > 0, drop=result.fate != "")

    @classmethod
    def wording(cls, key: str) -> str:
        return "Miss" if key == "miss" else f"Hit for {key.removeprefix('hit:')}"


class FinishingBlow(Blow):
    def is_possible(self, fight: Fight) -> bool:
        me = self.attacker
        in_reach = self.defender in fallen_foes(fight, me, self.range)
        return in_reach and me.active and not me.paralysed


def fallen_foes(fight: Fight, me: Fighter, paces: int) -> list[Fighter]:
    if fight.truce:
        return []
    return [
        foe
        for foe in fight.fighters.values()
        if foe.down and not foe.dead and foe.side != me.side
        if foe.presence == "present" and not foe.hidden and fight.can_get_to(me, foe, paces)
    ]
