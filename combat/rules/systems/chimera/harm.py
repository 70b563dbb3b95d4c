"""Damage, wounds and the knock-out save."""

from dataclasses import dataclass, field

from combat.rules.systems.chimera.events import Saves, Struck
from combat.rules.systems.chimera.fighter import WORST_SEVERITY, Fighter, Table
from combat.rules.systems.chimera.rolls import action_roll


@dataclass(unsafe_hash=True, slots=True)
class Hit:
    """Hits of one severity are equal, so exact odds follow them as one."""

    severity: int
    damage: int = field(default=0, compare=False)
    resistance: int = field(default=0, compare=False)
    boosts: int = field(default=0, compare=False)


def resist(
    table: Table, victim: Fighter, damage: int, boosts: int = 0, *, bare: bool = False
) -> Hit:
    terms = victim.bare_resistance_terms if bare else victim.resistance_terms
    resistance = table.sum("Damage resistance", victim, terms)
    severity = min(damage // resistance, WORST_SEVERITY) if damage > resistance else 0
    return Hit(severity, damage, resistance, boosts)


def harm(table: Table, victim: Fighter, amount: int, meets: str, cause: str, by: int = 0) -> Struck:
    """Damage that meets nothing is the wound's severity outright."""
    hit = Hit(amount) if meets == "nothing" else resist(table, victim, amount, bare=meets == "body")
    return deal_wound(table, victim, hit, cause, by)


def deal_wound(
    table: Table, victim: Fighter, hit: Hit, cause: str, by: int = 0, *, armed: bool = False
) -> Struck:
    severity = hit.severity
    stopped = victim.house.severity_stops and severity > victim.sheet.limit + 1
    if stopped:
        severity = victim.sheet.limit + 1
    out = severity > 0 and knocks_out(victim, severity)
    return table.tell(
        Struck(
            victim.id,
            severity,
            out,
            cause,
            hit.damage,
            hit.resistance,
            by,
            hit.boosts,
            stopped,
            armed,
        )
    )


def knocks_out(victim: Fighter, severity: int) -> bool:
    """Whether a new wound calls for a save. The dying have failed theirs, and get no other."""
    if victim.state.condition not in ("up", "woken", "stunned", "unconscious"):
        return False
    return victim.is_too_much([*victim.state.wounds, severity])


def roll_save(table: Table, victim: Fighter, face: int | None = None) -> Saves:
    boosts = action_roll(table, victim, victim.sheet.save, face=face)
    if boosts is None and not table.fight.brawl:
        return table.tell(Saves(victim.id, "dying"))
    return table.tell(Saves(victim.id, "stunned" if boosts else "unconscious"))
