"""A ready party and bestiary. All of these figures are house."""

from collections.abc import Sequence
from typing import Any

from combat.rules import Sample, Samples


def _locations(
    vital: list[str], wields: list[str], others: list[str], *, leg: str, spare: Sequence[str] = ()
) -> list[dict[str, Any]]:
    return [
        {"name": name, "vital": name in vital, "wields": name in wields, "leg": name == leg}
        | {"spare": name in spare}
        for name in dict.fromkeys([*vital, *wields, *others])
    ]


SOLDIER = {"torso": "Heavy", "head": "Light"}
HIDE = {"name": "Thick hide", "tiers": 1, "natural": True}
SCALES = {"name": "Scales", "tiers": 2, "natural": True}

PARTY = (
    Sample("Theron", "A captain of the gate, in his father’s breastplate.", {"armour": SOLDIER}),
    Sample(
        "Kallisto",
        "A left-handed spear fighter who never waits to be asked.",
        {"weapon": "Spear", "handed": "left", "armour": SOLDIER, "carried": ["Dagger"]},
    ),
    Sample(
        "Oros",
        "A quarryman. He brought his own hammer.",
        {"stance": 2, "weapon": "Maul", "armour": {"torso": "Light", "head": "Light"}},
    ),
    Sample(
        "Ianthe",
        "A temple guard, patient behind her shield.",
        {"shield": "Shield", "armour": SOLDIER},
        emblem="shield",
    ),
)

BESTIARY = (
    Sample(
        "Cattle thief",
        "Came for the herd, and not for a fight.",
        {"stance": 0, "wound_limit": 3, "weapon": "Dagger"},
        "cautious",
    ),
    Sample(
        "Raider",
        "Off the black ships, with a sword and no armour.",
        {"stance": 1, "wound_limit": 4},
    ),
    Sample(
        "Wild boar",
        "Takes blows on its shoulders, and keeps coming.",
        {
            "stance": 1,
            "wound_limit": 6,
            "weapon": {"name": "Tusks", "edge": "piercing", "natural": True},
            "locations": _locations(
                ["Head", "Belly"], ["Head"], ["Shoulders", "Haunches"], leg="Haunches"
            ),
            "armour": {"shoulders": HIDE},
        },
        "aggressive",
    ),
    Sample(
        "Ship’s captain",
        "First over the side, in the best of last summer’s plunder.",
        {"stance": 2, "wound_limit": 6, "weapon": "Axe", "armour": {"torso": "Heavy"}},
    ),
    Sample(
        "Palace spearman",
        "Drilled, paid and well covered.",
        {"stance": 2, "wound_limit": 6, "weapon": "Spear", "shield": "Shield", "armour": SOLDIER},
    ),
    Sample(
        "Bronze champion",
        "Plated from crown to knee. Gang up on him, and hope for a triple.",
        {
            "stance": 4,
            "wound_limit": 10,
            "weapon": "Poleaxe",
            "armour": dict.fromkeys(("head", "torso", "left_arm", "right_arm"), "Heavy")
            | dict.fromkeys(("left_leg", "right_leg"), "Light"),
        },
    ),
    Sample(
        "Hydra",
        "Three heads, and it can spare two of them.",
        {
            "stance": 5,
            "wound_limit": 20,
            "weapon": {"name": "Fangs", "edge": "piercing", "heavy": True, "natural": True},
            "locations": _locations(
                ["Breast"],
                ["Great head", "Left head", "Right head"],
                ["Coils", "Tail"],
                leg="Coils",
                spare=["Left head", "Right head"],
            ),
            "armour": dict.fromkeys(("breast", "coils", "tail"), SCALES)
            | dict.fromkeys(("great_head", "left_head", "right_head"), HIDE),
        },
        "aggressive",
    ),
)

FOES = {"Raider": 5, "Ship’s captain": 1}

SAMPLES = Samples("The Bronze Coast", PARTY, BESTIARY, "Raiders on the beach", FOES)
