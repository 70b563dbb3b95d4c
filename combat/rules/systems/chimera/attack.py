"""One attack, from the roll to hit to the wound."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Self

from combat.rules import Attack, Chances, Dice, ExactTable, Outcome, TooLargeError
from combat.rules.systems.chimera.events import Misses, Struck, Wields
from combat.rules.systems.chimera.fighter import Fight, Fighter, Table
from combat.rules.systems.chimera.harm import Hit, deal_wound, resist
from combat.rules.systems.chimera.house_rules import House
from combat.rules.systems.chimera.rolls import (
    AGAINST,
    D20,
    POSITION,
    attack_roll,
    boosts_for,
    position_terms,
)
from combat.rules.systems.chimera.sheet import Sheet, WeaponProfile

MOST_DAMAGE = 3000
"""Of a roll whose odds a prompt shows. Only effects can reach this."""
WORDS = {"miss": "Miss", "no_wound": "Hit, but no wound", "knocked_out": "Knocked out"}


@cache
def damage_dice(die: int, boosts: int) -> Dice:
    return Dice(1 + boosts, die)


def best_damage_roll(attacker: Fighter, weapon: WeaponProfile, bonus: int = 0) -> int:
    """After a 20 to hit."""
    boosts = boosts_for(attacker, D20.sides + bonus - attacker.needs(weapon.ability))
    return 0 if boosts is None else damage_dice(weapon.die, boosts).number * weapon.die


def position_bonus(fight: Fight, attacker: Fighter, defender: Fighter, paces: int) -> int:
    return sum(position_terms(fight, attacker, defender, paces).values()) if fight.field else 0


def weapon_for(fight: Fight, me: Fighter) -> WeaponProfile:
    """The one in hand, unless it has run out or a foe is too close for it."""
    held = me.weapon
    if me.sheet.counters and not me.can_use(held.name):
        held = max(me.usable_weapons(), key=lambda weapon: weapon.die, default=held)
    if not (held.range and fight.field and fight.ground.is_beset(me)):
        return held
    hindrance = POSITION * (2 if fight.place_of(me).cover else 1)

    def worth(weapon: WeaponProfile) -> int:
        needs = me.needs(weapon.ability) + (hindrance if weapon.range else 0)
        return max(0, D20.sides + 1 - needs) * weapon.die

    return max((held, *[each for each in me.usable_weapons() if not each.range]), key=worth)


@dataclass
class Blow(Attack[Fighter]):
    positions = {
        "in_cover": f"−{POSITION}",
        "beset": f"−{POSITION}",
        "from_behind": f"+{POSITION}",
        "from_hiding": f"+{POSITION}",
    }
    blunts = True

    weapon: WeaponProfile

    @property
    def range(self) -> int:
        return self.weapon.range

    @property
    def weapon_name(self) -> str:
        return self.weapon.name

    def fault(self, fight: Fight) -> str:
        if self.attacker.down or self.defender.down:
            return "condition: nobody who is knocked out can attack or be attacked"
        return ""

    def draw(self, table: Table) -> None:
        if self.weapon is not self.attacker.weapon:
            table.tell(Wields(self.attacker.id, self.weapon.name))
            # The GM may have changed what he holds since he drew it.
            self.weapon = self.attacker.weapon

    def resolve(self, table: Table) -> Struck | None:
        if hit := table.as_one(self._roll):
            return deal_wound(
                table, self.defender, hit, self.weapon.name, self.attacker.id, armed=True
            )
        table.tell(Misses(self.attacker.id, self.defender.id, self.weapon.name))
        return None

    def _roll(self, table: Table) -> Hit | None:
        attacker, defender, weapon = self.attacker, self.defender, self.weapon
        boosts = table.as_one(attack_roll, attacker, defender, weapon.ability, weapon.range)
        if boosts is None:
            return None
        roll = table.roll(attacker, damage_dice(weapon.die, boosts), "Damage roll", defender.id)
        return self._hit(table, roll, boosts)

    def _hit(self, table: Table, roll: int, boosts: int = 0) -> Hit:
        damage = table.sum("Damage", self.attacker, roll=roll)
        return resist(table, self.defender, max(0, damage), boosts)

    def outcome(self, result: Struck | None) -> Outcome:
        return result.outcome() if result else Outcome("miss")

    def chances(
        self, fight: Fight, assumed: str = "", answers: Mapping[str, object] | None = None
    ) -> Chances:
        if self.best_roll(fight) > MOST_DAMAGE:
            raise TooLargeError
        return super().chances(fight, assumed, answers)

    def can_wound(self, fight: Fight) -> bool:
        """With the best of luck, for an effect can make his dice too many to try every fall."""
        best = self.best_roll(fight)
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
        """With the weapon that he would choose, unless only a heavier one could wound."""
        usual = weapon_for(fight, attacker)
        blows = [blow for blow in cls.every(attacker, defender) if blow.is_possible(fight)]
        blows.sort(key=lambda blow: blow.weapon is not usual)
        able = [blow for blow in blows if blow.best_roll(fight) > defender.resistance]
        if able and able[0].weapon is not usual:
            return max(able, key=lambda blow: blow.best_roll(fight))
        return blows[0] if blows else None

    def best_roll(self, fight: Fight) -> int:
        attacker, defender = self.attacker, self.defender
        bonus = position_bonus(fight, attacker, defender, self.range) + defender.modifier(AGAINST)
        return best_damage_roll(attacker, self.weapon, bonus)

    @classmethod
    def effort(cls, house: House, sheet: Sheet, choices: object = None) -> int:
        """It grows with the most that the damage dice could come to."""
        dice = 1 + (D20.sides + max(sheet.skills.fight, sheet.skills.shoot)) // house.boost_margin
        return 1 + (dice * max(weapon.die for weapon in sheet.weapons.values())) ** 2 // 4000

    def likeness(self) -> Hashable:
        attacker, weapon = self.attacker, self.weapon
        return attacker.needs(weapon.ability), weapon.die, attacker.effects
