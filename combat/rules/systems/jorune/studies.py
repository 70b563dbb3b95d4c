"""What each option does to a fight, and how the weapons rank."""

from typing import Any

from combat.rules import Results, Study
from combat.rules.systems.jorune.house_rules import OPTIONS, PRESETS, House
from combat.rules.systems.jorune.items import DISARM, WEAPONS
from combat.rules.systems.jorune.samples import SAMPLES
from combat.rules.systems.jorune.sheet import LOCATIONS

_PLATED = {
    "weapon": "Sword",
    "skills": {"Sword": 6},
    "armour": dict.fromkeys(LOCATIONS, "Steel plate"),
}
_WEAKLING = {"weapon": "Big axe", "skills": {"Big axe": 12}, "strength": 10}
_BRAWLER = {"skills": {"Fist": 11, "Kick": 9, "Disarm": 14}}
_SKIRMISH = SAMPLES.sides({"Thug": 1, "Pikeman": 1})
_SKIRMISH["Foes"] += [{"sheet": sheet} for sheet in (_PLATED, _WEAKLING, _BRAWLER)]


def _with(weapon: str) -> dict[str, Any]:
    leathers = dict.fromkeys(("head", "body"), "Leather armour")
    return {"weapon": weapon, "skills": {weapon: 10}, "strength": 13, "armour": leathers}


def _without(option: str) -> str:
    return f"Without {str(House.model_fields[option].title).lower()}"


def _what_each_does(results: Results) -> str:
    """A gap is what comes of leaving an option out, so the option itself does the opposite."""
    effects: dict[str, list[str]] = {}
    for option in OPTIONS:
        rounds, deaths = results[_without(option)].rounds.gap, results[_without(option)].deaths.gap
        changes = ["longer" if rounds < 0 else "shorter"] if rounds else []
        changes += ["deadlier" if deaths < 0 else "less deadly"] if deaths else []
        effect = " and ".join(changes) or "much the same"
        effects.setdefault(effect, []).append(str(House.model_fields[option].title).lower())
    every, none = results["Every option"], results["No options at all"]
    return (
        f"With every option a fight takes {every.rounds.value:.1f} rounds and kills "
        f"{every.deaths.value:.2f}; with none, {none.rounds.value:.1f} and {none.deaths.value:.2f}."
    ) + "".join(f" It is {effect} for: {', '.join(names)}." for effect, names in effects.items())


STUDIES = (
    Study(
        "options",
        "What does each option do to a fight’s length and deadliness?",
        "The sample party meets a thug, a pikeman, a brawler, a novice in plate and a weakling "
        "with a big axe: first with every option on, then without each in turn.",
        "comparison",
        {
            "Every option": {"sides": _SKIRMISH},
            **{
                _without(option): {
                    "sides": _SKIRMISH,
                    "house_rules": {option: False},
                }
                for option in OPTIONS
            },
            "No options at all": {"sides": _SKIRMISH, "house_rules": PRESETS["Fast"]},
        },
        answer=_what_each_does,
    ),
    Study(
        "weapons",
        "How do the weapons rank?",
        "A challenger with each weapon duels a rival with a sword. Both have rank 10, STR 13, no "
        "shield, and leather on head and body. Every option is on.",
        "ranking",
        {
            w.name: {"sides": Study.duel(_with(w.name), _with("Sword"))}
            for w in WEAPONS
            if w != DISARM
        },
    ),
)
