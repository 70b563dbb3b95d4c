from random import Random

import pytest

from combat.rules.core.errors import FieldError
from combat.rules.live.corrections import Corrected
from combat.rules.live.seats import Answerer, Seating
from combat.rules.systems.therion.deeds import Damage, GivePoison, Treat
from tests.rules.playing import fight_of, log_of, named, referee_for, sample_fight, say
from tests.rules.therion.cast import (
    FRAIL,
    MIRA,
    THERION,
    THUG,
    attack,
    duel,
    health,
    hurt,
    live,
    totals,
    up_next,
    wait,
)


def health_by_round(referee, name, rounds):
    seen = []
    for _ in range(rounds):
        now = referee.now().round
        while referee.record.prompts and referee.now().round == now:
            wait(referee)
        seen.append(health(referee, name))
    return seen


def test_he_bleeds_from_the_round_after_he_fell_and_dies_at_minus_fortitude():
    referee = live({"Mira": MIRA}, {"Thug": hurt(THUG, 10)})
    attack(referee, "Mira", 1)
    assert (referee.now().round, health(referee, "Thug")) == (2, 0)
    assert not THERION.is_over(referee.now())
    assert health_by_round(referee, "Thug", 3) == [-1, -2, -3]
    assert log_of(referee)[-1] == "Thug loses 1 hit point (bleeding). Thug dies."
    assert THERION.is_over(referee.now())


def test_an_allys_turn_stops_the_bleeding_and_new_damage_starts_it_again():
    referee = live({"Mira": MIRA, "Ally": hurt({"fortitude": 6}, 13, bleeds_from=1)}, {"Thug": {}})
    say(referee, "Mira", action="treat")
    assert health_by_round(referee, "Ally", 2) == [0, 0]
    referee.do(Damage(damage=2), 2)
    assert health_by_round(referee, "Ally", 2) == [-2, -3]


def test_after_the_last_foe_falls_the_ally_is_the_one_filled_in_to_treat():
    referee = live({"Mira": MIRA, "Ally": hurt({}, 12, bleeds_from=1)}, {"Thug": hurt(THUG, 10)})
    attack(referee, "Mira", 1)
    say(referee, "Mira")
    assert "Mira stops Ally’s bleeding." in log_of(referee)


def test_a_fallen_foe_can_be_struck_but_never_by_default():
    referee = live({"Mira": MIRA}, {"Thug": hurt(THUG, 10)})
    attack(referee, "Mira", 1)
    assert referee.record.prompts[0].default["action"] != "finish"
    attack(referee, "Mira", 70, action="finish")
    assert named(referee.now(), "Thug").dead


@pytest.mark.parametrize(
    ("modifier", "doses", "each_round"), [(0, 1, 2), (-1, 1, 2), (1, 1, 1), (3, 1, 0), (1, 2, 2)]
)
def test_poison_of_2_for_five_rounds(modifier, doses, each_round):
    victim = {**FRAIL, "modifiers": {"fortitude": modifier}, "armour": "Full plate"}
    referee = live({"Mira": victim}, {"Thug": THUG})
    for _ in range(doses):
        referee.do(GivePoison(damage=2, rounds=5), 1)
    ticks = [1, 2, 3, 4, 5, 5]
    assert health_by_round(referee, "Mira", 6) == [30 - each_round * tick for tick in ticks]


def test_a_fight_does_not_end_while_someone_is_poisoned():
    referee = live({"Mira": FRAIL}, {"Thug": THUG})
    referee.do(GivePoison(rounds=2), 1)
    referee.correct(Corrected(2, {"presence": "fled"}))
    assert wait(referee, 2) == ["Mira", "Mira"]
    assert (THERION.is_over(referee.now()), health(referee, "Mira")) == (True, 26)


def test_paralysis_costs_his_turns_while_it_lasts():
    referee = live({"Mira": MIRA}, {"Thug": THUG})
    referee.do(GivePoison(damage=0, rounds=2, effect="paralysis"), 2)
    assert wait(referee, 4) == ["Mira", "Mira", "Mira", "Thug"]


@pytest.mark.parametrize("order", ["Asp Mira", "Mira Asp"])
def test_a_paralysing_bite_costs_two_turns_whoever_goes_first(order):
    poison = {"damage": 0, "rounds": 2, "effect": "paralysis"}
    sheets = {"Asp": {"weapon": {"name": "Bite", "poison": poison}}, "Mira": MIRA}
    referee = live(*({name: sheets[name]} for name in order.split()))
    if order == "Mira Asp":
        wait(referee)
    attack(referee, "Asp", 1)
    assert not named(referee.now(), "Mira").can_flee
    assert wait(referee, 4) == ["Asp", "Asp", "Mira", "Asp"]
    assert log_of(referee).count("Mira is paralysed, and loses the turn.") == 2


def test_the_gm_can_stop_paralysis_that_has_outlasted_its_dose():
    referee = live({"Mira": MIRA}, {"Thug": hurt(THUG, 0, paralysis=3)})
    referee.do(Treat(), 2)
    assert wait(referee, 2) == ["Mira", "Thug"]


