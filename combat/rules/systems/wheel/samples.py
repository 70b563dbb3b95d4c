"""A ready party and bestiary. All of these figures are house."""

from typing import Any

from combat.rules import Sample, Samples


def _sheet(weapon: object, armour: str | None, health: int = 100, **rest: Any) -> dict[str, Any]:
    return {"weapon": weapon, "armour": armour, "health": health, **rest}


PARTY = (
    Sample(
        "Jain",
        "A wanderer with a sabre, who has met Trollocs before.",
        _sheet("Sabre", "Leather", skills={"Blades": 40, "Unarmed Combat": 12}),
    ),
    Sample(
        "Kerene",
        "A Borderland soldier, steady behind her long sword.",
        _sheet("Long Sword", "Mail", skills={"Blades": 30, "Knives": 15}, carried=["Knife"]),
        emblem="knight",
    ),
    Sample(
        "Dannic",
        "A smith’s son. The axe was made for timber.",
        _sheet("Axe", "Mail", skills={"Axes": 27, "Unarmed Combat": 18}),
    ),
    Sample(
        "Elwy",
        "A shepherd, with a longbow for wolves and a staff for the rest.",
        _sheet("Bow", "Leather", skills={"Bow": 30, "Polearms": 24}, carried=["Quarterstaff"]),
    ),
)

BESTIARY = (
    Sample(
        "Cutpurse",
        "Brave in an alley, and nowhere else.",
        _sheet(
            "Knife", None, 50, skills={"Knives": 12, "Thrown knife": 10}, carried=["Thrown knife"]
        ),
        "cautious",
    ),
    Sample(
        "Darkfriend crossbowman",
        "Shoots from behind the others.",
        _sheet("Crossbow", None, 60, skills={"Crossbow": 16, "Knives": 10}, carried=["Knife"]),
        "cautious",
    ),
    Sample(
        "Trolloc",
        "Hungry, and seldom alone.",
        _sheet("Cudgel", None, 70, skills={"Clubs": 18}),
    ),
    Sample(
        "Whitecloak",
        "Well drilled, and sure that you are a Darkfriend.",
        _sheet("Long Sword", "Mail", skills={"Blades": 24, "Spears": 20}, carried=["Lance"]),
    ),
    Sample(
        "Darkhound",
        "As big as a pony, and it does not give up a trail.",
        _sheet(
            {"name": "Bite", "damage": 5, "attack": 4, "natural": True},
            None,
            140,
            skills={"Bite": 30},
        ),
        "aggressive",
    ),
    Sample(
        "Blademaster",
        "The heron on the blade is a fair warning.",
        _sheet("Sabre", "Leather", skills={"Blades": 50, "Unarmed Combat": 25}),
    ),
    Sample(
        "Myrddraal",
        "Eyeless, quick as a snake and very slow to die.",
        _sheet(
            {"name": "Black sword", "skill": "Blades", "damage": 6, "attack": 4, "defence": 3},
            "Plate",
            160,
            skills={"Blades": 55},
        ),
        "aggressive",
    ),
)

SAMPLES = Samples("The Blightborder", PARTY, BESTIARY, "Trollocs in the keep", {"Trolloc": 6})
