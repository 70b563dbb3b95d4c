import pytest

from combat.rules.core.errors import FieldError
from tests.rules.playing import fight_of, named, sentences
from tests.rules.wheel.cast import ARCHER, JAIN, TROLLOC, WHEEL, does, duel, keep, lost, play

ALL_OUT = {"blow:1:1": 15}


def example(**house):
    fight = keep(**house)
    swept = [13] if house.get("sweeping_attacks") else []
    play(
        fight,
        Jain=does(12, 15, 18, target=2, points={"blow:2:1": 10, "defence:2": 15, "defence:3": 15}),
        Narg=does(14, 8, points=ALL_OUT),
        Grub=does(14, *swept, points=ALL_OUT),
    )
    return lost(fight, "Jain", "Narg", "Grub")


@pytest.mark.parametrize(
    ("house", "damage"),
    [
        ({}, [0, 68, 0]),
        ({"sweeping_attacks": True}, [0, 68, 48]),
        ({"damage": "modifier"}, [0, 21, 0]),
        (WHEEL.presets["Damage modifiers"], [0, 21, 0]),
    ],
)
def test_the_authors_example(house, damage):
    assert example(**house) == damage


@pytest.mark.parametrize(("roll", "damage"), [(13, 0), (14, 0), (15, 4)])
def test_a_tie_goes_to_the_defender(roll, damage):
    fight = duel(JAIN | {"skills": {"Blades": 15}})
    play(fight, Jain=does(15, action="defend"), Narg=does(roll))
    assert lost(fight, "Jain") == [damage]


@pytest.mark.parametrize(
    ("armour", "low_health", "damage"),
    [
        ("Leather", False, 7),
        ("Mail", False, 2),
        ("Plate", False, 0),
        ("Leather", True, 11),
        ("Mail", True, 10),
        ("Plate", True, 8),
    ],
)
def test_armour_comes_off_after_the_multiplier(armour, low_health, damage):
    fight = duel(foe=TROLLOC | {"armour": armour}, low_health=low_health)
    play(fight, Jain=does(5), Narg=does(30, action="defend"))  # 50 against 47
    assert lost(fight, "Narg") == [damage]


def test_two_fighters_can_drop_each_other():
    fight = duel(JAIN | {"health": 10})
    table = play(fight, Jain=does(30, 5, points={"blow:2:1": 40}), Narg=does(30, 5, points=ALL_OUT))
    assert sentences(fight, table.told) == [
        "Jain hacks into Narg for 272 (Sabre).",
        "Narg smashes Jain for 164 (Cudgel).",
        "Narg falls, out of the fight.",
        "Jain falls, out of the fight.",
    ]
    assert lost(fight, "Jain", "Narg") == [10, 100]
    assert WHEEL.is_over(fight)


@pytest.mark.parametrize(("health", "damage"), [(40, [0, 40]), (100, [104, 40])])
def test_acting_first_costs_its_penalty_and_forestalls_a_foe_that_it_drops(health, damage):
    jain = JAIN | {"health": 200, "state": {"first_penalty": 7}}
    fight = duel(jain, TROLLOC | {"health": health})
    first = does(12, 5, first=True, points={"blow:2:1": 10})
    table = play(fight, Jain=first, Narg=does(15, 8, points=ALL_OUT))
    assert lost(fight, "Jain", "Narg") == damage
    assert ("Narg falls before striking a blow." in sentences(fight, table.told)) == (health == 40)


def test_acting_first_needs_the_gms_leave():
    with pytest.raises(FieldError, match="first"):
        play(duel(), Jain=does(first=True))


def test_each_blow_has_its_own_dice_and_armour_and_meets_one_defence():
    fight = duel(foe=TROLLOC | {"armour": "Leather"})
    jain = does(20, 15, blows=2, points={"blow:2:1": 5, "blow:2:2": 10})
    play(fight, Jain=jain, Narg=does(8, action="defend"))  # 30 and 30 against 25
    assert lost(fight, "Narg") == [2 * (5 * 4 - 5)]


@pytest.mark.parametrize(
    ("points", "house", "reason"),
    [
        ({"blow:2:1": 20, "blow:2:2": 9}, {}, "at least 10"),
        ({"blow:2:1": 20, "blow:2:2": 3}, {"extra_attack_points": 4}, "at least 4"),
        ({"blow:2:1": 0, "blow:2:2": 10}, {}, "at least 1"),
        ({"blow:2:1": 31, "blow:2:2": 10}, {}, "only 40"),
        ({"blow:2:1": 40, "defence:2": -1}, {}, "at least 0"),
    ],
)
def test_illegal_splits_are_refused(points, house, reason):
    with pytest.raises(FieldError, match=reason):
        play(duel(**house), Jain=does(blows=2, points=points))


def test_a_further_blow_with_no_points_is_not_struck():
    fight = duel()
    play(fight, Jain=does(5, blows=2, points={"blow:2:1": 16}), Narg=does(8, action="defend"))
    assert lost(fight, "Narg") == [4]


def test_attacks_on_several_foes_need_only_a_point_each():
    fight = keep()
    jain = does(30, 10, target=2, further=[2, 3], points={"blow:2:1": 1, "blow:3:1": 20})
    play(fight, Jain=jain, Narg=does(8, action="defend"), Grub=does(8, action="defend"))
    assert lost(fight, "Narg", "Grub") == [44, 40]


