"""Missiles, and what the ground does to a Jorune fight."""

from fractions import Fraction
from random import Random

import pytest
from pydantic import ValidationError

from combat.rules.live.seats import Seating
from combat.rules.odds.calculator import IllegalChoiceError
from combat.rules.systems.jorune.items import Weapon
from tests.rules.jorune.duels import (
    BODY,
    JORUNE,
    NEAR_ARM,
    WAIT,
    armed,
    at,
    declaring,
    duel,
    odds,
    play,
    range_of,
    refuses,
    totals_of,
    wounded,
)
from tests.rules.playing import fight_of, named, referee_for

ARCHER, SWORD = armed("Short bow"), armed("Sword")
GROUND = {
    "places": [
        {"name": "Road"},
        {"name": "Slope"},
        {"name": "Ridge", "cover": True},
        {"name": "Wood"},
        {"name": "Cleft", "tight": True},
    ],
    "ways": [
        {"between": ["Road", "Slope"]},
        {"between": ["Slope", "Ridge"]},
        {"between": ["Road", "Wood"], "behind": True},
        {"between": ["Road", "Cleft"]},
    ],
}


def in_(place, sheet, **also):
    return sheet | {"also": {"place": place, **also}}


def on_field(a, b, **more_foes):
    return fight_of(JORUNE, {"A": a}, {"B": b, **more_foes}, field=GROUND)


def terms_of(fight, **declared):
    """The terms of ATT and DEF, bar the dice, in the first line of the log that has both."""
    referee = referee_for(JORUNE, fight, Seating(dice=Random(1)))
    names = {fighter.id: fighter.name for fighter in fight.fighters.values()}
    referee.answer({p.id: declared.get(names[p.who], WAIT) for p in referee.record.prompts})
    sums = ({w.label: w for w in entry.workings} for entry in referee.entries)
    found = next(each for each in sums if "ATT" in each)
    shown = [
        {t.label: t.value for t in found[label].terms if not t.dice} for label in ("ATT", "DEF")
    ]
    assert {*shown[0], *shown[1]} <= {term for part in JORUNE.reference for term in part.terms}
    return shown


ATTACK = {"action": "attack", "heavy_hit": 0}
SHOOT = {"action": "attack"}


def chance_of_hit(lead):
    """Of 100 pairs of d10s, with two 10s always hitting and two 1s never."""
    pairs = [(mine, his) for mine in range(1, 11) for his in range(1, 11)]
    won = sum(mine + lead > his for mine, his in pairs)
    saved, spoilt = sum(10 + lead <= his for his in range(1, 11)), min(10, max(0, lead))
    return Fraction(won, 100) + Fraction(saved - spoilt, 1000)


@pytest.mark.parametrize(
    ("defender", "lead"),
    [
        (armed("Sword", 18), 0),
        ({"creature": {"defence": 17}}, 0),
        (SWORD | {"shield": "Medium", "agility": 16}, -4),
        (armed("Axe", shield="Medium"), 0),
        (SWORD | {"state": {"in_cover": True}}, -3),
        (SWORD | {"state": {"opponents": 3, "cornered": True}}, 0),
        (SWORD | {"choices": {"play_for_time": True}}, 0),
        (SWORD | {"state": wounded("body minor")}, 3),
    ],
)
def test_a_shot_meets_ten_with_shield_and_agility(defender, lead):
    assert 1 - odds(ARCHER, defender)["miss"] == chance_of_hit(lead)


def test_an_archer_of_rank_10_hits_about_half_the_time():
    assert 1 - odds(ARCHER, SWORD)["miss"] == Fraction(451, 1000)


def test_cover_is_no_help_in_melee():
    assert odds(SWORD, SWORD | {"state": {"in_cover": True}}) == odds(SWORD, SWORD)


@pytest.mark.parametrize("choice", ["heavy_hit", "pull"])
def test_a_shot_is_neither_heavy_nor_pulled(choice):
    with pytest.raises(IllegalChoiceError, match=choice):
        odds(ARCHER | {"choices": {choice: 2}}, SWORD)


def test_a_fist_has_no_range():
    with pytest.raises(ValidationError, match="cannot have a range"):
        Weapon(name="Long arm", grip="fist", range=10)


