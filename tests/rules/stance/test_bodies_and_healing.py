"""Creatures' bodies, and what the GM does by hand."""

import pytest

from combat.rules.core.errors import FieldError
from combat.rules.live.referee import perform
from combat.rules.systems.stance.deeds import Heal, Judge, Rest, Wound
from combat.rules.systems.stance.turn import TakeTurn
from tests.rules.playing import named, sentences
from tests.rules.stance.duel import STANCE, attack, duel, wounded, wounds_of

SCORPION = {
    "weapon": {"name": "Sting", "edge": "piercing"},
    "locations": [
        {"name": "Shell", "vital": True},
        {"name": "Long tail", "wields": True},
        {"name": "Legs"},
    ],
    "armour": {"shell": "Heavy"},
}


def do(deed, bob):
    fight = duel(bob=bob)
    entries = perform(STANCE, fight, deed, 2)
    return named(fight, "Bob"), sentences(fight, [entry.told.event() for entry in entries])


def test_a_creatures_slots_and_figure_follow_its_locations():
    scorpion = named(duel(bob=SCORPION), "Bob")
    slots = [slot.path for slot in STANCE.slots(scorpion.sheet)]
    assert slots == ["weapon", "shield", "armour.shell", "armour.long_tail", "armour.legs"]
    looks = scorpion.appearance()
    assert looks.holds == "Sting (long tail)"
    assert [part.key for part in looks.body if part.armoured] == ["shell"]


def test_a_creature_is_out_once_it_has_nothing_to_fight_with():
    fight = attack(duel(bob=SCORPION), [6, 6], aim="long_tail", to="").fight
    assert wounds_of(fight) == {"long_tail": 4}
    assert named(fight, "Bob").down


def test_a_disabled_weapon_arm_hands_the_weapon_to_the_other():
    assert named(duel(bob=wounded(right_arm=4)), "Bob").appearance().holds == "Sword (left arm)"


def test_the_one_arm_left_holds_the_weapon_and_not_the_shield():
    bob = named(duel(bob={"shield": "Shield"} | wounded(right_arm=4)), "Bob")
    assert bob.appearance().holds == "Sword (left arm)"


def arms(*names):
    return {"locations": [{"name": name, "wields": True} for name in names]}


def test_a_third_arm_takes_the_weapon_and_leaves_the_shield():
    bob = arms("Claw", "Hand", "Tail") | {"shield": "Shield"} | wounded(claw=4)
    assert named(duel(bob=bob), "Bob").appearance().holds == "Sword (tail) and Shield"


@pytest.mark.parametrize(
    ("names", "handed", "weapon_arm"),
    [
        (("Left arm", "Sword arm"), "right", "sword_arm"),
        (("Hook", "Right arm"), "right", "right_arm"),
        (("Hook", "Right arm"), "left", "hook"),
        (("Left claw", "Right claw"), "right", "right_claw"),
        (("Great head", "Left head", "Right head"), "right", "great_head"),
    ],
)
def test_a_renamed_arm_is_still_the_weapon_arm(names, handed, weapon_arm):
    assert STANCE.sheet(**arms(*names), handed=handed).body.weapon_arm == weapon_arm


@pytest.mark.parametrize(
    ("bob", "flees"),
    [
        (wounded(left_leg=4, right_leg=3), True),
        (wounded(left_leg=4, right_leg=4), False),
        ({"state": {"retreat": "hampers"}}, True),
        ({"state": {"retreat": "barred"}}, False),
        (SCORPION | wounded(legs=4), False),
        ({"locations": [{"name": "Peg", "leg": True}]} | wounded(peg=4), False),
        ({"locations": [{"name": "Spare leg", "leg": False}]} | wounded(spare_leg=4), True),
    ],
)
def test_the_cornered_and_the_legless_cannot_flee(bob, flees):
    fight = duel(bob=bob | {"wound_limit": 20})
    actions, *_ = TakeTurn(named(fight, "Bob"), STANCE).controls(fight)
    assert ("flee" in [option.value for option in actions.options]) == flees


def test_wounds_outlast_a_fight_and_stance_comes_back():
    state = {"stance": 0, "wounds": {"head": 2}, "hampered": True, "retreat": "barred"}
    _, lasting = named(duel(bob={"state": state}), "Bob").lasting()
    assert lasting == STANCE.state(wounds={"head": 2})


@pytest.mark.parametrize(("armour", "tier"), [(False, 3), (True, 2)])
def test_a_wound_by_hand_may_meet_armour_and_deepens_an_old_one(armour, tier):
    deed = Wound(location="torso", tier=3, armour=armour, cause="an arrow")
    bob, _ = do(deed, {"armour": {"torso": "Heavy"}} | wounded(torso=1))
    assert bob.state.wounds == {"torso": tier}


def test_no_wound_is_worse_than_tier_five():
    assert do(Wound(location="left_leg"), wounded(left_leg=5))[0].state.wounds == {"left_leg": 5}


def test_healing_by_hand_can_bring_him_back_into_the_fight():
    bob, lines = do(Heal(location="head", tiers=2), wounded(head=4))
    assert bob.active
    assert lines == ["The wound to Bob’s head mends to tier II (healing)."]


def test_each_week_of_rest_lowers_every_wound_under_tier_four():
    bob, _ = do(Rest(weeks=2), wounded(head=1, torso=3, left_leg=4, left_arm=5))
    assert bob.state.wounds == {"torso": 1, "left_leg": 4, "left_arm": 5}


@pytest.mark.parametrize(
    ("verdict", "tier", "active", "dead"),
    [
        ("mends", 3, True, False),
        ("maims", 4, True, False),
        ("heals", None, True, False),
        ("kills", 5, False, True),
    ],
)
def test_the_gm_judges_a_grave_wound(verdict, tier, active, dead):
    bob, _ = do(Judge(location="left_leg", verdict=verdict), wounded(left_leg=5))
    _, state = bob.lasting()
    assert (state.wounds.get("left_leg"), bob.active, state.succumbed) == (tier, active, dead)


@pytest.mark.parametrize(
    ("deed", "wounds", "field"),
    [
        (Wound(location="tail"), {}, "location"),
        (Heal(location="head"), {}, "location"),
        (Heal(location="head"), {"head": 5}, "location"),
        (Judge(location="head"), {"head": 3}, "location"),
        (Judge(location="head", verdict="maims"), {"head": 4}, "verdict"),
    ],
)
def test_a_deed_that_cannot_be_done_names_its_field(deed, wounds, field):
    with pytest.raises(FieldError) as refusal:
        do(deed, wounded(**wounds))
    assert refusal.value.field == field
