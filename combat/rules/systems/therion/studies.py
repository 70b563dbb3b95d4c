"""How deadly a felling blow should be, and what armour is worth."""

from combat.rules import Study
from combat.rules.systems.therion.items import CATALOGUE, Armour
from combat.rules.systems.therion.samples import SAMPLES

_FIGHTER = {"weapon": "Longsword", "skills": {"Longsword": 2}}
_ARMOURS = [listing.item.name for listing in CATALOGUE if isinstance(listing.item, Armour)]

STUDIES = (
    Study(
        "damage-carries",
        "How much deadlier is it when damage carries below 0?",
        "The sample encounter, with a felling blow that stops at 0 hit points and one that does "
        "not. Bleeding is played out to its end.",
        "comparison",
        {
            label: {
                "sides": SAMPLES.sides(),
                "house_rules": {"linked_beasts": True, "damage_carries": carries},
            }
            for label, carries in {"It stops at 0": False, "It carries below 0": True}.items()
        },
    ),
    Study(
        "armour",
        "What is each armour worth?",
        "A challenger in each armour duels a rival in leather. Both have a longsword, and 2 "
        "points of skill with it.",
        "ranking",
        {
            name or "No armour": {
                "sides": Study.duel(_FIGHTER | {"armour": name}, _FIGHTER | {"armour": "Leather"})
            }
            for name in [None, *_ARMOURS]
        },
    ),
)
