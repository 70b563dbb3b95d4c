"""Our rulings on surprise, footing, disarming, the other hand, fleeing and critical wounds."""

from fractions import Fraction
from random import Random

import pytest

from combat.rules.core.errors import FieldError
from combat.rules.forecast.table import ForecastTable
from combat.rules.live.corrections import Corrected
from combat.rules.live.referee import perform
from combat.rules.live.seats import Answerer, Seating
from combat.rules.systems.jorune.deeds import GiveWound, SettleFate
from tests.rules.jorune.duels import (
    BODY,
    FAR_ARM,
    JORUNE,
    NEAR_ARM,
    NEAR_LEG,
    WAIT,
    armed,
    at,
    duel,
    gear,
    odds,
    play,
    range_of,
    refuses,
    wounded,
    wounds_of,
)
from tests.rules.playing import fight_of, log_of, named, referee_for, say

SWORD, KNIFE, SPEAR = armed("Sword"), armed("Knife"), armed("Long spear")
LEGLESS = ("left_leg major", "right_leg major")
FLEE = {"action": "flee"}
WAVE = {"C": SWORD | {"also": {"presence": "waiting"}}}


def test_a_knife_from_hiding_starts_inside_the_spear():
    fight = duel(KNIFE | {"also": {"hidden": True}}, SPEAR)
    # ATT 2 + 11 against DEF 9 + 10 − 10.
    assert play(fight, {"A": [2, BODY, 4], "B": [9]}, B=WAIT) == [
        "A comes out of hiding.",
        "A is upon B unawares, at range 0.",
        "B waits.",
        "A stabs B’s body: minor wound.",
    ]
    assert range_of(fight) == 0


@pytest.mark.parametrize("names", ["AB", "BA"])
def test_a_surprised_spearman_meets_the_sword_at_its_reach(names):
    sheets = {"A": SWORD, "B": SPEAR | {"state": {"surprised": 1}}}
    fight = fight_of(JORUNE, *({name: sheets[name]} for name in names))
    # Too close and surprised, he has ATT 8 + 12 − 3 − 1 and DEF 8 + 10 − 5 − 1.
    play(fight, {"A": [4, BODY, 2], "B": [8]})
    assert (range_of(fight), wounds_of(fight, "B")) == (1, ["body minor"])
    assert wounds_of(fight, "A") == []


@pytest.mark.parametrize("state", [{"surprised": 1}, {"ranges": [{"foe": 2, "range": 2}]}])
def test_surprise_gains_no_ground_if_it_is_shared_or_they_have_met(state):
    fight = duel(KNIFE | {"state": state}, SPEAR | {"state": {"surprised": 1}})
    assert refuses(fight, weapon="Knife", move="strike")


@pytest.mark.parametrize("state", [{"cornered": True}, wounded(*LEGLESS)])
@pytest.mark.parametrize(("foe", "move"), [(KNIFE, "withdraw"), (SPEAR, "step_back")])
def test_who_cannot_back_up_cannot_withdraw(state, foe, move):
    assert refuses(duel(at(0, SWORD | {"state": state}), foe), weapon="Sword", move=move)


def test_the_cornered_may_close_and_one_leg_is_enough_to_move():
    fight = duel(armed("Sword", 20, state={"cornered": True}), SPEAR)
    assert play(fight, {"A": [5], "B": [5]}, B=WAIT)[-1] == "A closes with B to range 1."
    fight = duel(at(0, armed("Sword", 20, state=wounded("left_leg major"))), KNIFE)
    play(fight, {"A": [5], "B": [5]}, A={"weapon": "Sword", "move": "withdraw"}, B=WAIT)
    assert range_of(fight) == 1


def test_without_legs_he_cannot_close_but_strikes_what_is_in_reach():
    lame = armed("Sword", 30, state=wounded(*LEGLESS))
    assert refuses(duel(lame, SPEAR))
    assert refuses(duel(lame, SWORD), weapon="Sword", move="close_0")
    log = play(duel(lame, SWORD), {"A": [5, BODY, 2], "B": [5]}, B=WAIT)
    assert log[-1] == "A cuts B’s body: minor wound."


def test_without_legs_he_does_not_close_on_a_spear_that_is_drawn():
    fight = duel(armed("Sword", 30, state=wounded(*LEGLESS)), KNIFE | {"carried": ["Long spear"]})
    play(fight, {"A": [9], "B": [2]}, B={"weapon": "Long spear", "move": "strike"})
    assert (range_of(fight), wounds_of(fight, "B")) == (2, [])


