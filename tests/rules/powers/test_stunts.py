"""Mira's sheet hits its like 60 times in 100, and passes half of ordinary checks."""

from fractions import Fraction

import pytest

from combat.rules.conditions import effects
from combat.rules.powers.actions import stunts_open_to
from combat.rules.systems.therion.tactics import Choice
from tests.rules.playing import FIVE, fight_of, named
from tests.rules.powers.cast import battle, buttons, having, lost, power, question, turn
from tests.rules.powers.test_odds import HIT, dealt
from tests.rules.scripted import ScriptedTable
from tests.rules.test_field import row
from tests.rules.therion.cast import MIRA, THERION, hurt

HALF = Fraction(1, 2)


@pytest.mark.parametrize(
    ("stunt", "already_lost", "odds"),
    [
        ("Grapple", 0, (HIT, 0, 0)),
        ("Trip", 0, (HALF, 0, 0)),
        ("Improvised weapon", 8, (HIT, HIT, 0)),
        ("Improvised weapon", 9, (HIT, HIT, HIT)),
    ],
)
def test_each_is_folded_away_and_has_exact_odds(stunt, already_lost, odds):
    fight = battle({"Mira": MIRA}, {"Thug": hurt(MIRA, already_lost)})
    assert buttons(fight, "Mira")[stunt].minor
    assert dealt(fight, "Mira", Choice(f"power:{stunt}", 2)) == [odds]


def test_one_who_is_held_can_break_free():
    fight = battle({"Mira": MIRA}, {"Thug": MIRA})
    assert "Break free" not in buttons(fight, "Thug")
    turn(fight, "Mira", {"Mira": [60]}, action="power:Grapple", target="Thug")
    assert not named(fight, "Thug").may_move
    assert dealt(fight, "Thug", Choice("power:Break free")) == [(HALF, 0, 0)]
    assert question(fight, "Thug").tactic(fight).action == "attack"
    assert turn(fight, "Thug", {"Thug": [51]}, action="power:Break free") == [
        "Thug tries to break free.",
        "Thug is still held.",
    ]
    turn(fight, "Thug", {"Thug": [50]}, action="power:Break free")
    assert named(fight, "Thug").may_move


def test_his_own_power_takes_the_place_of_a_stunt():
    fight = battle({"Mira": having(power("Trip", harm=2))}, {"Thug": MIRA})
    actions = question(fight, "Mira").controls(fight)[0].options
    assert [option.minor for option in actions if option.label == "Trip"] == [False]
    turn(fight, "Mira", action="power:Trip", target="Thug")
    assert lost(fight)["Thug"] == 2


@pytest.mark.parametrize(("hold", "lasts"), [("Grapple", False), ("Snare", True)])
def test_a_grappler_who_walks_away_lets_go_and_a_caster_does_not(hold, lasts):
    snare = power("Snare", does="lay", condition="Held", range=30, lands="attack")
    at_camp = having(snare, also={"place": "Camp"})
    fight = fight_of(THERION, {"Mira": at_camp}, {"Thug": at_camp}, field=row("Camp", "Road"))
    mira, thug = named(fight, "Mira"), named(fight, "Thug")
    turn(fight, "Mira", {"Mira": [1]}, action=f"power:{hold}", target="Thug")
    effects.end_turn(ScriptedTable(fight), mira)
    assert thug.is_under("Held")
    fight.put(mira, "Road", "Camp")
    effects.end_turn(ScriptedTable(fight), mira)
    assert thug.is_under("Held") == lasts


@pytest.mark.parametrize(
    ("key", "boss", "offered"),
    [
        ("chimera", False, {"Break free", "Grapple", "Trip", "Improvised weapon"}),
        ("wheel", True, {"Break free", "Grapple", "Trip", "Improvised weapon"}),
        ("wheel", False, {"Break free"}),
    ],
)
def test_in_a_large_fight_only_a_crowd_that_declares_at_once_has_fewer(key, boss, offered):
    fight = fight_of(FIVE[key], {"Me": {"boss": boss}}, {f"Foe {n}": {} for n in range(30)})
    assert {action.label for action in stunts_open_to(fight, named(fight, "Me"))} == offered
