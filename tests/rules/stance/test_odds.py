"""Exact odds, and the tactics that forecasts use."""

from fractions import Fraction
from random import Random

import pytest
from pydantic import ValidationError

from combat.rules.odds.calculator import IllegalChoiceError
from combat.rules.systems.stance.tactics import Choice, choose_action
from combat.rules.systems.stance.turn import TakeTurn
from tests.rules.playing import fight_of
from tests.rules.stance import icepool_model
from tests.rules.stance.duel import STANCE, duel, wounded

LOCATIONS = ("head", "torso", "left_arm", "right_arm", "left_leg", "right_leg")


def outcomes(attacker=None, defender=None, house_rules=None):
    odds = STANCE.odds
    sides = odds.attacker(**(attacker or {})), odds.defender(**(defender or {}))
    return odds.outcomes(STANCE.house_rules(**(house_rules or {})), *sides)


def random_question(chance):
    def side():
        sheet = {
            "weapon": "Poleaxe",
            "handed": chance.choice(["left", "right"]),
            "shield": chance.choice([None, "shield"]),
            "armour": {k: chance.choice(["Light", "heavy"]) for k in chance.sample(LOCATIONS, 4)},
        }
        wounds = {k: chance.randint(1, 4) for k in chance.sample(LOCATIONS, chance.randint(0, 2))}
        return {"sheet": sheet, "state": {"stance": chance.randint(0, 3), "wounds": wounds}}

    attacker, defender = side(), side()
    ticks = ("teammate", "hampered", "outclassed", "poor_footing")
    attacker["choices"] = {tick: chance.random() < 0.5 for tick in ticks} | {
        "attack": chance.choice(["precision", "standard", "heavy"]),
        "target": chance.choice(LOCATIONS),
    }
    guards = [k for k in LOCATIONS if defender["state"]["wounds"].get(k, 0) < 4]
    defender["choices"] = {"direct_to": chance.choice(guards), "spend": chance.randint(0, 2)}
    house = {
        "small_pool": chance.choice(["keep_die", "keep_lower", "keep_lowest"]),
        "stance_advantage": chance.random() < 0.3,
    }
    question = {"attacker": attacker, "defender": defender, "house_rules": house}
    if attacker["state"]["stance"] and icepool_model.pool_size(question) >= 2:
        attacker["choices"]["lunge"] = chance.random() < 0.4
    return question


def test_the_odds_agree_with_icepool():
    chance = Random(7)
    for _ in range(300):
        question = random_question(chance)
        assert outcomes(**question) == icepool_model.outcomes(question), question


def test_two_d4_by_hand():
    # Of 16 throws, one is each double; six others have a 1, and six a 2 or 3 as the lower die.
    sixteenths = {"head:1": 1, "head:2": 2, "head:3": 1, "torso:1": 6, "torso:2": 6}
    odds = outcomes({"choices": {"attack": "precision"}})
    assert odds == {outcome: Fraction(ways, 16) for outcome, ways in sixteenths.items()}
    assert STANCE.odds.wording("left_arm:3") == "Tier III to the left arm"


@pytest.mark.parametrize(
    ("attacker", "defender", "named"),
    [
        ({"choices": {"attack": "heavy"}}, {}, "attack"),
        ({"choices": {"lunge": True}, "state": {"stance": 0}}, {}, "lunge"),
        ({"choices": {"lunge": True, "poor_footing": True}}, {}, "lunge"),
        ({"choices": {"target": "tail"}}, {}, "target"),
        ({}, {"choices": {"direct_to": "tail"}}, "direct_to"),
        ({}, {"choices": {"direct_to": "left_leg"}} | wounded(left_leg=4), "direct_to"),
    ],
)
def test_an_illegal_choice_is_named(attacker, defender, named):
    with pytest.raises(IllegalChoiceError, match=f"^{named}:"):
        outcomes(attacker, defender)


@pytest.mark.parametrize(
    ("defender", "named"),
    [
        (wounded(tail=1), "tail"),
        (wounded(head=6), "head"),
        ({"sheet": {"armour": {"tail": "Light"}}}, "tail"),
        ({"sheet": {"weapon": "Halberd"}}, "Halberd"),
        ({"sheet": {"locations": [{"name": "Wing"}, {"name": "wing"}]}}, "Wing"),
        ({"choices": {"lunge": True}}, "lunge"),
    ],
)
def test_what_is_unknown_is_refused_by_name(defender, named):
    with pytest.raises(ValidationError, match=named):
        outcomes(defender=defender)


def test_he_spends_no_more_stance_than_he_has_however_willing():
    odds = outcomes(defender={"choices": {"spend": 99}})
    # Stance 3 stops all but tier IV, which takes two 6s.
    assert odds == {"none": Fraction(35, 36), "head:1": Fraction(1, 36)}


def test_a_creature_with_no_head_or_torso_needs_no_choices():
    odds = outcomes(defender={"sheet": {"locations": [{"name": "Blob"}]}})
    assert odds["blob:4"] == Fraction(1, 36)


def test_a_prompts_chances_count_the_stance_that_a_lunge_leaves_unspent():
    fight = duel({"stance": 1, "wound_limit": 1}, {"stance": 0, "wound_limit": 4})
    question = TakeTurn(fight.fighters[1], STANCE)
    blow, answer = question.chances(fight, Choice("attack", 2, "Sword"))
    # Only a kept 6 fells Bob. Ann's one point of Stance stops only a kept 1.
    assert (blow.hit, blow.wound, blow.drop) == (1, 1, Fraction(1, 36))
    assert (answer.attacker, answer.drop) == (2, Fraction(25, 36))
    blow, answer = question.chances(fight, Choice("attack", 2, "Sword", lunge=True))
    assert (blow.drop, answer.drop) == (Fraction(11, 36), 1)


@pytest.mark.parametrize(("weapon", "can"), [("Sword", False), ("Maul", True)])
def test_only_a_heavy_weapon_can_hurt_the_best_armour(weapon, can):
    adamant = {key: {"name": "Adamant", "tiers": 4} for key in LOCATIONS}
    fight = duel({"carried": [weapon]}, {"armour": adamant})
    assert STANCE.can_hurt(*fight.fighters.values()) == can


@pytest.mark.parametrize(
    ("tactic", "foes", "action"),
    [("aggressive", 3, "attack"), ("balanced", 1, "retreat"), ("balanced", 3, "yield")],
)
def test_the_badly_hurt_fight_on_fall_back_or_yield(tactic, foes, action):
    ann = {"state": {"stance": 0, "wounds": {"head": 2, "torso": 2}}, "also": {"tactic": tactic}}
    fight = fight_of(STANCE, {"Ann": ann}, {f"Foe {n}": {} for n in range(foes)})
    assert choose_action(fight, fight.fighters[1]).action == action
