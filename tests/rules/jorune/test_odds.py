"""Exact odds: against icepool, on prompts, and refusing what the rules forbid."""

from fractions import Fraction
from random import Random

import pytest
from pydantic import ValidationError

from combat.rules.odds.calculator import IllegalChoiceError
from combat.rules.systems.jorune.round_state import Declaration
from tests.rules.jorune import icepool_model as model
from tests.rules.jorune.duels import JORUNE, armed, declaring, duel, odds, wounded
from tests.rules.playing import named, referee_for, say

LOCATIONS = ["head", "body", "left_arm", "right_arm", "left_leg", "right_leg"]


def random_side(chance, house):
    weapon = chance.choice(list(model.WEAPONS))
    handed = chance.choice(["left", "right"])
    sheet = {
        "weapon": weapon,
        "skills": {weapon: chance.randint(4, 18)},
        "strength": chance.randint(3, 22),
        "agility": chance.randint(3, 22),
        "race": chance.choice(["human", "woffen", *model.RACES]),
        "handed": handed,
        "shield": chance.choice(list(model.SHIELDS)),
        "armour": {place: chance.choice(list(model.ARMOUR)) for place in LOCATIONS},
    }
    hurts = ["body major", "head minor", "left_leg superficial"]
    if model.WEAPONS[weapon][5] < 2:
        hurts.append(f"{model.OTHER[handed]}_arm major")
    state = wounded(
        *chance.sample(hurts, chance.choice([0, 0, 1, 2])),
        opponents=chance.choice([1, 1, 2, 3]),
        cornered=chance.random() < 0.2,
        on_ground=chance.random() < 0.2,
        surprised=chance.choice([0, 0, 0, 1, 4]),
        attacked_from=chance.choice(["front", "front", "left", "right", "behind"]),
    )
    side = {"sheet": sheet, "state": state, "choices": {}}
    figures = model.Side(side, house)
    choices = {"pull": chance.choice([0, 0, 3]), "chink": chance.random() < 0.5}
    if chance.random() < 0.7:
        choices["stance"] = chance.choice(figures.stances())
    if figures.parry > 0 and chance.random() < 0.15:
        choices["play_for_time"] = True
    else:
        choices["heavy_hit"] = chance.choice([0, 0, 1, 3, 5])
    if figures.rank > 5 and chance.random() < 0.5:
        choices["aim"] = chance.sample(LOCATIONS, chance.randint(1, 4))
    return side | {"choices": choices}


@pytest.mark.parametrize("seed", range(10))
def test_the_odds_agree_with_icepool(seed):
    chance = Random(seed)
    for _ in range(25):
        switches = ("reach", "minimum_strength", "outnumbered_lowers_attack")
        house = {switch: chance.random() < 0.6 for switch in switches}
        attacker, defender = random_side(chance, house), random_side(chance, house)
        if chance.random() < 0.6:
            attacker["state"]["range"] = chance.choice([0, 0, 1, 1, 2])
        question = {"house_rules": house, "attacker": attacker, "defender": defender}
        sides = JORUNE.odds.attacker(**attacker), JORUNE.odds.defender(**defender)
        found = JORUNE.odds.outcomes(JORUNE.house_rules(**house), *sides)
        assert found == model.outcomes(question), question


