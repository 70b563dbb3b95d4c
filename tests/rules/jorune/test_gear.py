"""A fighter's gear as the rest of the site sees and changes it."""

import pytest

from combat.rules.systems.jorune.items import CATALOGUE, FIST, KICK
from tests.rules.jorune.duels import BODY, JORUNE, WAIT, armed, duel, gear, play, totals_of, wounded
from tests.rules.playing import named

ARMED = armed("Sword", carried=["Knife"])
CLUB = CATALOGUE.find("Club").item


def names(sheet):
    return sheet.weapon.name, sorted(item.name for item in sheet.carried)


@pytest.mark.parametrize(
    ("state", "now", "after"),
    [
        ({}, ("Sword", ["Knife"]), ["Sword", "Knife"]),
        ({"weapon": "Knife"}, ("Knife", ["Sword"]), ["Knife", "Sword"]),
        (
            {"weapon": "Fist", "dropped": ["Sword"]},
            ("Fist", ["Knife", "Sword"]),
            ["Sword", "Knife"],
        ),
        ({"weapon": "Fist", "lost": ["Sword"]}, ("Fist", ["Knife"]), ["Fist", "Knife"]),
        (
            {"weapon": "Club", "taken": [CLUB.model_dump()]},
            ("Club", ["Knife", "Sword"]),
            ["Club", "Sword", "Knife"],
        ),
        (wounded("right_arm major"), ("Sword", ["Knife"]), ["Sword", "Knife"]),
    ],
)
def test_saving_his_gear_as_it_is_changes_nothing(state, now, after):
    fight = duel(ARMED | {"state": state}, {})
    me = named(fight, "A")
    looks = me.appearance()
    assert names(me.sheet_now()) == now
    me.equip(me.sheet_now())
    me.refresh()
    assert (names(me.sheet_now()), me.appearance(), gear(fight, "A")) == (now, looks, after)


def test_a_dropped_weapon_that_is_put_in_his_hand_is_picked_up():
    me = named(duel(ARMED | {"state": {"weapon": "Knife", "dropped": ["Sword"]}}, {}), "A")
    me.equip(me.sheet_now().wielding(me.sheet.weapon))
    me.refresh()
    assert (me.appearance().holds, me.appearance().signs) == ("Sword", [])
    assert names(me.sheet_now()) == ("Sword", ["Knife"])


def test_the_campaigns_own_kick_and_fist_are_used():
    versions = {
        "Kick": KICK.model_dump() | {"damage": 3},
        "Fist": FIST.model_dump() | {"name": "Punch", "skill": "Fist", "attack": 2},
    }
    brawler = {"innate_versions": versions, "skills": {"Fist": 9}}
    assert totals_of(brawler) == (11, 9, -2)
    log = play(duel(brawler, {}), {"A": [9, BODY, 5], "B": [2]}, A={"weapon": "Kick"}, B=WAIT)
    assert log[-1] == "A kicks B’s body: major wound."


def test_a_renamed_skill_keeps_its_rank():
    sheet = {"weapon": "Sword", "skills": {"Fencing": 12}, "skill_aliases": {"Sword": "Fencing"}}
    assert totals_of(sheet) == (14, 14, 2)


def test_a_weapon_taken_with_a_full_pack_is_kept_until_there_is_room():
    laden = armed("Sword", skills={"Disarm": 20}, carried=["Large"] * 60)
    fight = duel(laden, armed("Club"), reach=False)
    play(fight, {"A": [9], "B": [2]}, A={"weapon": "Disarm"}, B=WAIT)
    sheet, state = named(fight, "A").lasting()
    stored = JORUNE.states.dump_python(state, mode="json")
    me = JORUNE.enlist(fight.house, sheet, stored, id=1, name="A", side=0)
    assert names(me.sheet_now()) == ("Sword", ["Large"] * 60)
    assert "Club" in me.arsenal.profiles
    assert "Also carries, with no room on the sheet: Club" in me.figures().notes

    me.equip(me.sheet_now().dropping(sheet.carried[0]))
    me.refresh()
    sheet, state = me.lasting()
    assert (names(sheet), state.taken) == (("Sword", ["Club", *["Large"] * 59]), [])


def test_a_weapon_put_away_into_a_full_pack_outlasts_a_change_of_gear():
    me = named(duel(armed("Sword", carried=["Knife"] * 60, state={"weapon": "Fist"}), {}), "A")
    me.equip(me.sheet_now())
    me.refresh()
    owned = [weapon.name for weapon in me.arsenal.at_hand]
    assert (owned.count("Sword"), owned.count("Knife")) == (1, 60)
