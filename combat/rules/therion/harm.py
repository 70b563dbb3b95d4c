"""Blows, poison, bleeding and healing."""

from combat.rules.dice import D100
from combat.rules.therion.events import Damaged, Fate, Healed, Misses, Poisoned, PoisonWanes
from combat.rules.therion.fighter import Fighter, Table
from combat.rules.therion.items import Weapon


def strike(table: Table, attacker: Fighter, defender: Fighter, weapon: Weapon) -> Damaged | None:
    chance = chance_to_hit(table, attacker, defender, weapon)
    if not table.rolls_under(attacker, D100, "Roll to hit", chance):
        table.tell(Misses(attacker.id, defender.id, weapon.name))
        return None
    damage = weapon_damage(table, attacker, defender, weapon)
    blow = hurt(table, defender, damage, weapon.name, attacker.id)
    if weapon.poison and blow.damage and blow.fate != "dies":
        table.tell(Poisoned(defender.id, weapon.poison))
    return blow


def chance_to_hit(table: Table, attacker: Fighter, defender: Fighter, weapon: Weapon) -> int:
    helpless = defender.down or defender.paralysed
    dodge = 0 if helpless else table.sum("Dodge", defender, sheet=defender.stats.dodge)
    chance = attacker.stats.attacks[weapon.name][0]
    return table.sum("Chance to hit", attacker, sheet=chance, Dodge=-dodge)


def weapon_damage(table: Table, attacker: Fighter, defender: Fighter, weapon: Weapon) -> int:
    armour = armour_of(table, defender, magical=weapon.magical)
    damage = attacker.stats.attacks[weapon.name][1]
    return max(0, table.sum("Damage", attacker, sheet=damage, Armour=-armour))


def damage_through(table: Table, victim: Fighter, damage: int, *, magical: bool) -> int:
    """Damage from a spell or a mishap, to which nobody's Strength adds."""
    armour = armour_of(table, victim, magical=magical)
    return max(0, table.sum("Damage taken", victim, dealt=damage, Armour=-armour))


def armour_of(table: Table, fighter: Fighter, *, magical: bool) -> int:
    if not magical:
        return table.sum("Armour", fighter, sheet=fighter.stats.protection)
    if fighter.house.mystic_armour:
        return table.sum("Mystic Armour", fighter, sheet=fighter.stats.mystic_armour)
    return 0


def hurt(table: Table, victim: Fighter, damage: int, cause: str, by: int = 0) -> Damaged:
    lost, bleeds_from = damage, victim.state.bleeds_from
    fate: Fate = ""
    if not victim.down and damage >= victim.hit_points:
        fate, bleeds_from = "falls", table.fight.round + 1
        if not victim.house.damage_carries:
            lost = victim.hit_points
    elif victim.down and damage and bleeds_from is None:
        bleeds_from = table.fight.round + 1
    if not victim.dead and victim.hit_points - lost <= -victim.sheet.fortitude:
        fate = "dies"
    return table.tell(Damaged(victim.id, damage, lost, fate, bleeds_from, cause, by))


def heal(table: Table, patient: Fighter, amount: int, cause: str, by: int = 0) -> None:
    amount = min(amount, patient.state.lost)
    wakes = patient.down and patient.hit_points + amount > 0
    table.tell(Healed(patient.id, amount, wakes, cause, by))


def bleed(table: Table, fighter: Fighter) -> None:
    if (fighter.state.bleeds_from or 0) <= table.fight.round:
        hurt(table, fighter, 1, "bleeding")


def suffer_poison(table: Table, fighter: Fighter) -> None:
    doses = fighter.state.doses
    resistance = max(0, fighter.stats.modifier("fortitude"))
    ticks = [
        table.sum("Poison", fighter, dose=dose.damage, Fortitude=-min(resistance, dose.damage))
        for dose in doses
        if dose.damage
    ]
    if ticks:
        hurt(table, fighter, sum(ticks), "poison")
    left = [dose.a_round_later for dose in doses if dose.rounds > 1]
    if not fighter.dead:
        table.tell(PoisonWanes(fighter.id, left))
