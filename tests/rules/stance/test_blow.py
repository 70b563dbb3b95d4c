"""From the dice to the wound."""

import pytest

from combat.rules.conditions.laid import Effect
from combat.rules.core.errors import FieldError
from tests.rules.playing import fight_of, named
from tests.rules.stance.duel import STANCE, attack, duel, last_line, wounded, wounds_of

SHIELD = {"shield": "Shield"}


@pytest.mark.parametrize(
    ("face", "tier", "verbs"),
    [
        (1, 1, "nicks knocks pricks"),
        (2, 2, "slashes clatters pokes"),
        (3, 2, "slashes clatters pokes"),
        (4, 3, "slices crunches pierces"),
        (5, 3, "slices crunches pierces"),
        (6, 4, "severs crushes impales"),
        (7, 4, "severs crushes impales"),
        (8, 5, "savages obliterates gores"),
    ],
)
def test_each_face_has_its_tier_and_each_weapon_its_verb(face, tier, verbs):
    for weapon, verb in zip(("Greatsword", "Maul", "Poleaxe"), verbs.split(), strict=True):
        table = attack(duel({"weapon": weapon}, SHIELD), [face], attack="heavy")
        assert wounds_of(table.fight) == {"left_leg": tier}
        assert last_line(table).startswith(f"Ann {verb} Bob’s left leg ({weapon})")


def test_the_second_highest_die_lands_where_the_defender_directs_it():
    assert wounds_of(attack(duel(), [6, 3], to="right_arm").fight) == {"right_arm": 2}


def test_the_second_highest_counts_duplicates():
    table = attack(duel(), [6, 2, 6], aim="right_leg", to="", teammate=True)
    assert wounds_of(table.fight) == {"right_leg": 4}


def test_a_double_need_not_include_the_kept_die_and_still_meets_armour():
    fight = duel(bob={"armour": {"head": "Light"}})
    attack(fight, [6, 5, 1, 1], to="", teammate=True, hampered=True)
    assert wounds_of(fight) == {"head": 2}


def test_on_a_double_the_defender_cannot_direct_the_blow():
    with pytest.raises(FieldError, match="left_leg"):
        attack(duel(), [3, 3], to="left_leg")


def test_a_triple_ignores_armour_but_not_stance():
    table = attack(
        duel(bob={"armour": {"head": "Heavy"}}), [4, 4, 4], to="", spend=1, teammate=True
    )
    assert last_line(table) == (
        "Ann slashes Bob’s head (Sword, on a triple): tier II, after Bob spends 1 Stance."
    )
    assert last_line(table, "Bob") == "Ann slashes Bob’s head (Sword, on a triple)."


@pytest.mark.parametrize(
    ("armour", "spend", "wounds"),
    [("Light", 0, 2), ("Heavy", 0, 1), ("Light", 1, 1), ("Heavy", 1, None), (None, 3, None)],
)
def test_armour_and_stance_lower_the_tier(armour, spend, wounds):
    fight = attack(duel(bob={"armour": {"left_leg": armour}}), [5, 4], spend=spend).fight
    assert wounds_of(fight).get("left_leg") == wounds
    assert named(fight, "Bob").stance == 3 - spend


def test_no_more_stance_is_spent_than_stops_the_blow():
    table = attack(duel(bob={"armour": {"left_leg": "Heavy"}}), [5, 4], spend=3)
    assert named(table.fight, "Bob").stance == 2
    assert last_line(table, "Bob") == "Ann strikes Bob’s left leg but leaves no wound (Sword)."


def test_nobody_spends_stance_that_he_lacks():
    with pytest.raises(FieldError):
        attack(duel(bob={"state": {"stance": 1}}), [5, 4], spend=2)


@pytest.mark.parametrize(("old", "faces", "new"), [(2, [6, 1], 3), (1, [6, 4], 3), (2, [6, 2], 3)])
def test_repeat_damage_takes_the_higher_of_its_tier_and_one_more(old, faces, new):
    table = attack(duel(bob=wounded(left_leg=old)), faces)
    assert wounds_of(table.fight) == {"left_leg": new}
    assert last_line(table) == "Ann slices Bob’s wounded left leg (Sword): tier III."


def test_a_blow_that_is_stopped_leaves_an_old_wound_alone():
    assert wounds_of(attack(duel(bob=wounded(left_leg=2)), [6, 1], spend=1).fight) == {
        "left_leg": 2
    }


def test_a_lunge_costs_one_stance_and_keeps_the_highest():
    table = attack(duel(), [1, 6], lunge=True)
    assert named(table.fight, "Ann").stance == 2
    assert last_line(table) == (
        "Ann lunges and severs Bob’s left leg (Sword): tier IV. It is disabled."
    )


def test_doubles_count_on_a_lunge():
    assert wounds_of(attack(duel(), [2, 2, 5], to="", lunge=True, teammate=True).fight) == {
        "head": 3
    }


