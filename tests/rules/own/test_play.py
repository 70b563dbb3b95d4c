"""What each setting does in a fight."""

from pathlib import Path
from random import Random

import pytest
from pydantic import ValidationError

from combat.rules.core.workings import rolls_in
from combat.rules.forecast.table import ForecastTable
from combat.rules.systems import own
from combat.rules.systems.own.system import OwnGame
from tests.rules.playing import fight_of, referee_for, sample_fight, say, sentences
from tests.rules.scripted import ScriptedTable

OWN = OwnGame()
THUGS = {"Thug": {"initiative": 1}, "Tough": {"initiative": 9}}


def orders(order, dice):
    """Of the first two rounds."""
    fight = fight_of(OWN, {"Ann": {"initiative": 5}}, THUGS, house={"order": order})
    table, found = ScriptedTable(fight, dice), []
    for _ in range(2):
        fight.queue = None
        OWN.exchange(table)
        found.append(" ".join(fight.fighters[id_].name for id_ in fight.queue))
    assert not any(table.dice.values())
    return found


def test_each_order_of_play():
    assert orders("figure", {}) == ["Tough Ann Thug"] * 2
    assert orders("once", {"Ann": [10], "Thug": [20], "Tough": [1]}) == ["Thug Ann Tough"] * 2
    each = {"Ann": [10, 20], "Thug": [20, 1], "Tough": [1, 1]}
    assert orders("each", each) == ["Thug Ann Tough", "Ann Tough Thug"]
    assert orders("sides", {"Ann": [3, 9], "Thug": [4, 8]}) == ["Thug Tough Ann", "Ann Thug Tough"]


def test_when_all_act_at_once_two_can_fell_each_other():
    frail, house = {"hit_points": 3, "damage": "3"}, {"order": "simultaneous", "attack": "sure"}
    fight = fight_of(OWN, {"Ann": frail}, {"Thug": frail}, house=house)
    OWN.exchange(ScriptedTable(fight))
    assert [fighter.down for fighter in fight.fighters.values()] == [True, True]


def test_the_risk_of_a_sealed_round_is_that_of_its_blows():
    house = {"order": "simultaneous", "criticals": 0}
    thug = {"bonus": 0, "damage": "8", "also": {"target": 1}}
    fight = fight_of(OWN, {"Ann": {"defence": 11}}, {"Thug": thug, "Tough": thug}, house=house)
    question = OWN.sealed_question(fight.fighters[1], OWN)
    assert question.risk(fight, question.tactic(fight)).drop == 0.75


@pytest.mark.parametrize(
    ("zero", "damage", "state"),
    [("out", 99, "out"), ("dead", 8, "dead"), ("below", 15, "out"), ("below", 16, "dead")],
)
def test_what_no_hit_points_means(zero, damage, state):
    fight = fight_of(OWN, {"Ann": {"hit_points": 8}}, house={"zero": zero})
    OWN.harm(ScriptedTable(fight), fight.fighters[1], damage, "nothing", "fall")
    assert fight.fighters[1].appearance().words == state


def test_a_blow_in_a_brawl_does_not_kill_though_a_fall_still_does():
    fight = fight_of(OWN, {"Ann": {}}, {"Thug": {}}, house={"zero": "dead"})
    fight.brawl, ann = True, fight.fighters[1]
    OWN.harm(ScriptedTable(fight), ann, 99, "nothing", "punch", by=2)
    assert (ann.down, ann.dead, ann.lasting()[1].spared) == (True, False, True)
    OWN.harm(ScriptedTable(fight), ann, 1, "nothing", "fall")
    assert ann.dead


def test_healing_counts_up_from_nothing():
    fight = fight_of(OWN, {"Ann": {"hit_points": 8, "state": {"lost": 13}}})
    OWN.heal(ScriptedTable(fight), fight.fighters[1], 2, "potion")
    assert fight.fighters[1].hit_points == 2


