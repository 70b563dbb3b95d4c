"""The roll, position, wounds and creatures."""

import pytest

from tests.rules.jorune.duels import (
    BODY,
    FAR_ARM,
    HEAD,
    JORUNE,
    NEAR_ARM,
    WAIT,
    armed,
    duel,
    play,
    wounded,
    wounds_of,
)
from tests.rules.playing import fight_of, named

SWORD = armed("Sword")
BEAST = {
    "creature": {
        "attack": 12,
        "defence": 12,
        "attacks": [
            {"name": "Claws", "verb": "rakes", "damage": 3, "reach": 1, "limb": "Fore legs"},
            {"name": "Bite", "damage": 1},
        ],
        "chart": [
            {"name": "Fore legs", "first": 1, "last": 8},
            {"name": "Shell", "first": 9, "last": 20, "size": 2, "armour": 7},
        ],
    }
}


def test_the_higher_roll_hits():
    log = play(duel(SWORD, SWORD), {"A": [6, FAR_ARM, 3], "B": [5]})
    assert log == ["A cuts B’s left arm: minor wound.", "B misses A."]


def test_a_tie_misses():
    assert play(duel(SWORD, SWORD), {"A": [5], "B": [5]}) == ["A misses B.", "B misses A."]


def test_the_slain_still_land_their_blows():
    flail = armed("Chain weapons", race="bronth", strength=16)
    fight = duel(flail, flail)
    log = play(fight, {"A": [5, HEAD, 9], "B": [5, BODY, 6]})
    assert log == [
        "A lashes B’s head: death wound. B is slain.",
        "B lashes A’s body: critical wound. A can fight no more.",
        "A’s life is saved.",
    ]
    assert [(f.down, f.dead) for f in fight.fighters.values()] == [(True, False), (True, True)]


@pytest.mark.parametrize(
    ("rank", "dice", "lines"),
    [
        (10, [10, 10, BODY, 1], ["A cuts B’s body with an exceptional blow: major wound."]),
        (10, [10, 9, BODY, 1], ["A cuts B’s body: superficial wound."]),
        (1, [10, 10, BODY, 1], ["A cuts B’s body: superficial wound."]),
        (1, [10, 9], ["A misses B."]),
        (20, [1, 1], ["A misses B."]),
        (20, [1, 2, BODY, 1], ["A cuts B’s body: superficial wound."]),
        (10, [1, 1], ["A misses B.", "A overbalances and falls."]),
    ],
)
def test_doubles(rank, dice, lines):
    assert play(duel(armed("Sword", rank), SWORD), {"A": dice, "B": [5]}, B=WAIT)[1:] == lines


def test_a_double_leaves_defence_alone():
    fight = duel(armed("Sword", 20), SWORD)
    play(fight, {"A": [5, BODY, 2], "B": [10, 10, BODY, 2]})
    assert wounds_of(fight, "A") == wounds_of(fight, "B") == ["body minor"]


def test_two_ones_with_no_attack_are_a_fall_for_one_round():
    fight = duel(armed("Sword", 1), SWORD)
    assert "B overbalances and falls." in play(fight, {"A": [2], "B": [1, 1]}, B=WAIT)
    assert named(fight, "B").figures().totals[:2] == [7, 7]
    play(fight, {"A": [2], "B": [9]}, B=WAIT)
    assert named(fight, "B").figures().totals[:2] == [12, 12]


def test_grazes_and_surprise_last_one_round_and_the_ground_lasts():
    state = wounded("head superficial", "body minor", surprised=2, on_ground=True)
    fight = duel(SWORD, armed("Sword", state=state))
    play(fight, {"A": [2, FAR_ARM, 1], "B": [9]}, B=WAIT)
    assert wounds_of(fight, "B") == ["body minor", "left_arm superficial"]
    assert named(fight, "B").figures().totals[0] == 12 - 3 - 1 - 5


@pytest.mark.parametrize(("lowers_attack", "dice"), [(False, [5, BODY, 2]), (True, [5])])
def test_outnumbered(lowers_attack, dice):
    house = {"outnumbered_lowers_attack": lowers_attack}
    fight = fight_of(JORUNE, {"A": SWORD}, {"B": SWORD, "C": SWORD}, house=house)
    log = play(fight, {"A": dice, "B": [3], "C": [4, BODY, 2]}, A={"target": 2})
    assert log[1:] == ["B misses A.", "C cuts A’s body: minor wound."]
    assert wounds_of(fight, "B") == ["body minor"] * (not lowers_attack)


@pytest.mark.parametrize(("surprised", "behind", "in_front"), [(0, 6, 0), (1, 10, 1)])
def test_a_foe_behind_counts_only_against_that_foe(surprised, behind, in_front):
    for spare in (0, 1):
        hero = armed("Sword", 22, state={"behind": 2, "surprised": surprised})
        foes = {"B": armed("Sword", 20 - behind), "C": armed("Sword", 20 - in_front)}
        fight = fight_of(JORUNE, {"A": hero}, foes)
        dice = [5 + spare, *[BODY, 2] * spare]
        play(fight, {"A": [5], "B": dice, "C": dice}, A=WAIT)
        assert len(wounds_of(fight, "A")) == 2 * spare


@pytest.mark.parametrize(
    ("weapon", "wounds", "left"),
    [
        ("Sword", ["right_arm major"], ["Sword", "Fist", "Kick"]),
        ("Sword", ["right_arm major", "left_arm major"], ["Kick"]),
        ("Sword", ["left_arm major"], ["Sword", "Fist", "Kick"]),
        ("Staff", ["left_arm major"], ["Fist", "Kick"]),
        ("Sword", ["left_leg major"], ["Sword", "Fist", "Kick", "Disarm"]),
        ("Sword", ["left_leg major", "right_leg major"], ["Sword", "Fist", "Disarm"]),
        ("Sword", ["right_arm minor"] * 3, ["Sword", "Fist", "Kick", "Disarm"]),
    ],
)
def test_a_major_wound_stops_a_limb(weapon, wounds, left):
    assert (
        list(named(duel(armed(weapon, state=wounded(*wounds)), {}), "A").arsenal.profiles) == left
    )


def test_whoever_yields_is_not_struck():
    assert play(duel(SWORD, SWORD), {}, B={"action": "yield"}) == ["B yields."]


def test_a_small_creature_is_all_body():
    fight = duel(SWORD, {"creature": {"defence": 5, "size": -2, "armour": 1}})
    assert play(fight, {"A": [5, 5], "B": [5]}, B=WAIT)[1:] == ["A cuts B’s body: major wound."]


def test_a_creature_has_fixed_figures_and_its_own_chart():
    fight = duel(SWORD, BEAST | {"strength": 18, "race": "bronth"})
    assert play(fight, {"A": [5], "B": [6, NEAR_ARM, 4]})[1] == (
        "B rakes A’s right arm: minor wound. A drops the Sword."
    )
    fight = duel(SWORD, BEAST)
    assert play(fight, {"A": [6, 9, 7], "B": [5]})[0] == "A cuts B’s shell: no harm."
    assert play(fight, {"A": [6, 8, 6], "B": [5]})[0] == "A cuts B’s fore legs: major wound."
    assert list(named(fight, "B").arsenal.profiles) == ["Bite"]


def test_a_chink_ignores_a_creatures_armour_but_not_its_size():
    fight = duel(SWORD, BEAST)
    play(fight, {"A": [6, 9, 10, 7], "B": [5]}, A={"chink": True})
    assert wounds_of(fight, "B") == ["shell minor"]
