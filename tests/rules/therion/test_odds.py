from fractions import Fraction
from random import Random

import pytest
from pydantic import ValidationError

from combat.rules.core.stalemate import threatens
from combat.rules.systems.therion.tactics import Choice
from combat.rules.systems.therion.turn import TakeTurn
from tests.rules.playing import fight_of
from tests.rules.therion import icepool_model as model
from tests.rules.therion.cast import MIRA, THERION, THUG, duel, hurt

ODDS = THERION.odds


def random_sheet(chance):
    weapon = chance.choice([*model.MELEE, *model.MISSILES])
    return {
        **{stat: chance.randint(1, 9) for stat in ("strength", "agility", "fortitude", "psyche")},
        "skills": {weapon: chance.randint(0, 9), "Dodge": chance.randint(0, 9)},
        "weapon": weapon,
        "armour": chance.choice(list(model.ARMOUR)),
        "companion": chance.choice([None, "Felid", "Avian", "Canid", "Reptilian", "Ungulate"]),
    }


@pytest.mark.parametrize("seed", range(120))
def test_the_odds_agree_with_icepool(seed):
    chance = Random(seed)
    attacker, defender = ({"sheet": random_sheet(chance)} for _ in range(2))
    house = THERION.house_rules(mystic_armour=seed % 2, damage_carries=seed % 3 == 0)
    ours = ODDS.outcomes(house, ODDS.attacker(**attacker), ODDS.defender(**defender))
    assert ours == model.outcomes({"attacker": attacker, "defender": defender})


@pytest.mark.parametrize(
    ("attacker", "named"),
    [
        ({"sheet": {"weapon": "Halberd"}}, "Halberd"),
        ({"sheet": {"luck": 3}}, "luck"),
        ({"state": {"wounds": [1]}}, "wounds"),
        ({"choices": {"lunge": True}}, "lunge"),
    ],
)
def test_what_is_unknown_is_refused_by_name(attacker, named):
    with pytest.raises(ValidationError, match=named):
        ODDS.attacker(**attacker)


@pytest.mark.parametrize(("lost", "drop"), [(3, 0), (4, Fraction(55, 100))])
def test_a_prompt_gives_her_blow_and_the_one_in_return(lost, drop):
    fight = duel(MIRA, hurt(THUG, lost))
    blow, answer = TakeTurn(fight.fighters[1], THERION).chances(
        fight, Choice("attack", 2, "Shortsword")
    )
    assert (blow.hit, blow.wound, blow.drop) == (Fraction(55, 100), Fraction(55, 100), drop)
    assert (answer.attacker, answer.hit, answer.drop) == (2, Fraction(30, 100), 0)


@pytest.mark.parametrize(
    ("carried", "can"),
    [([], False), (["Barkskin"], False), (["Axe"], True), (["Witchfire"], True), (["Rust"], True)],
)
def test_whether_anything_she_carries_could_hurt(carried, can):
    fight = duel({**MIRA, "carried": carried}, {"armour": "Breastplate"})
    assert threatens(fight, *fight.fighters.values()) is can
    assert not any(fighter.effects for fighter in fight.fighters.values())


def test_a_chance_of_nothing_cannot_hurt():
    assert not THERION.can_hurt(*duel(MIRA, {"skills": {"Dodge": 12}}).fighters.values())


@pytest.mark.parametrize("rule", ["do not dodge", "A spell needs no roll", "once for the fight"])
def test_our_rulings_are_marked_as_ours(rule):
    [section] = [s for s in THERION.reference if rule in " ".join(s.paragraphs)]
    assert section.origin == "house"


@pytest.mark.parametrize(("armour", "stuck"), [("Buff jacket", True), ("Leather", False)])
def test_one_foe_who_can_be_hurt_ends_a_stalemate(armour, stuck):
    # Bare hands deal 3.
    foes = {"Knight": {"armour": "Full plate"}, "Squire": {"armour": armour, "agility": 5}}
    fight = fight_of(THERION, {"Mira": {"armour": "Scale"}}, foes)
    assert THERION.is_stalemate(fight) == stuck
