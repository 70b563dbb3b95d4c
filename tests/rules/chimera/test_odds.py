from fractions import Fraction
from random import Random

import pytest
from pydantic import ValidationError

from combat.rules.odds.calculator import IllegalChoiceError
from combat.rules.systems.chimera.tactics import Choice
from combat.rules.systems.chimera.turn import TakeTurn
from tests.rules.chimera import icepool_model as model
from tests.rules.chimera.cast import CHIMERA, DWARF, GOBLIN, duel, wounded

ODDS = CHIMERA.odds


def outcomes(question):
    house = CHIMERA.house_rules(**question.get("house_rules", {}))
    attacker, defender = (
        ODDS.attacker(**question["attacker"]),
        ODDS.defender(**question["defender"]),
    )
    return ODDS.outcomes(house, attacker, defender)


def random_side(chance):
    sheet = {
        "attributes": {name: chance.choice(model.GRADES) for name in ("str", "dex", "con")},
        "skills": {"fight": chance.randint(0, 8), "shoot": chance.randint(0, 8)},
        "weapon": chance.choice([*model.MELEE, *model.MISSILES]),
        "armour": chance.choice(list(model.ARMOUR)),
        "shield": chance.choice([None, "Shield"]),
    }
    for override in ("damage_resistance", "wound_limit"):
        if chance.random() < 0.3:
            sheet[override] = chance.randint(1, 9)
    wounds = [chance.choice([1, 1, 1, 2, 3, 7]) for _ in range(chance.choice([0, 0, 1, 2, 4]))]
    return {"sheet": sheet, "state": {"wounds": wounds}}


@pytest.mark.parametrize("seed", range(120))
def test_the_odds_agree_with_icepool(seed):
    chance = Random(seed)
    house = {
        "knock_out": chance.choice(["exceeds", "reaches"]),
        "target_numbers": chance.choice([[8, 12, 16], [12, 16, 20]]),
        "boost_margin": chance.randint(2, 6),
    }
    sides = {"attacker": random_side(chance), "defender": random_side(chance)}
    question = {"house_rules": house, **sides}
    assert outcomes(question) == model.outcomes(question)


def test_two_blank_sheets():
    # 16 to 19 rolls a d4 and 20 rolls 2d4, against DR 2 and a wound limit of 4.
    assert outcomes({"attacker": {}, "defender": {}}) == {
        "miss": Fraction(15, 20),
        "no_wound": Fraction(33, 320),
        "wound:1": Fraction(18, 320),
        "wound:2": Fraction(23, 320),
        "wound:3": Fraction(5, 320),
        "wound:4": Fraction(1, 320),
    }


@pytest.mark.parametrize(
    ("attacker", "named"),
    [
        ({"sheet": {"weapon": "Halberd"}}, "Halberd"),
        ({"sheet": {"armour": "Shield"}}, "Shield"),
        ({"sheet": {"skills": {"swim": 1}}}, "swim"),
        ({"sheet": {"attributes": {"luck": "primary"}}}, "luck"),
        ({"state": {"wounds": [0]}}, "wounds"),
        ({"choices": {"lunge": True}}, "lunge"),
    ],
)
def test_what_is_unknown_is_refused_by_name(attacker, named):
    with pytest.raises(ValidationError, match=named):
        ODDS.attacker(**attacker)


def test_the_knocked_out_cannot_attack():
    with pytest.raises(IllegalChoiceError, match="condition"):
        outcomes({"attacker": {"state": {"condition": "dying"}}, "defender": {}})


def test_outcomes_in_words():
    keys = ["miss", "no_wound", "wound:3", "knocked_out"]
    words = ["Miss", "Hit, but no wound", "Wound of severity 3", "Knocked out"]
    assert [ODDS.wording(key) for key in keys] == words


def test_a_prompt_gives_his_blow_and_the_one_in_return():
    fight = duel(GOBLIN, wounded(DWARF, 1, 1, 1, 1, 1, 1), boost_margin=20)
    blow, answer = TakeTurn(fight.fighters[1], CHIMERA).chances(
        fight, Choice("attack", 2, "Great sword")
    )
    # Against DR 1 all but a 1 wounds, and a seventh wound knocks out.
    assert (blow.hit, blow.wound, blow.drop) == (Fraction(9, 20), *[Fraction(99, 240)] * 2)
    assert (answer.attacker, answer.hit) == (2, 0)


@pytest.mark.parametrize(
    ("resistance", "carried", "can"), [(7, [], True), (8, [], False), (8, ["Bow"], True)]
)
def test_whether_the_best_of_luck_could_wound(resistance, carried, can):
    fight = duel({"carried": carried}, {"damage_resistance": resistance})
    assert CHIMERA.can_hurt(*fight.fighters.values()) is can


@pytest.mark.parametrize("rule", ["DR stops at 1", "earns a boost", "one try a day"])
def test_our_rulings_are_marked_as_ours(rule):
    [section] = [s for s in CHIMERA.reference if rule in " ".join(s.paragraphs)]
    assert section.origin == "house"
