"""One Wheel of Time attack in icepool, written from the rules and sharing no code with ours."""

from fractions import Fraction

from icepool import d6

MELEE = {
    "Axe": ("Axes", 5, 2, 0),
    "Sabre": ("Blades", 4, 5, 1),
    "Long Sword": ("Blades", 4, 3, 3),
    "Scimitar": ("Blades", 4, 4, 2),
    "Cudgel": ("Clubs", 4, 2, 2),
    "Mace": ("Clubs", 5, 1, 1),
    "Knife": ("Knives", 2, 2, 0),
    "Halberd": ("Polearms", 5, 2, 2),
    "Quarterstaff": ("Polearms", 3, 2, 5),
    "Staff": ("Polearms", 3, 1, 4),
    "Lance": ("Spears", 6, 2, 0),
    "Short-spear": ("Spears", 3, 3, 2),
    "Spear": ("Spears", 4, 3, 2),
    "Unarmed": ("Unarmed Combat", 1, 0, 0),
}
MISSILES = {"Bow": (4, 150), "Crossbow": (5, 100), "Thrown knife": (2, 10), "Sling": (2, 50)}
WEAPONS = MELEE | {name: (name, damage, 0, 0) for name, (damage, _) in MISSILES.items()}
ARMOUR = {None: 0, "Leather": 5, "Mail": 10, "Plate": 20}
LOW_ARMOUR = {None: 0, "Leather": 1, "Mail": 2, "Plate": 4}


def outcomes(question):
    house = question.get("house_rules", {})
    attacker, defender = question["attacker"], question["defender"]
    weapon = attacker["sheet"].get("weapon", "Unarmed")
    skill, figure, bonus, _ = WEAPONS[weapon]
    blows = attacker.get("choices", {}).get("attacks") or [attacker["sheet"]["skills"][skill]]
    armour = (LOW_ARMOUR if house.get("low_health") else ARMOUR)[defender["sheet"].get("armour")]
    parry = 0 if weapon in MISSILES else WEAPONS[defender["sheet"].get("weapon", "Unarmed")][3]

    def damage(margin):
        if margin <= 0:
            return 0
        dealt = margin + figure if house.get("damage") == "modifier" else margin * figure
        return max(0, dealt - armour)

    dice = 5 @ d6

    def against(defence):
        return sum((dice + (points + bonus - defence)).map(damage) for points in blows)

    if defender.get("state", {}).get("helpless"):
        total = against(0)
    else:
        defence = dice + (defender.get("choices", {}).get("defence", 0) + parry)
        total = (
            (dice + (blows[0] + bonus) - defence).map(damage)
            if len(blows) == 1
            else defence.map(against)
        )
    return {
        str(dealt): Fraction(ways, total.denominator()) for dealt, ways in total.items() if ways
    }
