"""One Therion attack in icepool, written from the rules and sharing no code with ours."""

from fractions import Fraction
from math import ceil

from icepool import d100

MELEE = {"Bare hands": 1, "Knife": 2, "Shortsword": 6, "Longsword": 6, "Axe": 8}
MISSILES = {"Bow": 4, "Spear": 5}
ARMOUR = {
    None: 0,
    "Leather": 2,
    "Buff jacket": 3,
    "Scale": 4,
    "Maille": 6,
    "Breastplate": 8,
    "Full plate": 10,
}
COMPANION_ARMOUR = {"Canid": 1, "Reptilian": 2}


def modifier(sheet, stat):
    score = sheet.get(stat, 3)
    return [-1, 1, 2, 2, 3][score - 1] if score <= 5 else ceil(score / 2)


def outcomes(question):
    attacker, defender = (question[side].get("sheet", {}) for side in ("attacker", "defender"))
    weapon, companion = attacker.get("weapon", "Bare hands"), defender.get("companion")
    aptitude = modifier(attacker, "agility" if weapon in MISSILES else "strength")
    chance = 30 + 5 * aptitude + 10 * attacker.get("skills", {}).get(weapon, 0)
    dodge = 5 * (modifier(defender, "agility") + defender.get("skills", {}).get("Dodge", 0))
    dodge += 10 * (companion == "Ungulate")
    armour = ARMOUR[defender.get("armour")] + COMPANION_ARMOUR.get(companion, 0)
    damage = max(0, (MELEE | MISSILES)[weapon] + modifier(attacker, "strength") - armour)
    result = (d100 <= chance - dodge).if_else(f"hit:{damage}", "miss")
    return {key: Fraction(ways, result.denominator()) for key, ways in result.items()}
