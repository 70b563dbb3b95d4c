"""Mira's sheet hits its like 60 times in 100, for 8 of 12, and passes half of ordinary checks."""

from fractions import Fraction

import pytest

from combat.rules.systems.therion.tactics import Choice
from tests.rules.powers.cast import (
    BREATH,
    REGENERATION,
    ROAR,
    SLOW_TO_DIE,
    TAIL,
    VENOM,
    battle,
    having,
    question,
)
from tests.rules.therion.cast import MIRA, hurt

HIT = Fraction(60, 100)
STRIKE = Choice("attack", 2, "Shortsword")


def dealt(fight, name, choice):
    asked = question(fight, name)
    own = [c for c in asked.chances(fight, choice) if c.attacker == asked.fighter.id]
    return [(c.hit, c.wound, c.drop) for c in own]


def risk(fight, name, **known):
    asked = question(fight, name)
    fight.queue = list(fight.fighters)
    asked.strangers = known.get("strangers", ())
    found = asked.risk(fight, Choice("wait"))
    return found and (found.hit, found.wound, found.drop)


def test_an_area_has_odds_for_each_victim():
    breath = BREATH | {"lands": "resisted", "check": "Agility", "difficulty": 1}
    victims = {"Frail": hurt(MIRA, 7), "Nimble": {"agility": 5}, "Mailed": {"armour": "Maille"}}
    fight = battle({"Wyrm": having(breath)}, victims)
    assert dealt(fight, "Wyrm", Choice("power:Breath", 2)) == [
        (Fraction(70, 100), Fraction(70, 100), Fraction(70, 100)),
        (Fraction(65, 100), Fraction(65, 100), 0),
        (Fraction(70, 100), 0, 0),
    ]


@pytest.mark.parametrize(
    ("powers", "lost", "odds"),
    [
        ([TAIL], 0, (1 - (1 - HIT) ** 2, 1 - (1 - HIT) ** 2, HIT**2)),
        ([VENOM], 2, (HIT, HIT, HIT)),
        ([VENOM], 1, (HIT, HIT, 0)),
    ],
)
def test_an_attacks_odds_include_what_it_sets_off(powers, lost, odds):
    fight = battle({"Wyrm": having(*powers)}, {"Mira": hurt(MIRA, lost)})
    assert dealt(fight, "Wyrm", STRIKE) == [odds]
    fight = battle({"Mira": hurt(MIRA, lost)}, {"Wyrm": having(*powers)})
    assert risk(fight, "Mira") == odds


def test_one_who_gets_up_at_once_is_not_dropped():
    fight = battle({"Mira": MIRA}, {"Fade": hurt(having(SLOW_TO_DIE), 11)})
    assert dealt(fight, "Mira", STRIKE) == [(HIT, HIT, 0)]
    once = hurt(having(SLOW_TO_DIE | {"uses": 1}), 11)
    assert risk(battle({"Fade": once}, {"A": MIRA, "B": MIRA}), "Fade")[2] == HIT**2


def test_risk_counts_an_area_that_is_aimed_at_another_unless_the_foe_is_a_stranger():
    wyrm = having(BREATH, also={"target": 2})
    fight = battle({"Mira": hurt(MIRA, 7), "Tam": MIRA}, {"Wyrm": wyrm})
    assert risk(fight, "Mira") == (1, 1, 1)
    assert risk(fight, "Mira", strangers=[3]) is None


def test_risk_counts_what_happens_each_round():
    aura = ROAR | {"does": "harm", "harm": 4, "condition": ""}
    fight = battle({"Mira": MIRA}, {"Wyrm": having(aura)})
    assert risk(fight, "Mira") == (1 - (1 - HIT) / 2, 1 - (1 - HIT) / 2, HIT / 2)


@pytest.mark.parametrize(("powers", "drop"), [([], HIT), ([REGENERATION], 0)])
def test_risk_counts_his_regeneration_before_a_foe_who_has_had_his_turn(powers, drop):
    fight = battle({"Troll": hurt(having(*powers), 5)}, {"Mira": MIRA})
    fight.queue = [1]
    assert question(fight, "Troll").risk(fight, Choice("wait")).drop == drop
