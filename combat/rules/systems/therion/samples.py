"""A ready party, and its first encounter. All of these figures are house."""

from combat.rules import Sample, Samples
from combat.rules.systems.therion.bestiary import BESTIARY, scored

PARTY = (
    Sample(
        "Mira",
        "A road warden with a grey hound.",
        scored(
            (3, 3, 3, 3),
            skills={"Longsword": 3, "Dodge": 1},
            weapon="Longsword",
            armour="Buff jacket",
            companion="Canid",
            carried=["Healing draught"],
        ),
    ),
    Sample(
        "Brannoch",
        "A woodcutter, slow to anger and slow to dodge.",
        scored((4, 2, 4, 2), skills={"Axe": 2}, weapon="Axe", armour="Leather"),
    ),
    Sample(
        "Ysolde",
        "A hunter whose hawk sees trouble first.",
        scored(
            (3, 5, 3, 3),
            skills={"Bow": 3, "Shortsword": 1, "Dodge": 1},
            weapon="Bow",
            armour="Leather",
            companion="Avian",
            carried=["Shortsword"],
        ),
    ),
    Sample(
        "Tamsin",
        "A hedge witch.",
        scored(
            (2, 3, 3, 5),
            skills={"Knife": 1, "Dodge": 1},
            weapon="Knife",
            carried=["Witchfire", "Knit flesh", "Barkskin"],
        ),
        emblem="caster",
    ),
)

SAMPLES = Samples(
    "The Greenway", PARTY, BESTIARY, "Toll at the ford", {"Bandit": 4, "Bandit chief": 2}
)
