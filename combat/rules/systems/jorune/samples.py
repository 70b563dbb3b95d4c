"""A ready party, and its first encounter. All of these figures are house."""

from combat.rules import Sample, Samples
from combat.rules.systems.jorune.bestiary import BESTIARY, armed

_LEATHERS = {"head": "Leather armour", "body": "Leather armour"}

PARTY = (
    Sample(
        "Mira",
        "A caravan guard, working towards her citizenship.",
        armed(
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
        armed("Axe", 11, skills={"Fist": 9}, race="bronth", strength=17, armour=_LEATHERS),
        emblem="bear",
    ),
    Sample(
        "Teshka",
        "A boccord tracker. The knife is for those who get past the spear.",
        armed(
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
        armed(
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

SAMPLES = Samples("The Road to Ardoth", PARTY, BESTIARY, "Trouble in the alley", {"Thug": 6})
