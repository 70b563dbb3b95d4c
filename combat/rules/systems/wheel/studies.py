"""The author's second thought about damage, tried out."""

from combat.rules import Results, Study
from combat.rules.systems.wheel.samples import SAMPLES

_READINGS = {
    "Multipliers": {},
    "Modifiers": {"damage": "modifier"},
    "Modifiers, with Health 25": {"damage": "modifier", "low_health": True},
}


def _which_reading(results: Results) -> str:
    multiplied, added, lowered = (results[label] for label in _READINGS)
    pace = (
        "shorten" if added.rounds.gap < 0 else "lengthen" if added.rounds.gap else "do not change"
    )
    return (
        f"Modifiers {pace} a fight: it takes {added.rounds.value:.1f} rounds with them, "
        f"{lowered.rounds.value:.1f} with Health 25 as well, and {multiplied.rounds.value:.1f} "
        f"with multipliers. The party wins {added.wins.value:.0%}, {lowered.wins.value:.0%} "
        f"and {multiplied.wins.value:.0%} of those fights."
    )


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
        answer=_which_reading,
    ),
)
