"""Therion's rules in brief."""

from combat.rules.reference import Chart, Section
from combat.rules.therion.items import AUTHORS_NOTES, CATALOGUE, Armour, Weapon
from combat.rules.therion.sheet import modifier_of

_ITEMS = [listing.item for listing in CATALOGUE if listing.origin != "house"]
_SCORES = range(1, 9)

REFERENCE = (
    Section(
        "scores",
        "Scores",
        [
            "Strength, Agility, Fortitude and Psyche each have a score, 3 being average, and the "
            "score gives a modifier. Hit points are 10 plus the Fortitude modifier.",
            "A companion, a charm or a spell can add to Initiative, Dodge, Armour, Mystic Armour "
            "or damage.",
        ],
        [
            Chart(
                "Modifiers",
                ["Score", *map(str, _SCORES)],
                [["Modifier", *(f"{modifier_of(score):+}" for score in _SCORES)]],
                "author",
            )
        ],
        terms=["Hit points", "sheet", "companion", "charms"],
        origin="author",
        link=AUTHORS_NOTES,
    ),
    Section(
        "initiative",
        "Initiative",
        [
            "Everyone rolls d100 once for the fight, adding 5 for each point of Psyche modifier. "
            "The highest goes first. Higher Psyche breaks a tie, and then a lot.",
            "A turn is one action: attack, cast a spell, treat the dying or use a remedy. "
            "A lasting spell ends after its caster’s turn, that many rounds later.",
        ],
        terms=["Initiative", "Initiative roll", "Starting initiative", "Psyche"],
    ),
    Section(
        "attacking",
        "Attacking",
        [
            "The chance to hit starts at 30%. Add 10 for each point of the weapon’s skill, and 5 "
            "for each point of Strength modifier, or of Agility modifier with a ranged weapon. "
            "Take off the target’s Dodge. A d100 at or under what is left hits.",
            "Dodge is 5 for each point of Agility modifier and 5 for each point of Dodge skill. "
            "The unconscious and the paralysed do not dodge. A fallen foe can still be struck.",
        ],
        terms=["Chance to hit", "Roll to hit", "base", "skill", "Dodge", "Dodge skill", "Agility"],
    ),
    Section(
        "damage",
        "Damage and Armour",
        [
            "A hit deals the weapon’s Damage plus the Strength modifier, less the target’s Armour. "
            "Magic meets Mystic Armour instead, which starts at the Psyche modifier.",
            "A spell needs no roll, and Strength adds nothing to it. Casting a lasting spell on "
            "someone who is already under it renews it.",
        ],
        [
            Chart(
                "Weapons",
                ["Weapon", "Damage", "Used"],
                [
                    [item.name, item.damage, "at range" if item.ranged else "in melee"]
                    for item in _ITEMS
                    if isinstance(item, Weapon)
                ],
                "author",
            ),
            Chart(
                "Armour",
                ["Armour", "Takes off"],
                [[item.name, item.armour] for item in _ITEMS if isinstance(item, Armour)],
                "author",
            ),
        ],
        switches=["mystic_armour"],
        terms=[
            "Damage",
            "Damage taken",
            "dealt",
            "weapon",
            "Strength",
            "Armour",
            "Mystic Armour",
            "worn",
        ],
    ),
    Section(
        "dying",
        "Falling, dying and healing",
        [
            "At 0 hit points a character is unconscious. From the next round he loses 1 more as "
            "each round ends, and he dies at minus his Fortitude score. An ally’s turn stops the "
            "bleeding without a roll; new damage starts it again. He wakes at 1.",
            "A day of rest heals the Fortitude modifier, and at least 1. With medical care it "
            "heals the Fortitude score. Remedies and spells heal at once.",
        ],
        switches=["damage_carries"],
    ),
    Section(
        "poison",
        "Poison",
        [
            "A poisoned weapon delivers a dose with each hit that does damage. Every dose deals "
            "its damage as each round ends, less the Fortitude modifier and regardless of Armour. "
            "Some also paralyse, or sap a stat, for as long as they last.",
        ],
        terms=["Poison", "dose", "Fortitude"],
    ),
)
