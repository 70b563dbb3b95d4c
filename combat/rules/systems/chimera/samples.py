"""A ready party, and its first encounter. All of these figures are house."""

from combat.rules import Sample, Samples
from combat.rules.systems.chimera.bestiary import BESTIARY, graded

PARTY = (
    Sample(
        "Aldith",
        "A sellsword who reads the contract twice.",
        graded("str", "con dex", skills={"fight": 1}, weapon="Sword", armour="Mail"),
    ),
    Sample(
        "Dorrin",
        "A dwarf, and about as easy to knock over as an anvil.",
        graded("con", "str wil", skills={"fight": 2}, weapon="Battle axe", armour="Leather"),
    ),
    Sample(
        "Wren",
        "A poacher turned scout.",
        graded(
            "dex",
            "con str",
            skills={"shoot": 2},
            weapon="Bow",
            armour="Leather",
            carried=["Short sword"],
        ),
    ),
    Sample(
        "Brother Osk",
        "Breaks bones in the morning and sets them after lunch.",
        graded(
            "str",
            "con int",
            skills={"fight": 1, "heal": 3},
            weapon="Mace",
            armour="Mail",
            shield="Shield",
        ),
        emblem="healer",
    ),
)

SAMPLES = Samples("The Broken Marches", PARTY, BESTIARY, "The old watchtower", {"Hobgoblin": 6})
