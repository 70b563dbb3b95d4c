"""How hard it is to come back from a wound."""

from combat.rules import Study

_FIGHTER = {
    "attributes": {"str": "primary", "con": "secondary", "dex": "secondary"},
    "skills": {"fight": 1},
    "weapon": "Sword",
    "armour": "Mail",
}

STUDIES = (
    Study(
        "spiral",
        "How steep is the spiral?",
        "Two like fighters in mail duel with swords, but the challenger starts with one wound. "
        "Each point of it lowers both his attack and his damage resistance.",
        "curve",
        {
            str(n): {"sides": Study.duel(_FIGHTER, _FIGHTER, wounds=[n] if n else [])}
            for n in range(6)
        },
        axis="Severity of the challenger’s wound",
    ),
)
