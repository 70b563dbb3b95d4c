"""The exact odds, held against what comes of the same attack at a live table."""

import json
from collections import Counter
from fractions import Fraction
from math import sqrt
from random import Random

import pytest

from combat.rules.live.seats import Answerer, Seating
from combat.rules.queries.answers import answer_odds
from combat.rules.registry import SYSTEMS
from tests.rules.playing import fight_of, referee_for

ATTACKS = 500
WAIT = {"action": "wait"}


def jorune(kind, blow):
    if kind == "jorune.blow" and blow["by"] == 1:
        return f"{blow['location']}:{blow['grade']}" if blow["location"] else "miss"
    return None


def stance(kind, blow):
    if kind == "stance.struck":
        return f"{blow['location']}:{blow['tier']}" if blow["tier"] else "none"
    return None


def chimera(kind, blow):
    if kind == "chimera.struck":
        wound = f"wound:{blow['severity']}" if blow["severity"] else "no_wound"
        return "knocked_out" if blow["knocks_out"] else wound
    return None


CASES = {
    "jorune": {
        "attacker": {
            "sheet": {"weapon": "Sword", "skills": {"Sword": 10}},
            "choices": {"heavy_hit": 2, "stance": "face_on"},
        },
        "defender": {
            "sheet": {"weapon": "Club", "armour": {"body": "Chainmail"}},
            "choices": {"stance": "face_on"},
        },
        "answers": {
            (1, "declare"): {"heavy_hit": 2, "stance": "face_on"},
            (2, "declare"): {"heavy_hit": 0, "stance": "face_on"},
        },
        "read": jorune,
        "otherwise": "miss",
    },
    "wheel": {
        "attacker": {
            "sheet": {"weapon": "Sabre", "skills": {"Blades": 30}},
            "choices": {"attacks": [18]},
        },
        "defender": {
            "sheet": {"weapon": "Cudgel", "skills": {"Clubs": 20}, "armour": "Leather"},
            "choices": {"defence": 15},
        },
        "answers": {
            (1, "declare"): {"blows": 1},
            (2, "declare"): {"blows": 1},
            (1, "allot"): {"points": {"blow:2:1": 18, "defence:2": 12}},
            (2, "allot"): {"points": {"blow:1:1": 5, "defence:1": 15}},
        },
        "read": lambda kind, hit: kind == "wheel.damaged" and hit["by"] == 1 and str(hit["damage"]),
        "otherwise": "0",
    },
    "stance": {
        "attacker": {"sheet": {"weapon": "Maul"}, "choices": {"attack": "heavy", "teammate": True}},
        "defender": {"sheet": {"armour": {"torso": "Light"}}},
        "answers": {
            (1, "turn"): {"attack": "heavy", "teammate": True, "lunge": False},
            (1, "aim"): {"location": "head"},
            (2, "turn"): WAIT,
            (2, "defend"): {"spend": 0},
        },
        "read": stance,
        "otherwise": "none",
    },
    "chimera": {
        "attacker": {"sheet": {"attributes": {"str": "primary"}, "weapon": "Sword"}},
        "defender": {"sheet": {"armour": "Leather"}},
        "answers": {(2, "turn"): WAIT},
        "read": chimera,
        "otherwise": "miss",
    },
    "therion": {
        "attacker": {"sheet": {"weapon": "Axe", "skills": {"Axe": 3}}},
        "defender": {"sheet": {"armour": "Scale"}},
        "answers": {(2, "turn"): WAIT},
        "read": lambda kind, hit: kind == "therion.damaged" and f"hit:{hit['damage']}",
        "otherwise": "miss",
    },
}


def live_attack(system, fight, case, dice):
    referee = referee_for(system, fight, Seating(Answerer(player=True), dice=dice))
    while referee.record.now.round == 1 and referee.record.prompts:
        prompt = referee.record.prompts[0]
        question = prompt.key.rpartition(":")[2].partition("#")[0]
        referee.answer({prompt.id: case["answers"].get((prompt.who, question), {})})
    told = [entry.told for entry in referee.entries if entry.round == 1]
    outcomes = (case["read"](event.kind, event.fields) for event in told)
    return next(filter(None, outcomes), case["otherwise"])


@pytest.mark.parametrize("key", CASES)
def test_live_play_comes_out_as_the_odds_say(key):
    system, case, dice = SYSTEMS[key], CASES[key], Random(1)
    sides = {role: case[role] for role in ("attacker", "defender")}
    exact = answer_odds(json.dumps({"system": key, **sides}).encode())["outcomes"]
    orders = {"orders": {"aim": "ask", "defend": "ask"}} if key == "stance" else {}
    fight = fight_of(
        system, *({role: side["sheet"] | {"also": orders}} for role, side in sides.items())
    )
    seen = Counter(live_attack(system, fight, case, dice) for _ in range(ATTACKS))

    assert seen.keys() <= exact.keys()
    # Kolmogorov and Smirnov's bound, which true odds pass 999 times in 1,000.
    gap = 0
    for outcome, chance in exact.items():
        gap += Fraction(seen[outcome], ATTACKS) - Fraction(chance)
        assert abs(gap) < 1.95 / sqrt(ATTACKS), outcome
