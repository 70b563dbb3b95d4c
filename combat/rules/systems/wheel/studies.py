"""The author's second thought about damage, tried out."""

from combat.rules import Study
from combat.rules.systems.wheel.samples import SAMPLES

_READINGS = {
    "Multipliers": {},
    "Modifiers": {"damage": "modifier"},
    "Modifiers, with Health 25": {"damage": "modifier", "low_health": True},
}

STUDIES = (
    Study(
        "damage",
        "Should a weapon multiply the margin, or add to it?",
        "The sample encounter with damage multipliers, with the same figures added instead, and "
        "with Health and armour lowered to suit.",
        "comparison",
        {
            label: {"sides": SAMPLES.sides(), "house_rules": house}
            for label, house in _READINGS.items()
        },
    ),
)
