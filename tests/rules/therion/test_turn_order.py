from random import Random

import pytest

from combat.rules.core.common_events import EffectBegins, EffectEnds
from combat.rules.core.errors import FieldError
from combat.rules.live.corrections import Corrected, Enters
from combat.rules.live.record import Combatant
from combat.rules.live.seats import Answerer, Seating
from combat.rules.systems.therion.deeds import GivePoison
from tests.rules.playing import fight_of, named, referee_for, say
from tests.rules.therion.cast import FRAIL, MIRA, THERION, THUG, attack, health, live, up_next, wait


def reinforce(referee, **particulars):
    sheet = referee.record.now.combatants[2].sheet
    referee.correct(Enters(9, Combatant(id=9, name="Late", side=1, sheet=sheet, **particulars)))


def under(referee, name):
    return [effect.name for effect in named(referee.now(), name).effects]


@pytest.mark.parametrize(
    ("seer", "roll", "first"),
    [
        ({"psyche": 5}, 44, "Mira"),
        ({"psyche": 5}, 45, "Seer"),
        ({"psyche": 2}, 55, "Mira"),
        ({"psyche": 2, "companion": "Felid"}, 55, "Seer"),
    ],
)
def test_initiative_is_rolled_once_and_higher_psyche_takes_a_tie(seer, roll, first):
    referee = referee_for(THERION, fight_of(THERION, {"Mira": MIRA}, {"Seer": seer}))
    say(referee, "Mira", faces=[50])
    say(referee, "Seer", faces=[roll])
    assert wait(referee, 4)[::2] == [first, first]


def test_the_last_fighter_is_removed_on_his_own_turn():
    referee = live({"Mira": FRAIL}, {"Thug": THUG, "Last": THUG})
    referee.do(GivePoison(), 1)
    wait(referee, 2)
    assert up_next(referee) == "Last"
    referee.correct(Corrected(3, {"presence": "removed"}))
    assert (referee.now().round, up_next(referee), health(referee, "Mira")) == (2, "Mira", 28)
    assert wait(referee, 3) == ["Mira", "Thug", "Mira"]
    assert health(referee, "Mira") == 26


def test_the_last_fighter_is_removed_with_his_dice_in_his_hand():
    referee = live({"Mira": FRAIL}, {"Thug": THUG, "Last": THUG})
    referee.do(GivePoison(), 1)
    wait(referee, 2)
    say(referee, "Last", action="attack")
    referee.correct(Corrected(3, {"presence": "removed"}))
    assert (referee.now().round, up_next(referee), health(referee, "Mira")) == (2, "Mira", 28)


def test_reinforcements_mid_round_roll_initiative_and_act_from_the_next():
    referee = live({"Mira": MIRA}, {"Thug": THUG, "Last": THUG})
    wait(referee)
    reinforce(referee)
    assert wait(referee, 2) == ["Thug", "Last"]
    say(referee, "Late", faces=[60])
    assert wait(referee, 5) == ["Mira", "Thug", "Late", "Last", "Mira"]


def test_reinforcements_come_in_their_round():
    referee = live({"Mira": MIRA}, {"Thug": THUG})
    reinforce(referee, presence="waiting", joins=3)
    assert wait(referee, 4) == ["Mira", "Thug"] * 2
    say(referee, "Late", faces=[100])
    assert wait(referee, 3) == ["Late", "Mira", "Thug"]


def witch(does, rounds):
    spell = {"kind": "spell", "name": "Time", "does": does, "figure": "Initiative", "amount": 50}
    return {"carried": [spell | {"rounds": rounds}]}


@pytest.mark.parametrize(
    ("rounds", "second"), [(1, ["Witch", "Mira", "Bran"]), (2, ["Bran", "Witch", "Mira"])]
)
def test_haste_moves_as_many_turns_as_it_has_rounds_starting_with_this_one(rounds, second):
    referee = live({"Witch": witch("bless", rounds), "Mira": MIRA, "Bran": MIRA}, {"Thug": THUG})
    say(referee, "Witch", action="cast", target=3)
    assert wait(referee, 3) == ["Bran", "Mira", "Thug"]
    assert wait(referee, 4) == [*second, "Thug"]
    assert wait(referee, 4) == ["Witch", "Mira", "Bran", "Thug"]