def test_an_archer_meets_blows_with_his_fist_skill():
    assert totals_of(armed("Short bow", 14, skills={"Fist": 7})) == (14, 7, 1)


def test_with_no_field_a_shot_ignores_reach_and_finds_one_out_of_melee():
    fight = duel(ARCHER, armed("Long spear", also={"out_of_melee": True}))
    log = play(fight, {"A": [6, BODY, 3], "B": [5]}, B=WAIT)
    assert log[-1] == "A shoots B’s body: minor wound."
    assert range_of(fight) is None


def test_an_archer_outnumbers_nobody():
    fight = fight_of(JORUNE, {"A": SWORD, "C": ARCHER}, {"B": SWORD})
    log = play(fight, {"A": [5], "C": [5], "B": [5]}, B=WAIT)
    assert log[1:] == ["A misses B.", "C’s shot flies past B."]


def test_each_shot_spends_an_arrow_until_he_must_use_something_else():
    quiver = {"counters": [{"name": "Arrows", "left": 1, "weapon": "Short bow"}]}
    fight = duel(ARCHER | quiver | {"carried": ["Club"]}, SWORD)
    assert play(fight, {"A": [2], "B": [9]}, B=WAIT)[-1] == "A is out of arrows."
    assert refuses(fight, weapon="Short bow")
    assert declaring(fight).tactic(fight).weapon == "Club"


def test_cover_and_a_foe_on_the_shooter_add_up():
    fight = on_field(in_("Road", ARCHER), in_("Ridge", SWORD), C=in_("Road", SWORD))
    attack, defence = terms_of(fight, A=SHOOT | {"target": 2}, C=ATTACK)
    assert attack == {"skill": 10, "foe on the shooter": -3}
    assert defence == {"against missiles": 10, "cover": 3}


def test_a_missile_reaches_only_as_far_as_its_range():
    fight = on_field(in_("Road", armed("Thrown knife", pace=0)), in_("Ridge", SWORD))
    assert refuses(fight, action="attack")
    fight = on_field(in_("Road", armed("Javelin", pace=0)), in_("Ridge", SWORD))
    assert play(fight, {"A": [2], "B": [9]}, B=WAIT)[-1] == "A’s shot flies past B."


@pytest.mark.parametrize(
    ("place", "hidden", "term"),
    [
        ("Slope", False, {}),
        ("Wood", False, {"foe behind": -6}),
        ("Slope", True, {"surprised": -4}),
        ("Wood", True, {"surprised from behind": -10}),
    ],
)
def test_a_charge_from_behind_or_out_of_hiding(place, hidden, term):
    fight = on_field(in_(place, SWORD, hidden=hidden), in_("Road", SWORD))
    assert terms_of(fight, A=ATTACK)[1] == {"skill": 10, "weapon": 2, **term}


def test_one_from_behind_starts_at_his_own_reach_and_is_behind_for_one_round():
    fight = on_field(in_("Wood", armed("Knife")), in_("Road", armed("Long spear")))
    # ATT 11 + 2 against DEF 10 + 9 - 6, and - 10 for a foe inside the spear.
    log = play(fight, {"A": [2, BODY, 1], "B": [9]}, B=WAIT)
    assert log[1] == "A is upon B unawares, at range 0."
    assert log[-1] == "A stabs B’s body from behind: superficial wound."
    assert terms_of(fight, A=ATTACK)[1] == {"skill": 10, "wounds": -1, "too close": -10}


def test_a_blow_in_return_at_one_from_behind_is_hindered_too():
    fight = on_field(in_("Road", SWORD), in_("Wood", SWORD))
    attack, _ = terms_of(fight, A=ATTACK | {"hold": True}, B=ATTACK)
    assert attack == {"skill": 10, "weapon": 2, "foe behind": -6}


def test_in_a_tight_place_he_is_at_minus_three_and_cannot_withdraw():
    def cramped(place):
        return on_field(in_(place, at(0, SWORD)), in_(place, armed("Knife")))

    assert terms_of(cramped("Cleft"), A=ATTACK)[1] == {"skill": 10, "weapon": 1, "tight place": -3}
    assert refuses(cramped("Cleft"), move="withdraw")
    log = play(cramped("Road"), {"A": [9], "B": [2]}, A={"move": "withdraw"}, B=WAIT)
    assert log[-1] == "A withdraws from B to range 1."