@pytest.mark.parametrize(
    ("ann", "bob", "ticks", "dice"),
    [
        ({}, {}, {"teammate": True, "hampered": True, "outclassed": True}, 5),
        ({}, {"state": {"hampered": True}}, {}, 3),
        ({}, wounded(right_leg=3), {}, 3),
        ({}, wounded(right_leg=2, head=2), {}, 2),
        ({}, {}, {"poor_footing": True}, 1),
        ({}, SHIELD, {}, 1),
        ({}, SHIELD | wounded(left_arm=3), {}, 2),
        ({}, SHIELD | wounded(left_arm=4), {}, 3),
        ({}, SHIELD | wounded(right_arm=4) | {"handed": "left"}, {}, 3),
        ({}, SHIELD | wounded(right_arm=3), {}, 2),
        ({}, SHIELD | wounded(right_arm=4), {}, 3),
        (wounded(right_arm=3), {}, {}, 1),
        (wounded(right_arm=4), {}, {}, 1),
        (wounded(left_arm=3), {}, {}, 2),
        (wounded(left_arm=3) | {"handed": "left"}, {}, {}, 1),
        (wounded(right_arm=3), SHIELD, {"poor_footing": True}, 1),
    ],
)
def test_the_pool(ann, bob, ticks, dice):
    table = attack(duel(ann, bob), list(range(1, dice + 1)), **ticks)
    assert table.told[-2].dice == (dice, 6)


def test_a_tick_adds_nothing_to_the_same_advantage_already_known():
    bob = {"state": {"hampered": True, "wounds": {"right_leg": 3}}}
    fight = fight_of(STANCE, {"Ann": {}}, {"Bob": bob, "Cy": {}})
    table = attack(fight, [1, 2, 3, 4], target=2, hampered=True, outclassed=True)
    assert table.told[-2].reasons == {"Foe hampered": 1, "Foe injured": 1}


@pytest.mark.parametrize(
    ("ally", "dice"),
    [
        ({"also": {"target": 3}}, 3),
        ({"also": {"target": 0}}, 2),
        ({"also": {"target": 3}} | wounded(head=4), 2),
        ({"also": {"target": 3, "hidden": True}}, 2),
    ],
)
def test_a_standing_ally_on_the_same_foe_is_a_teammate(ally, dice):
    fight = fight_of(STANCE, {"Ann": {}, "Cy": ally}, {"Bob": {}})
    assert attack(fight, list(range(1, dice + 1))).told[-2].dice == (dice, 6)


@pytest.mark.parametrize(("footing", "faces"), [(False, [5, 5, 5]), (True, [6, 6, 6, 4])])
def test_keep_lowest_adds_a_die_for_each_one_short_and_has_no_doubles(footing, faces):
    fight = duel(bob=SHIELD, house={"small_pool": "keep_lowest"})
    assert wounds_of(attack(fight, faces, poor_footing=footing).fight) == {"left_leg": 3}


@pytest.mark.parametrize(("stance", "dice"), [(2, 3), (3, 2)])
def test_higher_stance_is_read_before_the_lunge_and_replaces_injury(stance, dice):
    bob = {"state": {"stance": stance, "wounds": {"right_leg": 3}}}
    fight = duel(bob=bob, house={"stance_advantage": True})
    assert attack(fight, list(range(1, dice + 1)), lunge=True).told[-2].dice == (dice, 6)


def test_effects_change_the_dice_the_tier_dealt_and_the_tier_taken():
    fury = (Effect("Fury", "Dice", 1), Effect("Fury", "Damage tier", 2))
    ward = (Effect("Ward", "Tier taken", -1),)
    fight = duel({"also": {"effects": fury}}, {"also": {"effects": ward}})
    assert wounds_of(attack(fight, [1, 2, 3]).fight) == {"left_leg": 3}


@pytest.mark.parametrize(
    ("wounds", "out", "dead"),
    [
        ({"head": 3, "left_leg": 4}, False, False),
        ({"right_arm": 4}, False, False),
        ({"head": 4}, True, False),
        ({"torso": 4}, True, False),
        ({"left_leg": 5}, True, False),
        ({"torso": 5}, True, True),
        ({"head": 5}, True, True),
        ({"head": 3, "torso": 3, "left_leg": 2}, True, False),
    ],
)
def test_what_wounds_do(wounds, out, dead):
    bob = named(duel(bob=wounded(**wounds)), "Bob")
    assert (bob.down, bob.dead) == (out, dead)


@pytest.mark.parametrize(("limb", "out"), [("arm", True), ("leg", False)])
def test_two_disabled_arms_put_him_out_whatever_his_limit(limb, out):
    bob = wounded(**{f"left_{limb}": 4, f"right_{limb}": 4}) | {"wound_limit": 20}
    assert named(duel(bob=bob), "Bob").down == out


def test_only_the_attacker_can_put_a_blow_on_a_disabled_limb():
    with pytest.raises(FieldError):
        attack(duel(bob=wounded(left_leg=4)), [3, 2, 1])
    table = attack(duel(bob=wounded(left_leg=4)), [1, 1, 2], aim="left_leg", to="")
    assert last_line(table).endswith("tier V. Bob is out of the fight.")


def test_tier_five_on_a_vital_kills():
    table = attack(duel({"weapon": "Maul"}), [8, 8], attack="heavy", to="")
    assert last_line(table, "Bob") == "Ann obliterates Bob’s head (Maul, on a double). Bob dies."