def test_slowing_one_who_has_acted_gives_him_no_second_turn():
    referee = live({"Thug": THUG}, {"Witch": witch("curse", 1), "Mira": MIRA})
    wait(referee)
    say(referee, "Witch", action="cast", target=1)
    assert wait(referee, 7) == ["Mira", "Witch", "Mira", "Thug", "Thug", "Witch", "Mira"]


def test_the_gms_change_to_initiative_holds_at_once_but_interrupts_no_turn():
    referee = live({"Mira": MIRA, "Bran": MIRA}, {"Thug": THUG})
    haste = referee.now().effect("Haste", "Initiative", 90, None, 0)
    referee.correct(EffectBegins(3, haste, None))
    assert referee.now().queue == [1, 3, 2]
    referee.correct(EffectEnds(3, haste))
    assert wait(referee, 3) == ["Mira", "Bran", "Thug"]


def test_a_spell_lasts_whole_rounds_from_its_casters_turn():
    referee = live({"Mira": MIRA, "Witch": {"carried": ["Barkskin"]}}, {"Thug": THUG})
    wait(referee)
    say(referee, "Witch", action="cast", target=1)
    wait(referee, 8)
    assert (referee.now().round, up_next(referee)) == (4, "Witch")
    assert under(referee, "Mira") == ["Barkskin"]
    wait(referee)
    assert under(referee, "Mira") == []


def test_a_spell_outlasts_its_caster_by_just_its_three_turns():
    referee = live({"Witch": {"carried": ["Barkskin"]}, "Mira": MIRA}, {"Thug": THUG})
    say(referee, "Witch", action="cast", target=2)
    referee.correct(Corrected(1, {"presence": "removed"}))
    wait(referee, 5)
    assert (referee.now().round, under(referee, "Mira")) == (3, ["Barkskin"])
    wait(referee)
    assert under(referee, "Mira") == []


@pytest.mark.parametrize("turns_gone", range(4))
def test_the_gms_effect_of_two_rounds_covers_two_turns_each(turns_gone):
    referee = live({"Mira": MIRA}, {"Thug": THUG, "Last": THUG})
    wait(referee, turns_gone)
    fight = referee.now()
    referee.correct(EffectBegins(1, fight.effect("Luck", "Dodge", 5, 2, fight.acted), 2))
    wait(referee, 5)
    assert under(referee, "Mira") == ["Luck"]
    wait(referee)
    assert under(referee, "Mira") == []


@pytest.mark.parametrize(("faces", "read", "left"), [((0, 2), 2, 4), ((0, 0), 100, 12)])
def test_real_percentile_dice(faces, read, left):
    referee = live({"Mira": MIRA}, {"Thug": THUG})
    attack(referee, "Mira", *faces)
    (roll,) = [w for w in referee.entries[-1].workings if w.label == "Roll to hit"]
    assert (roll.value, health(referee, "Thug")) == (read, left)


@pytest.mark.parametrize("faces", [(101,), (0,), (15, 2), (100, 1)])
def test_what_percentile_dice_cannot_show_is_refused(faces):
    referee = live({"Mira": MIRA}, {"Thug": THUG})
    with pytest.raises(FieldError, match="1 to 100"):
        attack(referee, "Mira", *faces)
    say(referee, "Mira", faces=[50, 5])
    assert health(referee, "Thug") == 4


def test_a_turn_that_a_hidden_foe_holds_counts_against_his_paralysis():
    fight = fight_of(THERION, {"Mira": MIRA}, {"Thug": THUG, "Lurker": {"also": {"hidden": True}}})
    players = {1: Answerer(player=True), 2: Answerer(player=True)}
    referee = referee_for(THERION, fight, Seating(Answerer(), players, Random(1)))
    referee.do(GivePoison(damage=0, rounds=2, effect="paralysis"), 3)
    wait(referee, 2)
    assert named(referee.now(), "Lurker").paralysis == 1
    wait(referee, 2)
    assert not named(referee.now(), "Lurker").paralysed
