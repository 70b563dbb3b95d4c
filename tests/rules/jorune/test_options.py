"""Options b to j, with the source's worked examples."""

import pytest

from tests.rules.jorune.duels import (
    BODY,
    FAR_ARM,
    HEAD,
    JORUNE,
    NEAR_ARM,
    WAIT,
    armed,
    at,
    duel,
    gear,
    play,
    range_of,
    refuses,
    wounds_of,
)
from tests.rules.playing import fight_of, named

SWORD, KNIFE, SPEAR = armed("Sword"), armed("Knife"), armed("Long spear")
PLATE = {"body": "Steel plate"}


def test_a_knife_closes_from_2_to_0_in_place_of_a_hit():
    fight = duel(KNIFE, SPEAR)
    assert refuses(duel(KNIFE, SPEAR), move="strike", weapon="Knife")
    assert play(fight, {"A": [2], "B": [9]}, B=WAIT)[1] == "A fails to get to range 0 of B."
    assert range_of(fight) == 2
    assert play(fight, {"A": [9], "B": [2]}) == ["B misses A.", "A closes with B to range 0."]
    assert (range_of(fight), wounds_of(fight, "B")) == (0, [])


def test_without_reach_anyone_can_strike():
    fight = duel(KNIFE, SPEAR, reach=False)
    assert play(fight, {"A": [9, BODY, 4], "B": [2]})[0] == "A stabs B’s body: minor wound."


@pytest.mark.parametrize(
    ("dice", "aim", "distance"), [([5, BODY, 1], [], 2), ([5, 1, 1], ["head"], 0)]
)
def test_a_harmless_hit_stops_a_move_and_an_aimed_miss_does_not(dice, aim, distance):
    fight = duel(KNIFE | {"armour": PLATE}, SPEAR)
    play(fight, {"A": [5], "B": dice}, B={"aim": aim})
    assert (range_of(fight), wounds_of(fight, "A")) == (distance, [])


def test_too_close_costs_3_attack_and_5_defence():
    def hits(sword, knife):
        fight = duel(at(0, SWORD), KNIFE)
        play(fight, {"A": sword, "B": knife}, A={"weapon": "Sword"})
        return len(wounds_of(fight, "B")), len(wounds_of(fight, "A"))

    assert hits([7], [5, BODY, 2]) == (0, 1)
    assert hits([8, BODY, 2], [5, BODY, 2]) == (1, 1)
    assert hits([9, BODY, 2], [5]) == (1, 0)


def test_a_withdrawal_takes_the_place_of_a_hit():
    fight = duel(at(0, SWORD), KNIFE)
    log = play(fight, {"A": [9], "B": [2]}, A={"weapon": "Sword", "move": "withdraw"})
    assert (log[1], range_of(fight)) == ("A withdraws from B to range 1.", 1)


def test_a_close_and_a_withdrawal_cancel():
    fight = duel(at(1, armed("Long spear", 14)), armed("Chain weapons"))
    play(fight, {"A": [5], "B": [5]}, A={"move": "withdraw"}, B={"move": "close_0"})
    assert range_of(fight) == 1
    play(fight, {"A": [2], "B": [9]}, A={"move": "withdraw"}, B={"move": "close_0"})
    assert range_of(fight) == 0


def test_a_spear_is_useless_at_range_0():
    assert refuses(duel(at(0, SPEAR), KNIFE), weapon="Long spear")
    assert refuses(duel(at(0, SPEAR), KNIFE), weapon="Kick", move="withdraw")


@pytest.mark.parametrize(
    ("declared", "defence"), [(WAIT, 0), ({"weapon": "Kick"}, -1), ({"weapon": "Knife"}, 11)]
)
def test_defence_with_a_foe_inside_the_spear(declared, defence):
    spear = armed("Long spear", 20, skills={"Kick": 20, "Knife": 20}, carried=["Knife"])
    for spare in (0, 1):
        fight = duel(at(0, spear), armed("Knife", defence + 9 + spare))
        attack = [] if declared is WAIT else [BODY, 5]
        dice = {
            "A": [5, *attack * (declared.get("weapon") == "Kick")],
            "B": [5, *[BODY, 2] * spare],
        }
        play(fight, dice, A=declared)
        assert len(wounds_of(fight, "A")) == spare


def test_the_spearmans_foe_steps_back_at_will():
    fight = duel(at(0, SWORD), SPEAR)
    log = play(
        fight, {"A": [2, BODY, 2], "B": [8]}, A={"weapon": "Sword", "move": "step_back"}, B=WAIT
    )
    assert (log[0], range_of(fight)) == ("A steps back from B to range 1.", 1)


def test_two_tens_make_no_forbidden_attack():
    fight = duel(KNIFE, SPEAR)
    play(fight, {"A": [10, 10], "B": [2]})
    assert (range_of(fight), wounds_of(fight, "B")) == (0, [])


