"""Therion's rules in brief."""

from combat.rules import Origin, ReferenceTable, Section
from combat.rules.systems.therion.items import (
    AUTHORS_BEASTS,
    AUTHORS_NOTES,
    BEASTS,
    CATALOGUE,
    Armour,
    Companion,
    Weapon,
)
from combat.rules.systems.therion.magic import AUTHORS_MAGIC, Power, Spell
from combat.rules.systems.therion.sheet import modifier_of

_ITEMS = [listing.item for listing in CATALOGUE if listing.origin != "house"]
_SCORES = range(1, 9)


def _weapons(caption: str, origin: Origin) -> ReferenceTable:
    rows: list[list[str | int]] = [
        [item.name, item.damage, "at range" if item.ranged else "in melee"]
        for listing in CATALOGUE
        if listing.origin == origin and isinstance(item := listing.item, Weapon)
    ]
    return ReferenceTable(caption, ["Weapon", "Damage", "Used"], rows, origin)


REFERENCE = (
    Section(
        "scores",
        "Scores",
        [
            "Strength, Agility, Fortitude and Psyche each have a score, 3 being average, and the "
            "score gives a modifier. Above 5 that is half the score, which by a house ruling is "
            "rounded up. Hit points are 10 plus the Fortitude modifier, and Mystic Armour starts "
            "at the Psyche modifier.",
        ],
        [
            ReferenceTable(
                "Modifiers",
                ["Score", *map(str, _SCORES)],
                [["Modifier", *(f"{modifier_of(score):+}" for score in _SCORES)]],
                "author",
            ),
            ReferenceTable(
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
        "beasts",
        "Linked beasts",
        [
            "A beast that is linked to a character adds its modifiers to his, and pools its hit "
            "points with his. Wild, it attacks for 5 at 50%, and its Strength modifies both. By a "
            "house ruling its own Armour and Dodge count only then.",
        ],
        [
            ReferenceTable(
                "Beasts",
                ["Beast", "Strength", "Agility", "Fortitude", "Psyche", "Armour", "Dodge"],
                [[name, *b.scores, b.armour, f"{b.dodge}%"] for name, b in BEASTS.items()],
                "author",
            ),
        ],
        switches=["linked_beasts"],
        origin="author",
        link=AUTHORS_BEASTS,
    ),
    Section(
        "magic",
        "Mana and spells",
        [
            "A caster has twice his Psyche score in Mana, and a night’s rest restores it. The "
            "author also names Cure Affliction, whose cost here is house.",
        ],
        [
            ReferenceTable(
                "Spells",
                ["Spell", "What it does"],
                [[item.name, item.as_power.sentence] for item in _ITEMS if isinstance(item, Spell)],
                "author",
            ),
        ],
        switches=["mystic_chance"],
        terms=["Chance to fail", "Mystic Armour roll", "ward", "each"],
        origin="author",
        link=AUTHORS_MAGIC,
    ),
    Section(
        "checks",
        "Checks and powers",
        [
            "A check passes on a d100 at or under 40, plus 5 for each point of the stat’s "
            "modifier. Each step of difficulty is worth 20, so that an average character passes "
            "half of ordinary checks and one in ten of the very hard.",
            "A power that lands by an attack is rolled for as a weapon of its range would be, with "
            "the best of its owner’s weapon skills.",
        ],
        terms=["Check", "difficulty", *(f"{stat} roll" for stat in Power.measures.checks)],
        origin="house",
    ),
    Section(
        "position",
        "On a field",
        [
            "A missile loses 20 from its chance against one in cover, and 20 more while a foe is "
            "on the shooter. Nobody dodges an attack from behind or out of hiding. A bow or a "
            "spell reaches 60 paces and a thrown spear 20, and a remedy needs the same place.",
        ],
        terms=["cover", "beset"],
        origin="house",
    ),
    Section(
        "initiative",
        "Initiative",
        [
            "Everyone rolls d100, adding 5 for each point of Psyche modifier and any bonus from a "
            "companion, a charm or a spell. The highest goes first.",
        ],
        terms=["Initiative", "Initiative roll", "Starting initiative", "Psyche"],
    ),
    Section(
        "turns",
        "Turns and spells",
        [
            "Initiative is rolled once for the fight. Higher Psyche breaks a tie, and then a lot. "
            "A turn is one action: attack, cast a spell, treat the dying or use a remedy.",
            "A spell needs no roll, and Strength adds nothing to it. One that lasts covers a turn "
            "of its bearer’s for each of its rounds, and casting it again renews it.",
            "A change to Initiative moves one who has yet to act at once, and anyone else from the "
            "next round. Nobody gets a second turn by it.",
        ],
        origin="house",
    ),
    Section(
        "attacking",
        "Attacking",
        [
            "The chance to hit starts at 30%. Add 10 for each point of the weapon’s skill, and 5 "
            "for each point of Strength modifier, or of Agility modifier with a ranged weapon. "
            "Take off the target’s Dodge. A d100 at or under what is left hits.",
            "Dodge is 5 for each point of Agility modifier and 5 for each point of Dodge skill. "
            "Some companions add to it.",
        ],
        terms=["Chance to hit", "Roll to hit", "base", "skill", "Dodge", "Dodge skill", "Agility"],
    ),
    Section(
        "damage",
        "Damage and Armour",
        [
            "A hit deals the weapon’s Damage plus the Strength modifier, less the target’s Armour. "
            "Mystic Armour does the same against magic. A companion can add to Armour, and a spell "
            "can add to damage, or raise or lower Armour.",
        ],
        [
            _weapons("Weapons", "source"),
            _weapons("More weapons", "author"),
            ReferenceTable(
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
        "defences",
        "Where defences stop",
        [
            "The unconscious and the paralysed do not dodge, and a fallen foe can still be struck. "
            "The paralysed cannot flee.",
            "Armour and Mystic Armour stop at 0, and so does damage. Magic meets Mystic Armour "
            "alone. A charm can add to either, or to Dodge or damage.",
        ],
        terms=["minimum"],
        origin="house",
    ),
    Section(
        "dying",
        "Falling, dying and healing",
        [
            "At 0 hit points a character is unconscious. Unless treated he loses 1 more each "
            "round, and dies once he is as far below 0 as his Fortitude score.",
            "A day of rest heals the Fortitude modifier, and at least 1. With medical care it "
            "heals the Fortitude score. Remedies and spells are quicker.",
        ],
    ),
    Section(
        "bleeding",
        "Bleeding, and stopping it",
        [
            "The fallen bleed as each round ends, from the round after they fell. An ally needs "
            "only a turn, and no roll, to stop it, which holds until the patient is next hurt. "
            "Remedies and spells heal at once, and he comes round as soon as he is above 0.",
            "Bleeding and poison go on in one who has fled or yielded, and the fight does not end "
            "until they are settled. Friends can still treat, heal and dose one who has yielded.",
        ],
        switches=["damage_carries"],
        origin="house",
    ),
    Section(
        "poison",
        "Poison",
        [
            "Most poison takes hit points for a number of rounds, such as 2 a round for five. The "
            "Fortitude modifier lessens that, even to nothing. A rare one paralyses, or saps a "
            "stat.",
        ],
        terms=["Poison", "Fortitude"],
    ),
    Section(
        "doses",
        "Doses and paralysis",
        [
            "A poisoned weapon delivers a dose with each hit that does damage. Every dose deals "
            "its damage as each round ends, regardless of Armour. A negative Fortitude modifier "
            "adds nothing. A stat comes back when its dose ends.",
            "Paralysis costs its victim one turn for each of the poison’s rounds, wherever he "
            "comes in the order. Another dose starts the count again.",
        ],
        terms=["dose"],
        origin="house",
    ),
)
