"""Powers, checks and conditions in Jorune’s terms. The odds are worked by hand."""

from fractions import Fraction

import pytest

from combat.rules import ExactTable
from combat.rules.systems.jorune.round_state import Declaration
from combat.rules.systems.jorune.sheet import LOCATIONS
from tests.rules.every_fall import blows_at, hit_wound_drop, played
from tests.rules.jorune.duels import (
    BODY,
    JORUNE,
    WAIT,
    armed,
    at,
    declaring,
    duel,
    play,
    refuses,
    wounded,
    wounds_of,
)
from tests.rules.playing import fight_of, named
from tests.rules.powers.cast import power
from tests.rules.scripted import ScriptedTable

SWORD = armed("Sword")
BOLT = Declaration("power:Bolt", 2)


def with_(sheet, **fields):
    return sheet | {"carried": [power("Bolt", **fields)]}


def odds_of(fight):
    shown = declaring(fight).chances(fight, BOLT)[0]
    return shown.hit, shown.wound, shown.drop


def test_the_odds_of_a_resisted_power():
    """Agility 12 gives 6, and Hard takes 2: he passes on 7 to 10. Plate on the body, 6 faces in
    20, makes the critical wound's 13 a minor wound."""
    caster = with_(SWORD, harm=4, lands="resisted", check="Agility", difficulty=1)
    fight = duel(caster, {"agility": 12, "armour": {"body": "Steel plate"}})
    lands = Fraction(6, 10)
    assert odds_of(fight) == (lands, lands, lands * Fraction(14, 20))


@pytest.mark.parametrize(("paces", "hit"), [(0, Fraction(451, 1000)), (30, Fraction(638, 1000))])
def test_the_odds_of_a_power_that_must_hit(paces, hit):
    """ATT 12 meets DEF 12 in melee: 45 pairs of dice in 100, and two 10s against a 10. From afar it
    meets 10: 64 pairs, less two 1s against a 1 or a 2."""
    fight = duel(with_(SWORD, harm=2, lands="attack", range=paces), SWORD)
    assert odds_of(fight) == (hit, hit, 0)


def test_a_powers_odds_are_those_of_play_once_last_rounds_grazes_have_worn_off():
    grazed = {"creature": {}, "state": wounded("body superficial")}
    fight = duel(with_(SWORD, harm=4, lands="attack"), grazed)
    answers = {(1, "declare"): BOLT, (2, "declare"): Declaration()}
    assert odds_of(fight) == hit_wound_drop(played(JORUNE, fight, answers, blows_at(2, [1])))


@pytest.mark.parametrize(("meets", "wounds"), [("armour", []), ("nothing", ["body superficial"])])
def test_armour_lessens_only_the_harm_that_it_meets(meets, wounds):
    armoured = {"armour": dict.fromkeys(LOCATIONS, "Leather armour")}
    fight = duel(with_(SWORD, harm=1, meets=meets), armoured)
    play(fight, {"B": [BODY]}, A={"action": "power:Bolt"}, B=WAIT)
    assert wounds_of(fight, "B") == wounds


def test_healing_eases_whichever_wound_is_worst():
    fight = duel({"state": wounded("head minor", "body critical", "left_arm major")}, {})
    JORUNE.heal(ScriptedTable(fight), named(fight, "A"), 4, "Salve")
    assert wounds_of(fight, "A") == ["body minor", "left_arm minor"]


def test_one_who_is_slow_to_die_stands_again():
    stubborn = with_({}, when="fall", does="heal", whom="self", heal=2, cost="uses")
    fight = duel(SWORD, stubborn)
    log = play(fight, {"A": [5, BODY, 9], "B": [5]}, B=WAIT)
    assert named(fight, "B").active
    assert log[-1] == "The critical wound to B’s body is now minor (Bolt), and B rises."


@pytest.mark.parametrize(("armour", "wounds"), [(None, 2), ("Steel plate", 0)])
def test_a_power_on_a_hit_needs_a_wound(armour, wounds):
    fight = duel(with_(SWORD, when="hit", meets="nothing"), {"armour": {"body": armour}})
    play(fight, {"A": [5, BODY, 1], "B": [5, BODY][: 1 + bool(wounds)]}, B=WAIT)
    assert len(wounds_of(fight, "B")) == wounds


def test_a_friend_whom_he_heals_is_neither_attacked_nor_his_target():
    healer = with_(SWORD, does="heal", whom="ally")
    fight = fight_of(JORUNE, {"A": healer, "C": {"state": wounded("body minor")}}, {"B": SWORD})
    play(fight, {}, A={"action": "power:Bolt", "target": 2}, B=WAIT, C=WAIT)
    assert (wounds_of(fight, "C"), named(fight, "A").target) == ([], 0)


@pytest.mark.parametrize(
    ("sheet", "test", "tenths"),
    [
        ({}, "Strength", 5),
        ({"strength": 17, "state": wounded("body minor")}, "Strength", 5),
        (armed("Axe", 14), "Nerve", 7),
        ({"creature": {"attack": 17}}, "Nerve", 8),
    ],
)
def test_a_check_is_a_d10_and_half_a_score_against_11(sheet, test, tenths):
    fight = duel(sheet, {})
    passes = ExactTable(fight, {}).distribution(JORUNE.check, named(fight, "A"), test)
    assert passes.chance(bool) == Fraction(tenths, 10)


def test_one_who_is_held_neither_closes_nor_withdraws():
    held = {"conditions": ["Held"]}
    assert refuses(duel(at(0, SWORD | held), armed("Knife")), move="withdraw")
    assert refuses(duel(armed("Knife") | held, SWORD), weapon="Knife")


def test_one_who_is_terrified_may_play_for_time_but_not_attack():
    fight = duel(SWORD | {"conditions": ["Terrified"]}, SWORD)
    offered = [action.key for action in declaring(fight).offered(fight)]
    assert "play_for_time" in offered
    assert "attack" not in offered