def test_a_spear_drawn_at_the_first_meeting_keeps_a_sword_off():
    fight = duel(SWORD, KNIFE | {"carried": ["Long spear"]})
    log = play(fight, {"A": [9], "B": [2]}, B={"weapon": "Long spear", "move": "strike"})
    assert log == ["B readies the Long spear.", "B misses A.", "A closes with B to range 1."]


def test_heavy_hitting_costs_attack_and_defence():
    fight = duel(SWORD, SWORD)
    play(fight, {"A": [9, BODY, 3], "B": [5]}, A={"heavy_hit": 3})
    assert wounds_of(fight, "B") == ["body major"]
    fight = duel(SWORD, SWORD)
    play(fight, {"A": [7], "B": [5, BODY, 2]}, A={"heavy_hit": 3})
    assert wounds_of(fight, "A") == ["body minor"]


@pytest.mark.parametrize(
    ("dice", "line"),
    [
        ([9, 12, 13, 2], "A cuts B’s body: minor wound."),
        ([9, 20, 2], "A cuts B’s head: minor wound."),
        ([9, 12, 1], "A aims for one part of B, and misses."),
        ([10, 10, 1, 2, 3, 19, 1], "A cuts B’s head with an exceptional blow: major wound."),
    ],
)
def test_rank_8_has_two_tries_at_13_to_20(dice, line):
    fight = duel(armed("Sword", 8), SWORD)
    assert play(fight, {"A": dice, "B": [2]}, A={"aim": ["head", "body"]})[0] == line


@pytest.mark.parametrize(("rank", "aiming"), [(5, True), (8, False)])
def test_aim_is_not_always_offered(rank, aiming):
    fight = duel(armed("Sword", rank), SWORD, aiming=aiming)
    play(fight, {"A": [9, FAR_ARM, 2], "B": [2]}, A={"aim": ["head"]})
    assert wounds_of(fight, "B") == ["left_arm minor"]


@pytest.mark.parametrize(("allowed", "wound"), [(True, "head minor"), (False, "head critical")])
def test_a_pulled_blow(allowed, wound):
    fight = duel(SWORD, SWORD, pulled_blows=allowed)
    play(fight, {"A": [9, HEAD, 9], "B": [2]}, A={"pull": 4})
    assert wounds_of(fight, "B") == [wound]


def test_a_disarm_works_even_if_the_foes_blow_lands():
    fight = duel(at(0, armed("Disarm")), armed("Chain weapons", 13, state={"cornered": True}))
    log = play(fight, {"A": [6], "B": [7, BODY, 2]}, B={"weapon": "Chain weapons"})
    assert log == ["B lashes A’s body: minor wound.", "A wrests the Chain weapons from B."]
    assert (gear(fight, "A"), gear(fight, "B")) == (["Chain weapons"], ["Fist"])


def test_a_taken_spear_can_be_used_for_one_round_at_range_0():
    fight = duel(at(0, armed("Disarm")), SPEAR)
    play(fight, {"A": [5], "B": [5]}, B=WAIT)
    play(fight, {"A": [7, BODY, 2], "B": [5]}, A={"weapon": "Long spear"}, B=WAIT)
    assert wounds_of(fight, "B") == ["body minor"]
    assert refuses(fight, weapon="Long spear")


def test_a_disarm_stops_a_withdrawal_and_leaves_the_taker_at_range_0():
    cornered = {"cornered": True}
    fight = duel(at(0, armed("Chain weapons", 16)), armed("Disarm", 16, state=cornered))
    log = play(fight, {"A": [6], "B": [5]}, A={"weapon": "Chain weapons", "move": "withdraw"})
    assert log == ["B wrests the Chain weapons from A.", "A is hit before getting to range 1 of B."]
    assert range_of(fight) == 0


def test_a_spearman_who_punches_still_holds_the_spear():
    fight = duel(at(0, SPEAR), armed("Disarm"))
    play(fight, {"A": [5], "B": [2]}, A={"weapon": "Fist"})
    assert refuses(fight, weapon="Kick", move="withdraw")
    log = play(fight, {"A": [2], "B": [5]}, A={"weapon": "Fist"}, B={"weapon": "Disarm"})
    assert log == ["A misses B.", "B wrests the Long spear from A."]


def test_any_other_weapon_is_put_away_to_punch():
    fight = duel(at(0, SWORD), KNIFE)
    assert play(fight, {"A": [2], "B": [5]}, A={"weapon": "Fist"}, B=WAIT)[0] == (
        "A puts away the Sword."
    )


def test_only_one_of_two_gets_the_weapon():
    taker = at(0, armed("Disarm", 20), 3)
    fight = fight_of(JORUNE, {"A": taker, "C": taker}, {"B": SWORD})
    log = play(fight, {"A": [5], "B": [5], "C": [5]}, B=WAIT)
    assert log[1:] == ["A wrests the Sword from B.", "C fails to disarm B."]


