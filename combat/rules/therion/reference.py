"""Therion's rules in brief."""

from combat.rules.reference import Chart, Section
from combat.rules.sheets import Origin
from combat.rules.therion.items import AUTHORS_NOTES, CATALOGUE, Armour, Companion, Weapon
from combat.rules.therion.sheet import modifier_of

_ITEMS = [listing.item for listing in CATALOGUE if listing.origin != "house"]
_SCORES = range(1, 9)


def _weapons(caption: str, origin: Origin) -> Chart:
    rows: list[list[str | int]] = [
        [item.name, item.damage, "at range" if item.ranged else "in melee"]
        for listing in CATALOGUE
        if listing.origin == origin and isinstance(item := listing.item, Weapon)
    ]
    return Chart(caption, ["Weapon", "Damage", "Used"], rows, origin)


REFERENCE = (
    Section(
        "scores",
        "Scores",
        [
            "Strength, Agility, Fortitude and Psyche each have a score, 3 being average, and the "
            "score gives a modifier. Above 5 that is half the score; rounding it up is a house "
            "ruling. Hit points are 10 plus the Fortitude modifier.",
            "A companion, a charm or a spell can add to Initiative, Dodge, Armour, Mystic Armour "
            "or damage.",
        ],
        [
            Chart(
                "Modifiers",
                ["Score", *map(str, _SCORES)],
                [["Modifier", *(f"{modifier_of(score):+}" for score in _SCORES)]],
                "author",
            ),
            Chart(
                "Companions",
                ["Companion", "Initiative", "Dodge", "Armour"],
                [
                    [c.name, *(f"+{n}" if n else "" for n in (c.initiative, c.dodge, c.armour))]
                    for c in _ITEMS
                    if isinstance(c, Companion)
                ],
                "author",
            ),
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
            _weapons("Weapons", "source"),
            _weapons("More weapons", "author"),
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
            "each round ends, and dies once he is as far below 0 as his Fortitude score. By a "
            "house ruling an ally needs only a turn, and no roll, to stop the bleeding, which "
            "holds until he is next hurt. He comes round as soon as he is above 0.",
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
            "A negative modifier adds nothing. Some also paralyse, or sap a stat, for as long as "
            "they last.",
        ],
        terms=["Poison", "dose", "Fortitude"],
    ),
)
