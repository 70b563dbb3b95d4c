"""One Jorune attack between people, in icepool, with its own copy of the source's tables."""

from fractions import Fraction

import icepool
from icepool import d10, d20

# DEF, ATT, damage, minimum STR, reach, hands
WEAPONS = {
    "Disarm": (2, -4, 0, 0, 0, 2),
    "Fist": (0, 0, -2, 0, 0, 0),
    "Kick": (-1, -1, -1, 0, 1, 0),
    "Knife": (1, 1, 0, 0, 0, 1),
    "Thikes": (1, 1, 1, 0, 0, 1),
    "Club": (2, 1, 0, 0, 1, 1),
    "Mace": (1, 1, 2, 10, 1, 1),
    "Staff": (3, 1, 1, 0, 1, 2),
    "Hand axe": (2, 1, 2, 0, 1, 1),
    "Sword": (2, 2, 2, 0, 1, 1),
    "Axe": (1, 0, 3, 11, 1, 2),
    "Big sword": (2, 0, 3, 10, 1, 2),
    "Big axe": (-1, -1, 4, 13, 1, 2),
    "Short spear": (0, 1, 0, 0, 1, 1),
    "Long spear": (0, 2, 2, 0, 2, 2),
    "Chain weapons": (-1, 2, 2, 0, 1, 1),
    "Pole arms": (-1, 0, 3, 11, 2, 2),
}
SHIELDS = {None: (0, 0), "Small buckler": (1, 0), "Medium": (3, -1), "Large": (4, -2)}
ARMOUR = {
    None: 0,
    "Thin leather": 1,
    "Leather armour": 3,
    "Chainmail": 4,
    "Grunder": 5,
    "Steel plate": 6,
    "Thailerian plate": 7,
}
RACES = {"muadra": -1, "boccord": 1, "bronth": 2}
WOUNDS = {"superficial": 1, "minor": 3, "major": 5}
GRADES = [(14, "death"), (11, "critical"), (8, "major"), (4, "minor"), (1, "superficial")]
OTHER = {"left": "right", "right": "left"}
UNARMED = ("Fist", "Kick", "Disarm")


def bonus(score):
    return 1 if score >= 16 else -1 if score <= 5 else 0


class Side:
    def __init__(self, given, house):
        self.sheet, self.state, self.choices = (
            given.get(part, {}) for part in ("sheet", "state", "choices")
        )
        sheet, state = self.sheet, self.state
        self.weapon = sheet.get("weapon", "Fist")
        self.parry, attack, self.damage, least, self.reach, hands = WEAPONS[self.weapon]
        self.rank = sheet.get("skills", {}).get(self.weapon, 5)
        self.strength = sheet.get("strength", 10)
        self.handed = sheet.get("handed", "right")
        self.heavy = self.choices.get("heavy_hit", 0)
        wounds = state.get("wounds", [])
        maimed = {"location": f"{OTHER[self.handed]}_arm", "severity": "major"} in wounds
        self.shield = None if hands == 2 or maimed else sheet.get("shield")
        both = self.rank + bonus(self.strength) + bonus(sheet.get("agility", 10)) - self.heavy
        both -= sum(WOUNDS[wound["severity"]] for wound in wounds) + 5 * state.get("on_ground", 0)
        both -= max(0, least - self.strength) * house.get("minimum_strength", True)
        surprised = state.get("surprised", 0)
        behind = state.get("attacked_from") == "behind"
        both -= (10 if surprised else 6) if behind else surprised
        crowd = 2 * (state.get("opponents", 1) - 1)
        self.attack = both + attack + SHIELDS[self.shield][1]
        self.attack -= crowd * house.get("outnumbered_lowers_attack", False)
        self.defence = both + self.parry + SHIELDS[self.shield][0] - crowd
        self.defence += self.parry * self.choices.get("play_for_time", 0)
        self.defence -= 3 * state.get("cornered", 0)

    def stances(self):
        if self.weapon in (*UNARMED, "Thikes"):
            return ["face_on", "weapon_arm_near", "off_arm_near"]
        if self.reach == 2 or self.shield:
            return ["off_arm_near"]
        return ["face_on", "off_arm_near" if WEAPONS[self.weapon][5] == 2 else "weapon_arm_near"]

    def location(self):
        stance = self.choices.get("stance", self.stances()[0])
        source = self.state.get("attacked_from", "front")
        near = OTHER[self.handed] if stance == "off_arm_near" else self.handed
        near = source if source in OTHER else near
        side_on = source in OTHER or (source == "front" and stance != "face_on")
        tops = (3, 4, 10, 12, 18, 20) if side_on else (2, 4, 8, 12, 18, 20)
        far = OTHER[near]
        places = (f"{near}_leg", f"{far}_leg", f"{near}_arm", f"{far}_arm", "body", "head")
        return d20.map(lambda r: next(p for p, top in zip(places, tops, strict=True) if r <= top))


def grade(damage):
    return next((name for least, name in GRADES if damage >= least), "none")


def landing(attacker, defender, exceptional):
    location = defender.location()
    if aim := attacker.choices.get("aim"):
        tries = 2 + (attacker.rank > 10) + (attacker.rank > 15)
        location = location.reroll(
            lambda place: place not in aim, depth=tries * (1 + exceptional) - 1
        )
        location = location.map(lambda place: place if place in aim else "miss")
    added = attacker.damage + bonus(attacker.strength) + RACES.get(attacker.sheet.get("race"), 0)
    added += attacker.heavy + 5 * exceptional - attacker.choices.get("pull", 0)

    def wound(place):
        if place == "miss":
            return place
        armour = ARMOUR[defender.sheet.get("armour", {}).get(place)]
        chink = attacker.choices.get("chink")
        damage = d10.map(lambda roll: d10 if chink and roll == 10 else roll - armour) + added
        return damage.map(lambda total: f"{place}:{grade(total)}")

    return location.map(wound)


def outcomes(question):
    house = question.get("house_rules", {})
    attacker, defender = Side(question["attacker"], house), Side(question["defender"], house)
    attack, defence = attacker.attack, defender.defence
    forbidden = attacker.choices.get("play_for_time")
    if house.get("reach", True):
        distance = attacker.state.get("range", max(attacker.reach, defender.reach))
        forbidden = forbidden or not 0 <= attacker.reach - distance <= 1
        attack -= 3 * (distance < attacker.reach)
        defence -= 5 * max(0, defender.reach - distance)
    if forbidden or (attacker.weapon == "Disarm" and defender.weapon in UNARMED):
        return {"miss": Fraction(1)}

    def quality(roll, foes_roll):
        hits = int(attack + roll > defence + foes_roll)
        if roll in (1, 10):
            return (d10 == roll).if_else(hits + 1 if roll == 10 else 0, hits)
        return hits

    def result(level):
        if level and attacker.weapon == "Disarm":
            return "disarmed"
        return landing(attacker, defender, level == 2) if level else "miss"

    die = icepool.map(quality, d10, d10).map(result)
    return {key: Fraction(ways, die.denominator()) for key, ways in die.items() if ways}
