"""One Chimera attack in icepool, written from the rules and sharing no code with ours."""

from fractions import Fraction

from icepool import d, d20

MELEE = {
    "Unarmed": 4,
    "Dagger": 4,
    "Club": 6,
    "Short sword": 6,
    "Spear": 6,
    "Mace": 8,
    "Sword": 8,
    "Battle axe": 10,
    "Great sword": 12,
}
MISSILES = {"Sling": 4, "Bow": 6, "Crossbow": 8}
ARMOUR = {None: 0, "Leather": 1, "Mail": 2, "Plate": 3}
GRADES = ["primary", "secondary", "tertiary"]


def grade(sheet, attribute):
    return GRADES.index(sheet.get("attributes", {}).get(attribute, "tertiary"))


def outcomes(question):
    house = question.get("house_rules", {})
    attacker, defender = (question[side].get("sheet", {}) for side in ("attacker", "defender"))
    own, wounds = (
        question[side].get("state", {}).get("wounds", []) for side in ("attacker", "defender")
    )
    weapon = attacker.get("weapon", "Unarmed")
    skill, attribute = ("shoot", "dex") if weapon in MISSILES else ("fight", "str")
    target = house.get("target_numbers", [8, 12, 16])[grade(attacker, attribute)]
    margin = d20 + attacker.get("skills", {}).get(skill, 0) - sum(own) - target
    dice = margin.map(lambda over: 0 if over < 0 else 1 + over // house.get("boost_margin", 4))

    con = grade(defender, "con")
    worn = ARMOUR[defender.get("armour")] + bool(defender.get("shield"))
    resistance = max(1, defender.get("damage_resistance", 4 - con + worn) - sum(wounds))
    fatal = defender.get("wound_limit", 6 - con) + (house.get("knock_out") != "reaches")

    def outcome(damage):
        if damage <= resistance:
            return "no_wound" if damage else "miss"
        severity = damage // resistance
        out = max(len(wounds) + 1, severity, *wounds) >= fatal
        return "knocked_out" if out else f"wound:{severity}"

    result = (dice @ d((MELEE | MISSILES)[weapon])).map(outcome)
    return {key: Fraction(ways, result.denominator()) for key, ways in result.items()}
