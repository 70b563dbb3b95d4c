"""A ready party, and its first encounter. All of these figures are house."""

from combat.rules import Sample, Samples
from combat.rules.systems.stance.bestiary import BESTIARY, SOLDIER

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

FOES = {"Raider": 5, "Ship’s captain": 1}

SAMPLES = Samples("The Bronze Coast", PARTY, BESTIARY, "Raiders on the beach", FOES)
