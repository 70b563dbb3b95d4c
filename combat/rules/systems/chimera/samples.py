"""A ready party and bestiary. All of these figures are house."""

from typing import Any

from combat.rules import Sample, Samples


def _sheet(primary: str, secondary: str, **rest: Any) -> dict[str, Any]:
    grades = dict.fromkeys(primary.split(), "primary")
    return {"attributes": grades | dict.fromkeys(secondary.split(), "secondary"), **rest}


PARTY = (
    Sample(
        "Aldith",
        "A sellsword who reads the contract twice.",
        _sheet("str", "con dex", skills={"fight": 1}, weapon="Sword", armour="Mail"),
    ),
    Sample(
        "Dorrin",
        "A dwarf, and about as easy to knock over as an anvil.",
        _sheet("con", "str wil", skills={"fight": 2}, weapon="Battle axe", armour="Leather"),
    ),
    Sample(
        "Wren",
        "A poacher turned scout.",
        _sheet(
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
        _sheet(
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

BESTIARY = (
    Sample(
        "Giant rat",
        "Bold only in a crowd.",
        _sheet(
            "",
            "dex",
            skills={"fight": 2},
            weapon={"name": "Bite", "die": 4, "natural": True},
            wound_limit=2,
        ),
        "cautious",
    ),
    Sample(
        "Goblin",
        "Throws stones from behind a bigger goblin.",
        _sheet("", "dex", skills={"shoot": 1}, weapon="Sling", carried=["Dagger"]),
        "cautious",
    ),
    Sample(
        "Hobgoblin",
        "Drilled to keep the line and the spear level.",
        _sheet("", "str con", skills={"fight": 1}, weapon="Spear", armour="Leather"),
    ),
    Sample(
        "Hobgoblin captain",
        "Wears the best of what the company has taken.",
        _sheet(
            "str", "con wil", skills={"fight": 2}, weapon="Sword", armour="Mail", shield="Shield"
        ),
    ),
    Sample(
        "Ogre",
        "Carries most of a tree.",
        _sheet(
            "str con",
            "",
            skills={"fight": 2},
            weapon={"name": "Tree trunk", "die": 12},
            damage_resistance=7,
            wound_limit=8,
        ),
        "aggressive",
    ),
    Sample(
        "Chimera",
        "Lion, goat and serpent, and all three are hungry.",
        _sheet(
            "str dex con",
            "wil",
            skills={"fight": 6, "shoot": 3},
            weapon={"name": "Three heads", "die": 12, "natural": True},
            carried=[
                {
                    "kind": "weapon",
                    "name": "Fiery breath",
                    "die": 10,
                    "ranged": True,
                    "range": 20,
                    "natural": True,
                }
            ],
            damage_resistance=11,
            wound_limit=10,
            movement=18,
        ),
        "aggressive",
    ),
)

SAMPLES = Samples("The Broken Marches", PARTY, BESTIARY, "The old watchtower", {"Hobgoblin": 6})