@pytest.mark.parametrize(("change", "holds"), [("Fist", "Fist"), ("Knife", "Knife")])
def test_a_disarm_takes_what_was_held_as_the_round_began(change, holds):
    fight = duel(at(0, armed("Disarm", 20)), SWORD | {"carried": ["Knife"]})
    log = play(fight, {"A": [5], "B": [5]}, B={"weapon": change})
    assert log[-1] == "A wrests the Sword from B."
    assert named(fight, "B").appearance().holds == holds
    assert (gear(fight, "A"), sorted({*gear(fight, "B")} - {"Fist"})) == (["Sword"], ["Knife"])


def maimed(weapon="Sword", *more, **state):
    return armed(weapon, shield="Medium", state=wounded("right_arm major", *more, **state))


def test_a_weapon_goes_to_the_other_hand_at_minus_3_in_place_of_the_shield():
    fight = duel(maimed(), SWORD)
    me = named(fight, "A")
    # Until he chooses it, he is as he was: skill 5, the shield, and the wound.
    assert (me.appearance().holds, me.figures().totals[:2]) == ("Fist, Medium", [-1, 3])
    play(fight, {"A": [2], "B": [9]}, A={"weapon": "Sword"}, B=WAIT)
    assert (me.appearance().holds, me.figures().totals) == ("Sword", [12 - 5 - 3, 12 - 5 - 3, 2])


def test_the_other_hand_needs_a_sound_arm_a_small_weapon_and_its_house_rule():
    assert refuses(duel(maimed("Staff"), SWORD), weapon="Staff")
    assert refuses(duel(maimed("Sword", "left_arm major"), SWORD), weapon="Sword")
    assert refuses(duel(maimed(), SWORD, other_hand=False), weapon="Sword")


@pytest.mark.parametrize(
    ("face", "arm", "holds"), [(NEAR_ARM, "left", "Fist, Medium"), (FAR_ARM, "right", "Sword")]
)
def test_the_other_hand_is_then_the_weapon_side(face, arm, holds):
    fight = duel(SWORD, maimed(dropped=["Sword"]))
    play(fight, {"A": [2], "B": [2]}, A=WAIT, B={"action": "recover", "weapon": "Kick"})
    play(fight, {"A": [5, face, 2], "B": [5]}, B=WAIT)
    assert wounds_of(fight, "B")[-1] == f"{arm}_arm minor"
    assert named(fight, "B").appearance().holds == holds


def test_odds_for_the_other_hand():
    # ATT 20 − 5 − 3 + 2 against DEF 12 + 2: 45 pairs in 100, and two 10s against a 10.
    lefty = armed("Sword", 20, state=wounded("right_arm major"))
    assert 1 - odds(lefty, armed("Sword", 12))["miss"] == Fraction(451, 1000)


@pytest.mark.parametrize(
    ("dice", "lines"),
    [
        ([5], ["B misses A.", "A flees."]),
        ([6, BODY, 2], ["B cuts A’s body: minor wound.", "A flees."]),
        ([6, BODY, 9], ["B cuts A’s body: critical wound. A can fight no more."]),
    ],
)
def test_the_rounds_blows_meet_one_who_flees(dice, lines):
    fight = fight_of(JORUNE, {"A": SWORD, "C": SWORD}, {"B": SWORD})
    log = play(fight, {"A": [5], "B": dice}, A=FLEE, B={"target": 1}, C=WAIT)
    assert log == ["A turns to run.", "C waits.", *lines]


def test_one_who_loses_his_last_leg_does_not_get_away():
    fight = duel(SWORD | {"state": wounded("left_leg major")}, SWORD)
    play(fight, {"A": [5], "B": [5, NEAR_LEG, 6]}, A=FLEE)
    assert named(fight, "A").presence == "present"


def test_who_cannot_flee():
    (beast,) = [foe.sheet for foe in JORUNE.samples.bestiary if foe.name == "Ridgeback"]
    assert refuses(duel(SWORD | {"state": {"cornered": True}}, SWORD), **FLEE)
    assert refuses(duel(SWORD | {"state": wounded(*LEGLESS)}, SWORD), **FLEE)
    hamstrung = wounded("hind_legs major", "forelegs major")
    assert refuses(duel(beast | {"state": hamstrung}, SWORD), **FLEE)
    limping = duel(beast | {"state": wounded("hind_legs major")}, SWORD)
    assert play(limping, {}, A=FLEE, B=WAIT)[-1] == "A flees."


