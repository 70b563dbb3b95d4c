"""A ready party and bestiary. All of these figures are house."""

from typing import Any

from combat.rules import Sample, Samples
from combat.rules.systems.jorune.sheet import LOCATIONS

_LEATHERS = {"head": "Leather armour", "body": "Leather armour"}


def _armed(weapon: str, rank: int, **rest: Any) -> dict[str, Any]:
    return {"weapon": weapon, **rest, "skills": {weapon: rank, **rest.get("skills", {})}}


def _creature(attack: int, defence: int, *attacks: dict[str, Any], **rest: Any) -> dict[str, Any]:
    return {"creature": {"attack": attack, "defence": defence, "attacks": attacks, **rest}}


def _attack(name: str, verb: str, damage: int, reach: int, limb: str = "") -> dict[str, Any]:
    return {"name": name, "verb": verb, "damage": damage, "reach": reach, "limb": limb}


def _zone(name: str, first: int, last: int, size: int, armour: int) -> dict[str, Any]:
    return {"name": name, "first": first, "last": last, "size": size, "armour": armour}


PARTY = (
    Sample(
        "Mira",
        "A caravan guard, working towards her citizenship.",
        _armed(
            "Sword",
            11,
            skills={"Knife": 8},
            shield="Small buckler",
            armour=_LEATHERS,
            carried=["Knife"],
        ),
    ),
    Sample(
        "Gorrum",
        "A bronth, courteous until the axe comes out.",
        _armed("Axe", 11, skills={"Fist": 9}, race="bronth", strength=17, armour=_LEATHERS),
        emblem="bear",
    ),
    Sample(
        "Teshka",
        "A boccord tracker. The knife is for those who get past the spear.",
        _armed(
            "Long spear",
            12,
            skills={"Knife": 9},
            race="boccord",
            strength=13,
            armour={"body": "Leather armour"},
            carried=["Knife"],
        ),
    ),
    Sample(
        "Ilo",
        "A left-handed muadra, quick with a staff and quicker to take your club.",
        _armed(
            "Staff",
            12,
            skills={"Disarm": 12, "Kick": 8},
            race="muadra",
            handed="left",
            strength=8,
            agility=16,
            armour={"body": "Thin leather"},
        ),
    ),
)

BESTIARY = (
    Sample(
        "Pibber",
        "Small, timid and no danger unless cornered.",
        _creature(3, 8, _attack("Bite", "nips", -5, 0), size=-3),
        "cautious",
        emblem="rat",
    ),
    Sample(
        "Beagre",
        "A scavenger that grows bold in a pack.",
        _creature(8, 8, _attack("Bite", "bites", -2, 0), size=-1),
        emblem="wolf",
    ),
    Sample(
        "Scragger",
        "Leaps from cover, all legs and teeth.",
        _creature(
            11, 10, _attack("Claws", "rakes", -2, 1), _attack("Bite", "bites", 0, 0), size=-1
        ),
        "aggressive",
        emblem="lizard",
    ),
    Sample(
        "Thug",
        "Paid by the bruise.",
        _armed("Club", 9, armour={"body": "Thin leather"}),
    ),
    Sample(
        "Pikeman",
        "Dangerous at the far end of the shaft.",
        _armed(
            "Pole arms",
            11,
            skills={"Knife": 7},
            strength=12,
            armour={"head": "Steel plate", "body": "Chainmail"},
            carried=["Knife"],
        ),
    ),
    Sample(
        "Ramian raider",
        "Tall, silent and cased in grunder.",
        _armed(
            "Big sword", 15, race="ramian", strength=16, armour=dict.fromkeys(LOCATIONS, "Grunder")
        ),
        "aggressive",
    ),
    Sample(
        "Ridgeback",
        "A plated beast the size of a wagon. Go for the belly.",
        _creature(
            17,
            12,
            _attack("Claws", "mauls", 4, 1, "Forelegs"),
            _attack("Bite", "bites", 5, 0, "Head"),
            _attack("Tail", "lashes", 2, 2, "Tail"),
            chart=[
                _zone("Tail", 1, 2, 1, 3),
                _zone("Hind legs", 3, 5, 2, 2),
                _zone("Forelegs", 6, 9, 2, 2),
                _zone("Back", 10, 15, 3, 5),
                _zone("Belly", 16, 18, 3, 0),
                _zone("Head", 19, 20, 1, 4),
            ],
        ),
        "aggressive",
    ),
)

SAMPLES = Samples("The Road to Ardoth", PARTY, BESTIARY, "Trouble in the alley", {"Thug": 6})