@pytest.mark.parametrize("leaves", ["flee", "yield"])
def test_poison_and_bleeding_go_on_in_one_who_has_left(leaves):
    referee = live({"Mira": {**FRAIL, "hit_points": 4}}, {"Thug": THUG})
    referee.do(GivePoison(damage=2, rounds=2), 1)
    say(referee, "Mira", action=leaves)
    assert not THERION.is_over(referee.now())
    assert health_by_round(referee, "Mira", 5) == [2, 0, -1, -2, -3]
    assert THERION.is_over(referee.now())


@pytest.mark.parametrize(("action", "left"), [("treat", 0), ("cast", 3), ("remedy", 5)])
def test_friends_can_help_one_who_has_yielded(action, left):
    ally = {**hurt({}, 12, bleeds_from=1), "also": {"presence": "yielded"}}
    witch = {"carried": ["Knit flesh", "Healing draught"]}
    referee = live({"Witch": witch, "Ally": ally}, {"Thug": THUG})
    say(referee, "Witch", action=action, target=2)
    assert health_by_round(referee, "Ally", 2) == [left, left]


def test_a_hidden_foe_neither_attacks_nor_comes_out_to_treat():
    foes = {"Thug": THUG, "Ally": hurt({}, 13, bleeds_from=1), "Spy": {"also": {"hidden": True}}}
    fight = fight_of(THERION, {"Mira": {"hit_points": 99}}, foes)
    referee = referee_for(
        THERION, fight, Seating(players={1: Answerer(player=True)}, dice=Random(1))
    )
    while referee.now().round < 4:
        prompt = referee.record.prompts[0]
        referee.answer({prompt.id: {"action": "wait"} if prompt.who == 1 else {}}, run=True)
    assert named(referee.now(), "Spy").hidden


def test_changed_gear_replaces_what_she_drew_and_drank():
    sheet = {**MIRA, "carried": ["Knife", "Healing draught", "Healing draught"]}
    mira = named(duel(hurt(sheet, 0, weapon="Knife", used=["Healing draught"])), "Mira")
    mira.equip(mira.sheet_now().equipping("weapon", mira.sheet.weapon))
    mira.refresh()
    assert mira.weapon.name == "Shortsword"
    assert sorted(item.name for item in mira.sheet_now().carried) == ["Healing draught", "Knife"]


@pytest.mark.parametrize(("in_use", "left"), [(True, 9), (False, 7)])
def test_a_harmful_spell_needs_no_roll_and_no_strength(in_use, left):
    witch = {"strength": 9, "carried": ["Witchfire"]}
    referee = live({"Witch": witch}, {"Thug": {"armour": "Full plate"}}, mystic_armour=in_use)
    say(referee, "Witch", action="cast")
    assert health(referee, "Thug") == left


def test_a_healing_spell_wakes_an_ally_in_time_for_his_turn():
    side = {"Witch": {"carried": ["Knit flesh"]}, "Ally": hurt({}, 13, bleeds_from=1)}
    referee = live(side, {"Thug": THUG})
    say(referee, "Witch", action="cast", target=2)
    assert (health(referee, "Ally"), up_next(referee)) == (2, "Ally")


def test_a_healing_spell_is_not_offered_while_nobody_is_hurt():
    referee = live({"Witch": {"carried": ["Knit flesh"]}}, {"Thug": THUG})
    with pytest.raises(FieldError):
        say(referee, "Witch", action="cast")


def test_a_curse_lowers_armour_and_casting_it_again_only_renews_it():
    referee = live({"Witch": {"carried": ["Rust"]}, "Mira": MIRA}, {"Thug": {"armour": "Maille"}})
    say(referee, "Witch", action="cast")
    wait(referee, 2)
    say(referee, "Witch", action="cast")
    attack(referee, "Mira", 1)
    assert health(referee, "Thug") == 8


def test_a_remedy_is_used_up():
    referee = live({"Mira": hurt({"carried": ["Healing draught"]}, 8)}, {"Thug": THUG})
    say(referee, "Mira", action="remedy")
    wait(referee)
    assert health(referee, "Mira") == 9
    with pytest.raises(FieldError):
        say(referee, "Mira", action="remedy")


def test_only_missiles_reach_a_foe_out_of_melee():
    referee = live(
        {"Mira": {**MIRA, "carried": ["Bow"]}}, {"Thug": {"also": {"out_of_melee": True}}}
    )
    with pytest.raises(FieldError):
        say(referee, "Mira", action="attack", weapon="Shortsword")
    attack(referee, "Mira", 1, weapon="Bow")
    assert health(referee, "Thug") == 6


def test_she_chooses_again_if_the_gm_takes_her_target_away():
    referee = live({"Mira": MIRA}, {"Thug": THUG, "Last": THUG})
    say(referee, "Mira", action="attack", target=3)
    referee.correct(Corrected(3, {"presence": "removed"}))
    attack(referee, "Mira", 1)
    assert health(referee, "Thug") == 4


def test_every_label_shown_has_its_rule():
    referee = referee_for(THERION, sample_fight(THERION), Seating(dice=Random(2)))
    referee.do(GivePoison(damage=3), 1)
    while not THERION.is_over(referee.now()):
        referee.answer({prompt.id: {} for prompt in referee.record.prompts}, run=True)
    shown = [working for entry in referee.entries for working in entry.workings]
    shown += [t.working for f in referee.now().fighters.values() for t in totals(f).values()]
    labels = {part.label for working in shown for part in (working, *working.terms)}
    assert {"Poison", "Damage taken", "Roll to hit"} <= labels
    assert labels <= {term for section in THERION.reference for term in section.terms}