def felled(*allies):
    """B, a player's character, takes a critical wound in the first round."""
    fight = fight_of(JORUNE, {"A": SWORD}, dict.fromkeys(("B", *allies), SWORD))
    referee = referee_for(JORUNE, fight, Seating(players={2: Answerer(player=True)}))
    referee.do(GiveWound(location="body", severity="critical"), 2)
    return referee


@pytest.mark.parametrize(
    ("fate", "line", "wound"),
    [
        ("saved", "B’s life is saved.", "critical"),
        ("dies", "B dies of the critical wound.", "death"),
    ],
)
def test_before_the_fight_ends_the_gm_says_who_is_saved(fate, line, wound):
    referee = felled()
    (prompt,) = referee.record.prompts
    assert (prompt.who, prompt.for_gm, prompt.default) == (2, True, {"fate": "saved"})
    assert not JORUNE.is_over(referee.now())
    say(referee, "B", fate=fate)
    assert (log_of(referee)[-1], wounds_of(referee.now(), "B")) == (line, [f"body {wound}"])
    assert JORUNE.is_over(referee.now())
    assert (referee.now().round, referee.record.prompts) == (1, [])


def test_the_gm_is_not_asked_while_the_fight_goes_on_but_may_say():
    referee = felled("C")
    assert {prompt.title for prompt in referee.record.prompts} == {"Declare your round"}
    referee.do(SettleFate(), 2)
    referee.correct(Corrected(3, {"presence": "yielded"}))
    assert JORUNE.is_over(referee.now())
    with pytest.raises(FieldError):
        referee.do(SettleFate(), 1)


@pytest.mark.parametrize("wave", [{}, WAVE])
def test_the_last_blow_asks_in_its_own_round_whether_or_not_more_are_to_come(wave):
    referee = referee_for(JORUNE, fight_of(JORUNE, {"A": SWORD}, {"B": SWORD, **wave}))
    referee.answer({prompt.id: {} for prompt in referee.record.prompts})
    for name, face in (("A", 9), ("B", 2), ("A", BODY), ("A", 9)):
        say(referee, name, faces=[face])
    assert [prompt.title for prompt in referee.record.prompts] == ["Life in danger"]
    say(referee, "B")
    assert (referee.now().round, referee.record.prompts) == (1, [])


def test_being_saved_lasts_until_the_next_critical_wound():
    fight = duel({"state": wounded("body critical")}, {})
    perform(JORUNE, fight, SettleFate(), 1)
    assert named(fight, "A").lasting()[1].saved
    perform(JORUNE, fight, GiveWound(location="head", severity="critical"), 1)
    assert JORUNE.lingering(fight) == [named(fight, "A")]


def test_a_forecast_takes_him_as_saved():
    fight = duel({"state": wounded("body critical")}, {})
    JORUNE.exchange(ForecastTable(fight, Random(1)))
    assert JORUNE.is_over(fight)
    assert not named(fight, "A").dead


def test_a_ten_that_is_rolled_again_is_explained_before_the_new_roll():
    referee = referee_for(JORUNE, duel(SWORD, SWORD | {"armour": {"body": "Steel plate"}}))
    referee.answer({prompt.id: {} for prompt in referee.record.prompts})
    for name, face in (("A", 9), ("B", 2), ("A", BODY), ("A", 10)):
        say(referee, name, faces=[face])
    assert [prompt.title for prompt in referee.record.prompts] == ["Chink roll"]
    assert log_of(referee)[-1] == (
        "A rolls a natural 10 for damage, and gives it up for a new roll that ignores armour, "
        "by standing order."
    )


def test_no_default_order_gives_up_a_ten_that_fells():
    giant = armed("Big axe", race="bronth", strength=16)
    referee = referee_for(JORUNE, duel(giant, SWORD | {"armour": {"body": "Steel plate"}}))
    referee.answer({prompt.id: {} for prompt in referee.record.prompts})
    for name, face in (("A", 9), ("B", 2), ("A", BODY), ("A", 10)):
        say(referee, name, faces=[face])
    assert wounds_of(referee.now(), "B") == ["body critical"]  # 10 + 4 + 2 + 1 − 6


@pytest.mark.parametrize(
    ("words", "origin"),
    [
        ("change weapon as you declare", "house"),
        ("Whoever yields", "house"),
        ("starts at the longer reach", "house"),
        ("as the round began", "house"),
        ("STR gives +1 at 16–20, and −1 at 1–5", "source"),
        ("STR and AGL each add to both ATT and DEF", "source"),
    ],
)
def test_the_reference_says_whose_rule_it_is(words, origin):
    found = [part.origin for part in JORUNE.reference if words in " ".join(part.paragraphs)]
    assert found == [origin]