@pytest.mark.parametrize(
    ("attacker", "house", "name"),
    [
        (armed("Sword", 5, choices={"aim": ["head"]}), {}, "aim"),
        (armed("Sword", choices={"aim": ["tail"]}), {}, "tail"),
        (armed("Sword", choices={"aim": ["head"]}), {"aiming": False}, "aim"),
        (armed("Sword", choices={"heavy_hit": 1}), {"heavy_hitting": False}, "heavy_hit"),
        (armed("Sword", choices={"pull": 1}), {"pulled_blows": False}, "pull"),
        (armed("Sword", choices={"chink": True}), {"chinks": False}, "chink"),
        (armed("Sword", choices={"play_for_time": True}), {"playing_for_time": False}, "play_for"),
        (armed("Sword", choices={"play_for_time": True, "heavy_hit": 1}), {}, "heavy_hit"),
        (armed("Long spear", choices={"play_for_time": True}), {}, "play_for_time"),
        (armed("Long spear", choices={"stance": "face_on"}), {}, "stance"),
        (armed("Disarm"), {"disarming": False}, "Disarm"),
        (armed("Sword", state=wounded("right_arm major")), {"other_hand": False}, "weapon"),
        (armed("Sword", state=wounded("wing minor")), {}, "wing"),
    ],
)
def test_an_illegal_choice_is_named(attacker, house, name):
    with pytest.raises(IllegalChoiceError, match=name):
        odds(attacker, {}, **house)


@pytest.mark.parametrize(
    ("attacker", "name"),
    [({"weapon": "Blaster"}, "Blaster"), ({"state": {"dizzy": 1}}, "dizzy"), ({"luck": 3}, "luck")],
)
def test_an_unknown_key_or_item_is_named(attacker, name):
    with pytest.raises(ValidationError, match=name):
        odds(attacker, {})


def test_outcomes_have_words():
    words = [JORUNE.odds.wording(key) for key in ("miss", "left_arm:minor", "head:none")]
    assert words == ["Miss", "Left arm: minor wound", "Head: no harm"]


def test_a_declaration_shows_the_blow_and_the_risk():
    fight = duel(armed("Sword"), armed("Sword"))
    question = declaring(fight)
    dealt, taken = question.chances(fight, Declaration("attack", 2, "Sword"))
    # 45 of 100 pairs win, and two 10s rescue the tie of 10 against 10.
    assert dealt.hit == taken.hit == Fraction(451, 1000)
    assert (dealt.attacker, taken.attacker) == (1, 2)
    heavy, risk = question.chances(fight, Declaration("attack", 2, "Sword", heavy_hit=3))
    assert heavy.hit < dealt.hit < risk.hit
    assert heavy.drop / heavy.hit > dealt.drop / dealt.hit
    (guarded,) = question.chances(fight, Declaration("play_for_time", 0, "Sword"))
    assert guarded.hit == Fraction(283, 1000)


def test_the_odds_ignore_a_sealed_choice():
    referee = referee_for(JORUNE, duel(armed("Sword"), armed("Sword")))
    say(referee, "B", heavy_hit=5)
    fight, questions = referee.open_questions()
    (question,) = questions.values()
    dealt, _ = question.chances(fight, Declaration("attack", 2, "Sword"))
    assert (dealt.hit, dealt.assumed) == (Fraction(451, 1000), "if the foe makes a plain attack")


def test_an_aim_prompt_has_its_own_odds():
    aimer = armed("Sword", 8, also={"orders": {"aim": "ask"}})
    referee = referee_for(JORUNE, duel(aimer, armed("Club", 5)))
    for name, values in (("A", {}), ("B", {}), ("A", {"faces": [9]}), ("B", {"faces": [2]})):
        say(referee, name, **values)
    fight, questions = referee.open_questions()
    (question,) = questions.values()
    (chances,) = question.chances(fight, question.read({"aim": ["head", "body"]}))
    assert chances.hit == 1 - Fraction(12, 20) ** 2


def test_who_can_hurt_whom():
    def can_hurt(attacker, size, armour, **house):
        fight = duel(attacker, {"creature": {"size": size, "armour": armour}}, **house)
        return JORUNE.can_hurt(named(fight, "A"), named(fight, "B"))

    assert can_hurt({}, 0, 30)
    assert not can_hurt({}, 0, 30, chinks=False)
    assert not can_hurt(armed("Sword"), 22, 0)
    assert can_hurt(armed("Sword", state={"dropped": ["Sword"]}), 21, 0)
    assert not can_hurt(armed("Sword"), 21, 0, heavy_hitting=False)