def test_a_sweep_spares_archers_and_bystanders():
    foes = {"Narg": TROLLOC, "Grub": TROLLOC, "Bowman": ARCHER}
    fight = fight_of(WHEEL, {"Jain": JAIN}, foes, house={"sweeping_attacks": True})
    jain = does(5, 30, target=2, guard=False)
    play(fight, Jain=jain, Narg=does(30, action="defend"), Grub=does(action="wait"), Bowman=does(5))
    assert lost(fight, "Narg", "Grub", "Bowman") == [12, 0, 0]


def test_a_further_target_does_not_buy_a_cheap_second_sweep():
    jain = does(target=2, further=[3], points={"blow:2:1": 1, "blow:3:1": 1})
    with pytest.raises(FieldError, match="at least 10"):
        play(keep(sweeping_attacks=True), Jain=jain)


def test_the_helpless_neither_act_nor_roll():
    fight = duel(foe=TROLLOC | {"health": 500, "state": {"helpless": True}})
    table = play(fight, Jain=does(5, blows=1))
    assert lost(fight, "Narg") == [200]
    assert {prompt.who for prompt in table.asked} == {1}


def test_the_unaware_have_no_defence_until_they_have_been_attacked():
    fight = duel(foe=TROLLOC | {"health": 500, "state": {"unaware": True}})
    play(fight, Jain=does(action="wait"), Narg=does(action="wait"))
    play(fight, Jain=does(5, blows=1), Narg=does(action="wait"))
    assert lost(fight, "Narg") == [200]
    play(fight, Jain=does(5, blows=1), Narg=does(30, action="wait"))
    assert lost(fight, "Narg") == [212]


@pytest.mark.parametrize(("guard", "damage"), [(True, 0), (False, 80)])
def test_only_a_declared_guard_puts_points_against_missiles(guard, damage):
    fight = duel(foe=ARCHER)
    play(fight, Jain=does(20, action="defend", guard=guard), Narg=does(10))
    assert lost(fight, "Jain") == [damage]


def test_missile_defence_is_split_among_archers_and_the_weapon_is_no_help():
    fight = keep(foe=ARCHER)
    points = {"blow:2:1": 10, "defence:2": 20, "defence:3": 10}
    jain = does(5, 10, 12, target=2, guard=True, points=points)
    play(fight, Jain=jain, Narg=does(5, 30), Grub=does(10))  # 35 against 30, and 40 against 22
    assert lost(fight, "Jain") == [5 * 4 + 18 * 4]


def test_a_bow_does_not_parry():
    fight = duel(foe=ARCHER)
    table = play(fight, Jain=does(5, 30, points={"blow:2:1": 20}), Narg=does(5, 14))
    assert lost(fight, "Narg") == [(30 - 14) * 4]
    assert [prompt.key for prompt in table.asked if prompt.who == 2] == ["declare"]


def test_an_archer_who_only_defends_still_has_only_his_dice_in_melee():
    fight = duel(foe=ARCHER | {"health": 500})
    play(fight, Jain=does(5), Narg=does(14, action="defend"))
    assert lost(fight, "Narg") == [(50 - 14) * 4]


def test_an_archer_who_is_set_upon_draws_a_weapon_that_parries():
    skills = {"Bow": 30, "Knives": 10}
    fight = duel(foe=ARCHER | {"skills": skills, "carried": ["Knife"], "state": {"attackers": [1]}})
    play(fight, Jain=does(30, action="defend"), Narg=does(5))
    assert named(fight, "Narg").arm.name == "Knife"


def test_the_cornered_cannot_flee_and_no_tactic_tries():
    fight = duel(foe={"state": {"cornered": True}})
    with pytest.raises(FieldError, match="flee"):
        play(fight, Narg=does(action="flee"))
    table = play(duel(foe={"state": {"cornered": True}}), Jain=does(action="wait"))
    assert sentences(fight, table.told) == ["Jain waits.", "Narg waits."]


def test_out_of_melee_only_missiles_reach():
    fight = duel(foe=ARCHER | {"also": {"out_of_melee": True}})
    with pytest.raises(FieldError, match="attack"):
        play(fight, Jain=does(action="attack"))


def test_a_change_of_weapon_changes_the_skill_and_lasts():
    fight = duel(JAIN | {"skills": {"Blades": 40, "unarmed combat": 12}})
    play(fight, Jain=does(20, weapon="Unarmed"), Narg=does(5, action="defend"))
    assert lost(fight, "Narg") == [10]
    sheet, _ = named(fight, "Jain").lasting()
    assert (sheet.weapon.name, [item.name for item in sheet.carried]) == ("Unarmed", ["Sabre"])


@pytest.mark.parametrize(("action", "presence"), [("flee", "fled"), ("yield", "yielded")])
def test_someone_leaving_still_meets_the_rounds_blows(action, presence):
    fight = duel()
    play(fight, Jain=does(5), Narg=does(30, action=action))
    assert (lost(fight, "Narg"), named(fight, "Narg").presence) == ([12], presence)


def test_a_tactic_takes_up_a_weapon_that_it_can_use_and_flees_with_none():
    fight = duel(JAIN | {"weapon": "Axe", "carried": ["Sabre"]}, {})
    table = play(fight, Jain=does(5), Narg=does(30))
    assert sentences(fight, table.told) == [
        "Jain changes weapon (Sabre).",
        "Jain hacks into Narg for 80 (Sabre).",
        "Narg flees.",
    ]


def test_a_badly_hurt_and_outnumbered_tactic_yields():
    fight = keep(JAIN | {"state": {"lost": 50}, "also": {"tactic": "cautious"}})
    play(fight, Jain=does(), Narg=does(action="wait"), Grub=does(action="wait"))
    assert named(fight, "Jain").presence == "yielded"
