"""One attack, from the roll to hit to the wound."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self

from combat.rules import Attack, Chances, Dice, ExactTable, Outcome, TooLargeError
from combat.rules.systems.chimera.events import Misses, Struck, Wields
from combat.rules.systems.chimera.fighter import Fight, Fighter, Table, range_of
from combat.rules.systems.chimera.harm import Hit, deal_wound, resist
from combat.rules.systems.chimera.house_rules import House
from combat.rules.systems.chimera.rolls import D20, action_roll, boosts_for
from combat.rules.systems.chimera.sheet import Sheet, WeaponProfile

MOST_DAMAGE = 3000
"""Of a roll whose odds a prompt shows. Only effects can reach this."""
WORDS = {"miss": "Miss", "no_wound": "Hit, but no wound", "knocked_out": "Knocked out"}


@cache
def damage_dice(die: int, boosts: int) -> Dice:
    return Dice(1 + boosts, die)


def best_damage_roll(attacker: Fighter, weapon: WeaponProfile) -> int:
    """After a 20 to hit."""
    boosts = boosts_for(attacker, D20.sides - attacker.needs(weapon.ability))
    return 0 if boosts is None else damage_dice(weapon.die, boosts).number * weapon.die


@dataclass
class Blow(Attack[Fighter]):
    weapon: WeaponProfile

    @property
    def range(self) -> int:
        return range_of(self.weapon)

    def fault(self, fight: Fight) -> str:
        if self.attacker.down or self.defender.down:
            return "condition: nobody who is knocked out can attack or be attacked"
        return ""

    def prepare(self, table: Table) -> None:
        if self.weapon is not self.attacker.weapon:
            table.tell(Wields(self.attacker.id, self.weapon.name))
            # The GM may have changed what he holds since he drew it.
            self.weapon = self.attacker.weapon

    def resolve(self, table: Table) -> Struck | None:
        if hit := table.as_one(self._roll):
            return deal_wound(table, self.defender, hit, self.weapon.name, self.attacker.id)
        table.tell(Misses(self.attacker.id, self.defender.id, self.weapon.name))
        return None

    def _roll(self, table: Table) -> Hit | None:
        attacker, defender, weapon = self.attacker, self.defender, self.weapon
        boosts = table.as_one(action_roll, attacker, weapon.ability, defender.id)
        if boosts is None:
            return None
        roll = table.roll(attacker, damage_dice(weapon.die, boosts), "Damage roll", defender.id)
        return self._hit(table, roll, boosts)

    def _hit(self, table: Table, roll: int, boosts: int = 0) -> Hit:
        damage = table.sum("Damage", self.attacker, roll=roll)
        return resist(table, self.defender, max(0, damage), boosts)

    def outcome(self, result: Struck | None) -> Outcome:
        if result is None:
            return Outcome("miss")
        if not result.severity:
            return Outcome("no_wound", hit=True)
        key = "knocked_out" if result.knocks_out else f"wound:{result.severity}"
        return Outcome(key, hit=True, wound=True, drop=result.knocks_out)

    def chances(
        self, fight: Fight, assumed: str = "", answers: Mapping[str, object] | None = None
    ) -> Chances:
        if self.best_roll() > MOST_DAMAGE:
            raise TooLargeError
        return super().chances(fight, assumed, answers)

    def can_wound(self, fight: Fight) -> bool:
        """With the best of luck, for an effect can make his dice too many to try every fall."""
        best = self.best_roll()
        return best > 0 and self._hit(ExactTable(fight, {}), best).severity > 0

    @classmethod
    def wording(cls, key: str) -> str:
        return WORDS.get(key) or f"Wound of severity {key.removeprefix('wound:')}"

    @classmethod
    def every(cls, attacker: Fighter, defender: Fighter) -> list[Self]:
        """The weapon in hand comes first."""
        weapons = {attacker.weapon.name: attacker.weapon} | attacker.sheet.profiles
        return [cls(attacker, defender, weapon) for weapon in weapons.values()]

    @classmethod
    def likely(
        cls, fight: Fight, attacker: Fighter, defender: Fighter, *, first: bool
    ) -> Self | None:
        """With the weapon in hand, unless only a heavier one could wound."""
        blows = [blow for blow in cls.every(attacker, defender) if blow.is_possible(fight)]
        able = [blow for blow in blows if blow.best_roll() > defender.resistance]
        if able and able[0].weapon is not attacker.weapon:
            return max(able, key=cls.best_roll)
        return blows[0] if blows else None

    def best_roll(self) -> int:
        return best_damage_roll(self.attacker, self.weapon)

    @classmethod
    def effort(cls, house: House, sheet: Sheet, choices: object = None) -> int:
        """It grows with the most that the damage dice could come to."""
        dice = 1 + (D20.sides + max(sheet.skills.fight, sheet.skills.shoot)) // house.boost_margin
        return 1 + (dice * max(weapon.die for weapon in sheet.weapons.values())) ** 2 // 4000

    def likeness(self) -> Hashable:
        attacker, weapon = self.attacker, self.weapon
        return attacker.needs(weapon.ability), weapon.die, attacker.effects
