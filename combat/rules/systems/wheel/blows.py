"""Attack and defence totals, and what one does against the other."""

from combat.rules.core.dice import Dice
from combat.rules.systems.wheel.fighter import Fighter, Table
from combat.rules.systems.wheel.parts import Part

FIVE_DICE = Dice(5, 6)


def attack_total(table: Table, attacker: Part, points: int, target: int) -> int:
    me = attacker.fighter
    roll = table.roll(me, FIVE_DICE, "Attack roll", target)
    modifier, penalty = attacker.arm.attack, attacker.penalty or 0
    return table.sum("Attack", me, points=points, weapon=modifier, roll=roll, acting_first=-penalty)


def defence_total(table: Table, defender: Part, attacker: Part) -> int:
    """One total, which meets all of this attacker's blows."""
    me = defender.fighter
    if me.defenceless:
        return 0
    roll = table.roll(me, FIVE_DICE, "Defence roll", attacker.fighter.id)
    points = defender.points.get(attacker.key, 0)
    if attacker.arm.range:
        return table.sum("Defence", me, points=points, roll=roll)
    return table.sum("Defence", me, points=points, weapon=defender.arm.defence, roll=roll)


def blow_damage(
    table: Table, attacker: Part, victim: Fighter, attack: int, defence: int
) -> int | None:
    """The damage that gets through his armour, or None for a miss."""
    # As the victim's sum, the margin shows both totals whole and not as their terms.
    margin = table.sum("Margin", victim, Attack=attack, Defence=-defence)
    if margin <= 0:
        return None
    me, figure, armour = attacker.fighter, attacker.arm.damage, armour_of(table, victim)
    if me.house.damage == "modifier":
        return max(0, table.sum("Damage", me, margin=margin, weapon=figure, Armour=-armour))
    force = table.product("Margin × multiplier", me, margin=margin, multiplier=figure)
    return max(0, table.sum("Damage", me, force=force, Armour=-armour))


def armour_of(table: Table, fighter: Fighter) -> int:
    return table.sum("Armour", fighter, worn=fighter.armour)
