"""Blows, poison, bleeding and healing."""

from combat.rules import Harm, Outcome
from combat.rules.systems.therion.events import Damaged, Fate, Healed, Misses, Poisoned
from combat.rules.systems.therion.fighter import Fighter, Table
from combat.rules.systems.therion.items import Weapon
from combat.rules.systems.therion.magic import D100
from combat.rules.systems.therion.poison import PoisonWanes

HINDRANCE = -20
WEIGHTS = (Harm.NONE, *[Harm.LIGHT] * 3, *[Harm.SERIOUS] * 6, Harm.GRAVE)
"""Of a blow, by its damage. It is no share of his hit points, which may be a secret."""


def strike(table: Table, attacker: Fighter, defender: Fighter, weapon: Weapon) -> Damaged | None:
    if not hits(table, attacker, defender, attacker.stats.attacks[weapon.name][0], weapon.paces):
        table.tell(Misses(attacker.id, defender.id, weapon.name))
        return None
    damage = weapon_damage(table, attacker, defender, weapon)
    blow = hurt(table, defender, damage, weapon.name, attacker.id)
    if weapon.poison and blow.damage and blow.fate != "dies":
        table.tell(Poisoned(defender.id, weapon.poison))
    return blow


def hits(table: Table, attacker: Fighter, defender: Fighter, chance: int, paces: int) -> bool:
    """`chance` is his own, before his foe and the ground have their say."""
    terms, helpless = {"sheet": chance}, defender.down or defender.paralysed
    if table.fight.field:
        relation = table.fight.relation(attacker, defender, paces)
        terms |= {"cover": HINDRANCE * relation.in_cover, "beset": HINDRANCE * relation.beset}
        helpless = helpless or relation.unforeseen
    terms["Dodge"] = 0 if helpless else -table.sum("Dodge", defender, sheet=defender.stats.dodge)
    needed = table.sum("Chance to hit", attacker, terms)
    return table.rolls_under(attacker, D100, "Roll to hit", needed)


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
        if by and table.fight.brawl:
            lost, bleeds_from = victim.hit_points, None
    elif victim.down and damage and bleeds_from is None:
        bleeds_from = table.fight.round + 1
    if not victim.dead and victim.hit_points - lost <= -victim.sheet.fortitude:
        fate = "dies"
    weight = WEIGHTS[min(damage, len(WEIGHTS) - 1)]
    return table.tell(Damaged(victim.id, damage, lost, fate, bleeds_from, cause, by, weight))


def outcome_of(blow: Damaged) -> Outcome:
    return Outcome(f"hit:{blow.damage}", hit=True, wound=blow.damage > 0, drop=blow.fate != "")


def harm(
    table: Table, victim: Fighter, damage: int, meets: str, cause: str, by: int = 0
) -> Damaged:
    if meets != "nothing":
        damage = damage_through(table, victim, damage, magical=meets == "mystic_armour")
    return hurt(table, victim, damage, cause, by)


def heal(table: Table, patient: Fighter, amount: int, cause: str, by: int = 0) -> None:
    amount = min(amount, patient.state.lost)
    wakes = patient.down and patient.hit_points + amount > 0
    table.tell(Healed(patient.id, amount, wakes, cause, by))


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
