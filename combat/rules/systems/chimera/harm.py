"""Blows, wounds and the knock-out save."""

from functools import cache

from combat.rules.core.dice import Dice
from combat.rules.systems.chimera.events import Misses, Saves, Struck
from combat.rules.systems.chimera.fighter import WORST_SEVERITY, Fighter, Table
from combat.rules.systems.chimera.items import Weapon
from combat.rules.systems.chimera.rolls import boosts_of


def strike(table: Table, attacker: Fighter, defender: Fighter, weapon: Weapon) -> Struck | None:
    boosts = roll_attack(table, attacker, defender, weapon)
    if boosts is None:
        table.tell(Misses(attacker.id, defender.id, weapon.name))
        return None
    roll = table.roll(attacker, damage_dice(weapon.die, boosts), "Damage roll", defender.id)
    damage = damage_of(table, attacker, roll)
    return deal_damage(table, defender, damage, weapon.name, attacker.id, boosts)


def roll_attack(table: Table, attacker: Fighter, defender: Fighter, weapon: Weapon) -> int | None:
    return boosts_of(table, attacker, attacker.sheet.attack(weapon), attacker.penalty, defender.id)


@cache
def damage_dice(die: int, boosts: int) -> Dice:
    return Dice(1 + boosts, die)


def damage_of(table: Table, attacker: Fighter, roll: int) -> int:
    return max(0, table.sum("Damage", attacker, roll=roll))


def deal_damage(
    table: Table, victim: Fighter, damage: int, cause: str, by: int = 0, boosts: int = 0
) -> Struck:
    resistance = resistance_of(table, victim)
    severity = severity_of(damage, resistance)
    return table.tell(wounding(victim, severity, cause, damage, resistance, by, boosts))


def wounding(
    victim: Fighter,
    severity: int,
    cause: str,
    damage: int = 0,
    resistance: int = 0,
    by: int = 0,
    boosts: int = 0,
) -> Struck:
    kept = min(severity, victim.sheet.limit + 1) if victim.house.severity_stops else severity
    out = knocks_out(victim, kept)
    return Struck(victim.id, kept, out, cause, damage, resistance, by, boosts, kept < severity)


def resistance_of(table: Table, victim: Fighter) -> int:
    return table.sum("Damage resistance", victim, victim.resistance_terms)


def severity_of(damage: int, resistance: int) -> int:
    return min(damage // resistance, WORST_SEVERITY) if damage > resistance else 0


def knocks_out(victim: Fighter, severity: int) -> bool:
    """Whether a new wound calls for a save. The dying have failed theirs, and get no other."""
    if not severity or victim.state.condition not in ("up", "woken", "stunned", "unconscious"):
        return False
    return victim.is_too_much([*victim.state.wounds, severity])


def roll_save(table: Table, victim: Fighter, face: int | None = None) -> Saves:
    boosts = boosts_of(table, victim, victim.sheet.save, penalty=0, face=face)
    return table.tell(
        Saves(victim.id, "dying" if boosts is None else "stunned" if boosts else "unconscious")
    )