def test_what_cannot_be_disarmed():
    assert refuses(duel({}, {}), weapon="Disarm")
    assert refuses(duel({}, {"creature": {}}), weapon="Disarm")
    assert refuses(duel({}, KNIFE, disarming=False), weapon="Disarm")
    assert refuses(duel({}, SWORD), weapon="Disarm", move="strike")


@pytest.mark.parametrize(
    ("weapon", "dice", "house", "holds"),
    [
        ("Club", [NEAR_ARM, 2], {}, "Fist"),
        ("Club", [NEAR_ARM, 1], {}, "Club"),
        ("Club", [FAR_ARM, 2], {}, "Club"),
        ("Staff", [NEAR_ARM, 2], {}, "Staff"),
        ("Club", [NEAR_ARM, 2], {"dropped_weapons": False}, "Club"),
    ],
)
def test_dropping_a_weapon(weapon, dice, house, holds):
    fight = duel(SWORD, armed(weapon), **house)
    play(fight, {"A": [9, *dice], "B": [2]})
    assert named(fight, "B").appearance().holds == holds


def test_recovering_a_weapon_takes_a_round_unarmed_at_minus_5():
    butterfingers = armed("Knife", skills={"Fist": 10}, state={"dropped": ["Knife"]})
    fight = duel(butterfingers, armed("Fist"))
    log = play(fight, {"A": [7], "B": [3, BODY, 6]}, A={"action": "recover", "weapon": "Fist"})
    assert log == ["A misses B.", "B punches A’s body: minor wound.", "A picks up the Knife."]
    assert named(fight, "A").appearance().holds == "Knife"


@pytest.mark.parametrize(
    ("presence", "kept"), [("present", ["Sword", "Knife"]), ("fled", ["Knife"])]
)
def test_a_dropped_weapon_is_lost_only_by_fleeing(presence, kept):
    state = {"dropped": ["Sword"], "weapon": "Knife"}
    fight = duel(SWORD | {"carried": ["Knife"], "state": state, "also": {"presence": presence}}, {})
    assert gear(fight, "A") == kept


@pytest.mark.parametrize(
    ("thug", "house", "wounds"),
    [
        ({}, {"self_injury_counts_weapon": False}, ["left_arm minor"]),
        (
            {"gauntlets": "Heavy leather gauntlet"},
            {"self_injury_counts_weapon": False},
            ["left_arm superficial"],
        ),
        ({}, {}, ["left_arm minor"]),
        ({"gauntlets": "Heavy leather gauntlet"}, {}, ["left_arm minor"]),
        ({"armour": {"left_arm": "Chainmail"}}, {}, ["left_arm superficial"]),
        ({"strength": 5}, {}, ["left_arm major"]),
        ({"strength": 5}, {"self_injury_counts_strength": False}, ["left_arm minor"]),
        ({"weapon": "Kick", "boots": "Heavy leather boot"}, {}, ["left_leg superficial"]),
    ],
)
def test_street_thug_punches_fat_merchant(thug, house, wounds):
    fight = duel(thug, {"armour": PLATE}, **house)
    play(fight, {"A": [9, BODY, 1, 3], "B": [2]}, B=WAIT)
    assert (wounds_of(fight, "A"), wounds_of(fight, "B")) == (wounds, [])


@pytest.mark.parametrize(
    ("merchant", "pull", "house"), [({}, 9, {}), ({"armour": PLATE}, 0, {"self_injury": False})]
)
def test_no_self_injury_from_a_pull_or_without_the_option(merchant, pull, house):
    fight = duel({}, merchant, **house)
    play(fight, {"A": [9, BODY, 2], "B": [2]}, A={"pull": pull}, B=WAIT)
    assert wounds_of(fight, "A") == []


@pytest.mark.parametrize(
    ("dice", "chinks", "wound"),
    [([10, 10], True, "critical"), ([10, 1], True, "superficial"), ([10], False, "minor")],
)
def test_a_chink_is_rolled_once_and_stands(dice, chinks, wound):
    fight = duel(SWORD, SWORD | {"armour": PLATE}, chinks=chinks)
    play(fight, {"A": [9, BODY, *dice], "B": [2]}, A={"chink": True})
    assert wounds_of(fight, "B") == [f"body {wound}"]


@pytest.mark.parametrize(("dice", "wounds"), [([7], []), ([8, BODY, 2], ["body minor"])])
def test_playing_for_time_doubles_the_weapon_but_not_the_shield(dice, wounds):
    fight = duel(SWORD | {"shield": "Medium"}, SWORD)
    play(fight, {"A": [2], "B": dice}, A={"action": "play_for_time"})
    assert wounds_of(fight, "A") == wounds


def test_who_cannot_play_for_time():
    assert refuses(duel(SPEAR, SWORD), action="play_for_time", weapon="Long spear")
    assert refuses(duel(SWORD, SWORD, playing_for_time=False), action="play_for_time")
