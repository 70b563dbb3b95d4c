"""A party and a bestiary, with figures for every kind of attack."""

from typing import Any

from combat.rules import Sample, Samples, Study
from combat.rules.systems.own.house_rules import PRESETS


def _sheet(hit_points: int, attack: int, guard: int, armour: int, **rest: Any) -> dict[str, Any]:
    """`attack` and `guard` are grades, from 0 to about 5."""
    figures = {"bonus": 2 + attack, "defence": 11 + guard + armour, "armour": armour}
    figures |= {"skill": 50 + 5 * attack, "dodge": 5 * guard, "fighting": 1 + attack}
    figures |= {"parry": guard, "pool": 3 + attack, "needed": 1 + guard // 3}
    return {"hit_points": hit_points, "initiative": guard, **figures, **rest}


SAMPLES = Samples(
    "The Old Toll Road",
    [
        Sample("Hild", "A veteran.", _sheet(22, 3, 1, 2, weapon="Sword", damage_bonus=2)),
        Sample("Tam", "A scout.", _sheet(16, 3, 3, 0, weapon="Bow", damage_bonus=2, check_2=3)),
        Sample("Oda", "A healer.", _sheet(16, 1, 1, 1, weapon="Club", carried=["Mend", "Spark"])),
    ],
    [
        Sample("Giant rat", "Never alone.", _sheet(4, 0, 1, 0, hit_dice="2d3", damage="d4")),
        Sample("Goblin", "Quick and mean.", _sheet(7, 2, 2, 0, hit_dice="2d6", damage="d6+2")),
        Sample("Bandit", "Wants the toll.", _sheet(11, 1, 1, 1, hit_dice="2d8+2", weapon="Sword")),
        Sample("Wolf", "Lean and grey.", _sheet(13, 2, 2, 0, hit_dice="3d8", damage="2d4+1")),
        Sample("Ogre", "Slow, and huge.", _sheet(45, 3, 0, 1, hit_dice="6d10+12", damage="2d8+3")),
    ],
    "Ambush at the toll house",
    {"Goblin": 3, "Bandit": 2},
)
STUDIES = (
    Study(
        "presets",
        "How much do the dice decide?",
        "The sample encounter, under each of the four presets.",
        "comparison",
        {name: {"sides": SAMPLES.sides(), "house_rules": own} for name, own in PRESETS.items()},
    ),
)
