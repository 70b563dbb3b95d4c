from fractions import Fraction
from random import Random

import pytest
from pydantic import ValidationError

from combat.rules.odds.calculator import IllegalChoiceError
from tests.rules.wheel import icepool_model
from tests.rules.wheel.cast import ARCHER, JAIN, TROLLOC, WHEEL, duel

SIDES = ("attacker", "defender")


def ours(question):
    odds = WHEEL.odds
    house = WHEEL.house_rules(**question.get("house_rules", {}))
    sides = odds.attacker(**question["attacker"]), odds.defender(**question["defender"])
    return odds.outcomes(house, *sides)


def random_sheet(chance):
    weapon = chance.choice(list(icepool_model.WEAPONS))
    armour = chance.choice(list(icepool_model.ARMOUR))
    return {"weapon": weapon, "armour": armour, "skills": {icepool_model.WEAPONS[weapon][0]: 60}}


@pytest.mark.parametrize("seed", range(60))
def test_the_odds_agree_with_icepool(seed):
    chance = Random(seed)
    least = chance.choice([1, 5, 10])
    blows = [chance.randint(least, 20) for _ in range(chance.randint(0, 3))]
    question = {
        "house_rules": {
            "damage": chance.choice(["multiplier", "modifier"]),
            "low_health": chance.random() < 0.3,
            "sweeping_attacks": chance.random() < 0.3,
            "extra_attack_points": least,
        },
        "attacker": {"sheet": random_sheet(chance), "choices": {"attacks": blows or None}},
        "defender": {
            "sheet": random_sheet(chance),
            "state": {"helpless": chance.random() < 0.15},
            "choices": {"defence": chance.randint(0, 25)},
        },
    }
    shooting = [question[side]["sheet"]["weapon"] in icepool_model.MISSILES for side in SIDES]
    if shooting == [False, True]:
        question["defender"]["choices"]["defence"] = 0
    odds = ours(question)
    assert odds == icepool_model.outcomes(question)
    assert sum(odds.values()) == 1


def test_acting_first_takes_its_penalty_off_the_odds():
    first = {"sheet": JAIN, "state": {"first_penalty": 7}, "choices": {"first": True}}
    odds = ours({"attacker": first, "defender": {"state": {"helpless": True}}})
    assert next(iter(odds.items())) == (str((40 + 5 - 7 + 5) * 4), Fraction(1, 6**5))


@pytest.mark.parametrize(
    ("attacker", "defence", "named"),
    [
        ({"choices": {"attacks": [41]}}, 0, "attacks"),
        ({"choices": {"attacks": [0]}}, 0, "attacks"),
        ({"choices": {"attacks": [20, 9]}}, 0, "attacks"),
        ({"sheet": {}}, 0, "attacks"),
        ({"choices": {"first": True}}, 0, "first"),
        ({"state": {"helpless": True}}, 0, "helpless"),
        ({}, 16, "defence"),
    ],
)
def test_an_illegal_choice_is_named(attacker, defence, named):
    defender = {"sheet": TROLLOC, "choices": {"defence": defence}}
    with pytest.raises(IllegalChoiceError, match=f"^{named}: "):
        ours({"attacker": {"sheet": JAIN} | attacker, "defender": defender})


def test_a_bow_cannot_be_asked_to_parry():
    defender = {"sheet": ARCHER, "choices": {"defence": 1}}
    with pytest.raises(IllegalChoiceError, match=r"^defence: Bow .* does not parry"):
        ours({"attacker": {"sheet": JAIN}, "defender": defender})


@pytest.mark.parametrize(
    ("attacker", "named"),
    [
        ({"sheet": {"weapon": "Callandor"}}, "Callandor"),
        ({"state": {"asleep": True}}, "asleep"),
        ({"choices": {"defence": 1}}, "defence"),
        ({"choices": {"attacks": []}}, "attacks"),
        ({"choices": {"attacks": [10] * 11}}, "attacks"),
    ],
)
def test_a_malformed_question_is_refused(attacker, named):
    with pytest.raises(ValidationError, match=named):
        ours({"attacker": attacker, "defender": {}})


@pytest.mark.parametrize(
    ("skill", "armour", "hurts"), [(1, 25, True), (1, 26, False), (0, 0, False)]
)
def test_whether_the_best_of_luck_can_hurt(skill, armour, hurts):
    plated = {"armour": {"name": "Shell", "armour": armour}}
    jain, narg = duel({"skills": {"Unarmed Combat": skill}}, plated).fighters.values()
    assert WHEEL.can_hurt(jain, narg) == hurts