def test_a_fumble_lays_its_condition_which_gives_foes_the_better_of_two_rolls():
    fight = fight_of(OWN, {"Ann": {}}, {"Thug": {}}, house={"fumble": "Prone"})
    table = ScriptedTable(fight, {"Ann": [1], "Thug": [2, 20, 1, 3]})
    ann, thug = fight.fighters.values()
    for pair in ((ann, thug), (thug, ann)):
        OWN.attack.every(*pair)[0].resolve(table)
    assert sentences(fight, table.told, "Thug") == [
        "Ann fumbles against Thug.",
        "Ann is prone (−1 Advantage, +1 Foes’ advantage) for 1 round.",
        "Thug lands a critical on Ann for 4.",
    ]


@pytest.mark.parametrize("thrown", [(4, 17), (17, 4)])
def test_of_two_rolls_the_log_shows_at_a_glance_the_one_that_counts(thrown):
    house = {"fumble": "Prone", "order": "figure"}
    referee = referee_for(OWN, fight_of(OWN, {"Ann": {"initiative": 9}}, {"Thug": {}}, house=house))
    for name, faces in (("Ann", [1]), ("Thug", [*thrown, 3])):
        say(referee, name)
        for face in faces:
            say(referee, name, faces=[face])
    (hit,) = [entry for entry in referee.entries if "Damage" in str(entry.workings)]
    assert next(rolls_in(hit.workings)).faces == (17,)


def test_each_copy_rolls_his_own_hit_points_once_and_unseen():
    goblins = {name: {"hit_points": 7, "hit_dice": "2d6+1"} for name in ("One", "Two")}
    hero = {"hit_dice": "d6", "also": {"character": 1}}
    fight = fight_of(OWN, {"Ann": hero}, goblins, house={"rolled_health": True})
    table = ScriptedTable(fight, {"One": [3], "Two": [12]})
    for _ in range(2):
        OWN.begin_round(table)
    assert [fighter.hit_points for fighter in fight.fighters.values()] == [8, 4, 13]
    assert [event.is_unseen(fight) for event in table.told] == [True, True]


@pytest.mark.parametrize(
    ("house", "field"),
    [
        ({"dice": "twenty"}, "dice"),
        ({"dice": "d20+3"}, "dice"),
        ({"dice": "d6!"}, "dice"),
        ({"dice": "40d20"}, "dice"),
        ({"dice": ""}, "dice"),
        ({"initiative_dice": "7"}, "initiative_dice"),
        ({"attack": "pool", "dice": "2d6"}, "dice"),
        ({"attack": "pool", "dice": "d4"}, "success_from"),
        ({"dice": "d6", "criticals": 6, "fumbles": 0}, "criticals"),
        ({"dice": "d6", "criticals": 3, "fumbles": 3}, "fumbles"),
        ({"check_2_name": "might"}, "check_2_name"),
        ({"attack_name": "Damage"}, "attack_name"),
        ({"defence_name": "Armour", "armour": True}, "armour_name"),
        ({"defence_name": "Armour", "dice": "0"}, "dice"),
    ],
)
def test_what_cannot_be_played_is_refused_at_its_field(house, field):
    with pytest.raises(ValidationError) as refusal:
        OWN.house_rules(**house)
    assert [error["loc"] for error in refusal.value.errors()] == [(field,)]


@pytest.mark.parametrize("preset", OWN.presets)
def test_the_party_usually_wins_the_sample_fight(preset):
    chance, won = Random(1), 0
    for _ in range(60):
        fight = sample_fight(OWN, OWN.presets[preset])
        table = ForecastTable(fight, chance)
        while not OWN.is_over(fight) and fight.round <= 40:
            OWN.exchange(table)
        won += set(fight.standing) == {0}
    assert 36 <= won < 60


def test_the_kernel_leaves_a_whole_system_under_900_lines():
    files = Path(own.__file__).parent.glob("*.py")
    assert sum(len(file.read_text(encoding="utf-8").splitlines()) for file in files) <= 900
