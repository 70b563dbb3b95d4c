"""What each option does to a fight, and how the weapons rank."""

from typing import Any

from combat.rules.jorune.house_rules import OPTIONS, PRESETS, House
from combat.rules.jorune.items import DISARM, WEAPONS
from combat.rules.jorune.samples import SAMPLES
from combat.rules.studies import Study, duel, sample_sides

_SKIRMISH = sample_sides(SAMPLES, {"Thug": 3, "Pikeman": 2})


def _with(weapon: str) -> dict[str, Any]:
    leathers = dict.fromkeys(("head", "body"), "Leather armour")
    return {"weapon": weapon, "skills": {weapon: 10}, "strength": 13, "armour": leathers}


STUDIES = (
    Study(
        "options",
        "What does each option do to a fight’s length and deadliness?",
        "The sample party meets three thugs and two pikemen with every option on, then with each "
        "turned off in turn. An option that the tactics never take shows no difference.",
        "comparison",
        {
            "Every option": {"sides": _SKIRMISH},
            **{
                f"Without {str(House.model_fields[option].title).lower()}": {
                    "sides": _SKIRMISH,
                    "house_rules": {option: False},
                }
                for option in OPTIONS
            },
            "No options at all": {"sides": _SKIRMISH, "house_rules": PRESETS["Fast"]},
        },
    ),
    Study(
        "weapons",
        "How do the weapons rank?",
        "A challenger with each weapon duels a rival with a sword. Both have rank 10, STR 13, no "
        "shield, and leather on head and body. Every option is on.",
        "ranking",
        {w.name: {"sides": duel(_with(w.name), _with("Sword"))} for w in WEAPONS if w != DISARM},
    ),
)
