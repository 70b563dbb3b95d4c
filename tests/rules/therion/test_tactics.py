from itertools import pairwise

import pytest

from combat.rules.systems.therion.turn import TakeTurn
from tests.rules.playing import fight_of
from tests.rules.therion.cast import MIRA, THERION, THUG, hurt


def turn(me, foes, tactic="balanced", allies=None, **house):
    side = {"Me": {**me, "also": {"tactic": tactic}}, **(allies or {})}
    fight = fight_of(THERION, side, foes, house=house)
    return TakeTurn(fight.fighters[1], THERION), fight


def choice(*arguments, **house):
    question, fight = turn(*arguments, **house)
    return question.tactic(fight)


@pytest.mark.parametrize(
    ("tactic", "lost", "foes", "action"),
    [
        ("aggressive", 11, 5, "attack"),
        ("balanced", 6, 2, "attack"),
        ("balanced", 5, 3, "attack"),
        ("balanced", 6, 3, "yield"),
        ("cautious", 6, 2, "yield"),
    ],
)
def test_morale(tactic, lost, foes, action):
    against = {f"Foe {n}": THUG for n in range(foes)}
    assert choice(hurt(MIRA, lost), against, tactic).action == action


@pytest.mark.parametrize("tactic", ["aggressive", "balanced", "cautious"])
def test_everyone_treats_an_ally_who_would_die_this_round(tactic):
    ally = {"Ally": hurt({}, 14, bleeds_from=1)}
    assert choice(MIRA, {"Thug": THUG}, tactic, ally).action == "treat"


def test_a_boss_does_not_stop_fighting_to_treat_a_follower():
    ally = {"Ally": hurt({}, 14, bleeds_from=1)}
    assert choice(MIRA | {"boss": True}, {"Thug": THUG}, "cautious", ally).action == "attack"


def test_only_the_gms_fighters_know_which_weapon_will_get_through():
    question, fight = turn({**MIRA, "carried": ["Axe"]}, {"Knight": {"armour": "Breastplate"}})
    assert (question.tactic(fight).weapon, question.advice(fight).weapon) == ("Axe", "Shortsword")


@pytest.mark.parametrize(("in_use", "weapon"), [(True, "Bare hands"), (False, "Wand")])
def test_mystic_armour_deters_him_only_where_it_is_in_use(in_use, weapon):
    wand = {"weapon": {"name": "Wand", "damage": 3, "magical": True}}
    assert choice(wand, {"Seer": {"psyche": 12}}, mystic_armour=in_use).weapon == weapon


def on_the_far_bank(**allies):
    """He has come from the wood, and a foe bars his way on to the bridge."""
    places = ["Near", "Bridge", "Far", "Wood"]
    field = {"places": [{"name": name} for name in places]}
    field["ways"] = [{"between": pair} for pair in pairwise(places)]
    side = {"Me": MIRA | {"also": {"tactic": "cautious", "place": "Far", "came_from": "Wood"}}}
    side["Me"]["also"]["arrival"] = 2
    side |= {n: hurt({"also": {"place": p}}, 12, bleeds_from=2) for n, p in allies.items()}
    foes = {"Thug": THUG | {"also": {"place": "Far", "target": 1}}}
    fight = fight_of(THERION, side, foes, field=field)
    chosen = TakeTurn(fight.fighters[1], THERION).tactic(fight)
    return chosen.action, chosen.target and fight.fighters[chosen.target].name


def test_he_fights_on_if_he_can_get_no_nearer_to_a_bleeding_ally():
    assert on_the_far_bank(Ann="Bridge") == ("attack", "Thug")


def test_he_treats_the_ally_beside_him_before_one_further_off():
    assert on_the_far_bank(Ann="Wood", Bob="Far") == ("treat", "Bob")
