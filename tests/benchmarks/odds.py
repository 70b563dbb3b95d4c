"""Exact odds against icepool. Each is timed in a fresh process, after imports and validation."""

from importlib import import_module
from multiprocessing import get_context
from statistics import median
from time import process_time

RUNS = 5


def attacks(attacker, defender, *variants):
    """A prompt's panel of options. The first is also timed alone."""
    return [
        {
            "attacker": {"sheet": attacker | sheet, "choices": choices},
            "defender": {"sheet": defender},
        }
        for sheet, choices in variants
    ]


PANELS = {
    "jorune": attacks(
        {"weapon": "Sword", "skills": {"Sword": 11}},
        {"weapon": "Club", "skills": {"Club": 9}, "armour": {"body": "Leather armour"}},
        *[
            ({}, {"heavy_hit": heavy, "aim": aim})
            for heavy in range(6)
            for aim in ([], ["head"], ["body"], ["head", "body"])
        ],
    ),
    "wheel": attacks(
        {"weapon": "Sabre", "skills": {"Blades": 40}},
        {"weapon": "Cudgel", "skills": {"Clubs": 18}, "armour": "Leather"},
        *[({}, {"attacks": [points] * blows}) for blows in (1, 2) for points in range(20, 9, -2)],
    ),
    "stance": attacks(
        {"weapon": "Maul"},
        {"armour": {"torso": "Heavy", "head": "Light"}},
        *[
            ({}, {"attack": kind, "lunge": lunge, "teammate": True})
            for kind in ("standard", "precision", "heavy")
            for lunge in (False, True)
        ],
    ),
    "chimera": attacks(
        {"attributes": {"str": "primary"}, "skills": {"fight": 2}},
        {"armour": "Leather"},
        *[({"weapon": weapon}, {}) for weapon in ("Sword", "Dagger", "Spear", "Great sword")],
    ),
    "therion": attacks(
        {"skills": {"Longsword": 3, "Bow": 1}},
        {"armour": "Leather"},
        *[({"weapon": weapon}, {}) for weapon in ("Longsword", "Bow", "Knife", "Bare hands")],
    ),
}


def ours(kind, questions):
    system = kind()
    odds, house = system.odds, system.house_rules()
    sides = [(odds.attacker(**q["attacker"]), odds.defender(**q["defender"])) for q in questions]
    began = process_time()
    answers = [odds.outcomes(house, *pair) for pair in sides]
    return 1000 * (process_time() - began), answers


def icepools(key, questions):
    outcomes = import_module(f"tests.rules.{key}.icepool_model").outcomes
    began = process_time()
    answers = [outcomes(question) for question in questions]
    return 1000 * (process_time() - began), answers


def cold(work, rules, questions):
    with get_context("spawn").Pool(1, maxtasksperchild=1) as pool:
        runs = [pool.apply(work, (rules, questions)) for _ in range(RUNS)]
    return median([time for time, _ in runs]), runs[0][1]


def main():
    # Not at the top, or each of the hundred processes would load every system and the server.
    from combat.rules.registry import SYSTEMS
    from tests.benchmarks.bench import say

    for key, panel in PANELS.items():
        for what, questions in [("one attack", panel[:1]), (f"a panel of {len(panel)}", panel)]:
            mine, answers = cold(ours, type(SYSTEMS[key]), questions)
            theirs, expected = cold(icepools, key, questions)
            assert answers == expected, key
            figures = f"{mine:.2f} ms, icepool {theirs:.2f} ms ({theirs / mine:.1f}x)"
            say(f"Exact odds, cold: {key}, {what}", figures, "under 20 ms")


if __name__ == "__main__":
    main()
