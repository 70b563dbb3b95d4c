"""Blows, spells, poison, bleeding and healing."""

from combat.rules import Dice, EffectBegins
from combat.rules.systems.therion.events import (
    Casts,
    Damaged,
    Fate,
    Healed,
    Misses,
    Poisoned,
    PoisonWanes,
    UsesUp,
)
from combat.rules.systems.therion.fighter import Fighter, Table
from combat.rules.systems.therion.items import Spell, Weapon

D100 = Dice(1, 100)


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
    if magical and not fighter.house.mystic_armour:
        return 0
    label, terms = fighter.armour_terms(magical=magical)
    return table.sum(label, fighter, terms)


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


def give_remedy(table: Table, giver: Fighter, patient: Fighter, name: str) -> None:
    heal(table, patient, giver.remedies()[name].heals, name, giver.id)
    table.tell(UsesUp(giver.id, name))


def cast(table: Table, caster: Fighter, target: Fighter, spell: Spell) -> None:
    """Any spell but one that does harm, which is an attack."""
    if spell.does == "heal":
        heal(table, target, spell.amount, spell.name, caster.id)
    else:
        table.tell(Casts(caster.id, spell.name))
        effect = table.fight.effect(
            spell.name, spell.figure, spell.modifier, spell.rounds, caster.id
        )
        table.tell(EffectBegins(target.id, effect, spell.rounds))


def blast(table: Table, caster: Fighter, target: Fighter, spell: Spell) -> Damaged:
    damage = damage_through(table, target, spell.amount, magical=True)
    return hurt(table, target, damage, spell.name, caster.id)


def bleed(table: Table, fighter: Fighter) -> None:
    if (fighter.state.bleeds_from or 0) <= table.fight.round:
        hurt(table, fighter, 1, "bleeding")


def suffer_poison(table: Table, fighter: Fighter) -> None:
    doses, resistance = fighter.state.doses, max(0, fighter.stats.modifier("fortitude"))
    left = [dose.a_round_later for dose in doses if dose.rounds > 1]
    ticks = [
        table.sum("Poison", fighter, dose=dose.damage, Fortitude=-min(resistance, dose.damage))
        for dose in doses
        if dose.damage
    ]
    if ticks:
        hurt(table, fighter, sum(ticks), "poison")
    if not fighter.dead:
        # One who takes no turns is paralysed just as long as the poison lasts.
        counts_turns = fighter.active and (fighter.paralysed or left)
        table.tell(PoisonWanes(fighter.id, left, fighter.state.paralysis if counts_turns else None))