def test_a_second_and_a_third_foe_take_the_sides():
    foe = in_("Road", SWORD)
    fight = on_field(in_("Road", SWORD, target=3), foe, C=foe, D=foe, E=foe)
    blow = [5, NEAR_ARM, 1]
    log = play(fight, {"A": [5], **dict.fromkeys("BCDE", blow)}, A=WAIT)
    assert [line.partition(":")[0] for line in log[1:]] == [
        "B cuts A’s left arm from the left",
        "C cuts A’s right arm",
        "D cuts A’s right arm from the right",
        "E cuts A’s right arm",
    ]


@pytest.mark.parametrize(
    ("wounds", "conditions", "pace"),
    [
        (["left_arm major", "left_leg minor"], [], 2),
        (["left_leg major"], [], 1),
        (["left_leg major", "right_leg major"], [], 0),
        (["left_leg major", "right_leg major"], ["Mounted"], 4),
    ],
)
def test_useless_legs_slow_him(wounds, conditions, pace):
    sheet = {"state": wounded(*wounds), "conditions": conditions}
    assert named(duel(sheet, {}), "A").pace == pace


def test_a_blow_at_one_who_has_gone_says_so_and_is_no_heavy_hit():
    fight = on_field(in_("Road", SWORD), in_("Slope", SWORD), C=in_("Ridge", ARCHER))
    away = {"action": "move", "place": "Ridge"}
    _, defence = terms_of(fight, A={"action": "attack", "heavy_hit": 5}, B=away, C=SHOOT)
    assert "heavy hit" not in defence
    fight = on_field(in_("Road", SWORD), in_("Slope", SWORD))
    assert "B is out of A’s reach." in play(fight, {}, B=away)


def test_two_who_have_parted_meet_again_at_the_longer_reach():
    fight = on_field(in_("Slope", at(0, armed("Knife"))), in_("Road", armed("Long spear")))
    assert play(fight, {"A": [2], "B": [9]}, B=WAIT)[-1] == "A fails to get to range 0 of B."
    assert range_of(fight) == 2


def test_one_who_picks_up_his_weapon_charges_nobody():
    fight = on_field(in_("Road", SWORD | {"state": {"dropped": ["Sword"]}}), in_("Slope", SWORD))
    assert declaring(fight).tactic(fight).target == 0
    assert play(fight, {}, A={"action": "recover"}, B=WAIT)[-1] == "A picks up the Sword."
    assert named(fight, "A").place == "Road"


@pytest.mark.parametrize(
    ("sheet", "foes_place", "weapon"),
    [
        (ARCHER | {"carried": ["Sword"]}, "Slope", "Short bow"),
        (ARCHER | {"carried": ["Sword"]}, "Road", "Sword"),
        (ARCHER, "Road", "Short bow"),
        (armed("Sword", skills={"Sling": 11}, carried=["Sling"]), "Ridge", "Sling"),
        (armed("Sword", skills={"Sling": 11}, carried=["Sling"]), "Slope", "Sword"),
        (armed("Sword", carried=["Sling"]), "Ridge", ""),
    ],
)
def test_a_tactic_shoots_or_draws_as_the_ground_calls_for(sheet, foes_place, weapon):
    fight = on_field(in_("Road", sheet), in_(foes_place, SWORD, target=1))
    declared = declaring(fight).tactic(fight)
    assert (declared.weapon if declared.action == "attack" else "") == weapon


def test_only_a_missile_breaks_a_stalemate_across_a_gap():
    field = {
        "places": [{"name": "Bank"}, {"name": "Cliff"}],
        "ways": [{"between": ["Bank", "Cliff"], "kind": "gap"}],
    }
    for carried in ([], ["Sling"]):
        sides = {"A": SWORD | {"carried": carried}}, {"B": in_("Cliff", SWORD)}
        fight = fight_of(JORUNE, *sides, field=field)
        assert JORUNE.is_stalemate(fight) == (not carried)
        assert declaring(fight).tactic(fight).action == ("attack" if carried else "wait")
