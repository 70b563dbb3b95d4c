"""A thug hits on 20 alone, with no boost, and rolls a d4."""

from fractions import Fraction

import pytest

from combat.rules import TooLargeError, lay
from combat.rules.conditions.effects import count_turn
from combat.rules.conditions.laid import Effect
from combat.rules.systems.chimera.tactics import Choice
from combat.rules.systems.chimera.turn import TakeTurn
from tests.rules.chimera.cast import CHIMERA, wounded
from tests.rules.playing import fight_of
from tests.rules.scripted import ScriptedTable

HIT = Fraction(1, 20)
THUG = {"also": {"target": 1}}


def risk(hero, thugs, answer):
    foes = {f"Thug {n}": THUG for n in range(thugs)}
    fight = fight_of(CHIMERA, {"Hero": hero}, foes, house={"target_numbers": [8, 12, 20]})
    return TakeTurn(fight.fighters[1], CHIMERA).risk(fight, answer)


def test_each_blow_meets_the_dr_that_the_last_one_left():
    # At DR 2, a 3 or 4 wounds. That leaves DR 1, where a 3 or 4 is past the limit of 2.
    found = risk({"wound_limit": 2}, 2, Choice("attack", 2, "Unarmed"))
    assert found.attackers == (2, 3)
    assert found.hit == 1 - (1 - HIT) ** 2
    assert found.wound == 1 - (1 - HIT / 2) ** 2
    assert found.drop == (HIT / 2) ** 2


def test_treating_himself_may_win_back_his_dr_first():
    # He heals on 9 or more. Then a 3 or 4 wounds him, where otherwise a 2 would too.
    hero = wounded({"attributes": {"int": "primary"}}, 1)
    healed = Fraction(12, 20)
    found = risk(hero, 1, Choice("heal", 1, wound=1))
    assert found.wound == HIT * (healed / 2 + (1 - healed) * Fraction(3, 4))


def test_a_check_bears_his_whole_penalty_though_his_dr_has_stopped_at_1():
    # The thug's 3 is severity 1 and his 4 is severity 2, and either leaves DR 1. Then the fire's
    # 9 knocks him out unless he passes, and he fails on 8 faces or on 9.
    fire = {"kind": "power", "name": "Fire", "harm": 9, "lands": "resisted", "cost": "uses"}
    foes = {"Thug": THUG, "Mage": THUG | {"carried": [fire]}}
    hero = {"Hero": {"attributes": {"dex": "primary"}}}
    fight = fight_of(CHIMERA, hero, foes, house={"target_numbers": [8, 12, 20]})
    fight.queue = [1, 2, 3]
    found = TakeTurn(fight.fighters[1], CHIMERA).risk(fight, Choice())
    assert found.drop == HIT / 4 * Fraction(8 + 9, 20)


def test_regeneration_wins_back_no_dr_that_deeper_wounds_have_taken():
    # At DR 2 the first thug's 3 is severity 1, which heals, and his 4 is severity 2, which leaves
    # DR 1. Only then can the second thug's 3 or 4 be past the limit of 2.
    knitting = {"kind": "power", "name": "Knit", "when": "round", "does": "heal", "whom": "self"}
    hero = {"Hero": {"wound_limit": 2, "carried": [knitting]}}
    fight = fight_of(CHIMERA, hero, {"A": THUG, "B": THUG}, house={"target_numbers": [8, 12, 20]})
    fight.queue = [1, 2]
    assert TakeTurn(fight.fighters[1], CHIMERA).risk(fight, Choice()).drop == HIT / 4 * HIT / 2


def test_a_crowd_is_exact():
    assert risk({}, 199, Choice()).wound == 1 - (1 - HIT / 2) ** 199


def test_fleeing_ends_the_risk():
    assert risk({}, 1, Choice("flee")) is None


@pytest.mark.parametrize(("turns", "wound"), [(1, HIT / 2), (2, 0)])
def test_a_ward_counts_only_if_it_lasts_until_the_thug_strikes(turns, wound):
    # It ends as a round does, and the thug has had his turn in this one.
    ward = Effect("Ward", "Damage resistance", 50, ends=1 + turns, turns=turns)
    hero = {"also": {"effects": (ward,)}}
    fight = fight_of(CHIMERA, {"Hero": hero}, {"Thug": THUG}, house={"target_numbers": [8, 12, 20]})
    fight.queue = [1]
    question = TakeTurn(fight.fighters[1], CHIMERA)
    (blow,) = question.chances(fight, Choice())
    assert question.risk(fight, Choice()).wound == blow.wound == wound


def test_a_foe_who_has_had_his_stunned_turn_strikes_in_the_next():
    # The hero stunned him in round 1, and that lapses as the hero's turn in round 2 ends.
    fight = fight_of(CHIMERA, {"Hero": {}}, {"Thug": THUG}, house={"target_numbers": [8, 12, 20]})
    fight.queue = [1, 2]
    table = ScriptedTable(fight, {})
    lay(table, fight.fighters[2], "Stunned", by=1)
    question = TakeTurn(fight.fighters[1], CHIMERA)
    assert question.risk(fight, Choice()) is None
    count_turn(table, fight.fighters[2])
    fight.round = 2
    question = TakeTurn(fight.fighters[1], CHIMERA)
    (blow,) = question.chances(fight, Choice())
    assert question.risk(fight, Choice()).hit == blow.hit == HIT


@pytest.mark.parametrize(("queue", "shakes_it_off"), [([1], Fraction(1, 20)), ([1, 2], 0)])
def test_a_terrified_foe_strikes_if_his_check_comes_first_and_he_passes(queue, shakes_it_off):
    thug = THUG | {"conditions": ["Terrified"]}
    fight = fight_of(CHIMERA, {"Hero": {}}, {"Thug": thug}, house={"target_numbers": [8, 12, 20]})
    fight.queue = queue
    assert TakeTurn(fight.fighters[1], CHIMERA).risk(fight, Choice()).hit == shakes_it_off * HIT


def test_dice_past_counting_are_refused_though_they_can_be_seen_to_hurt():
    giant = {"weapon": "Great sword", "also": {"effects": (Effect("Fury", "Attack", 999),)}}
    fight = fight_of(CHIMERA, {"Giant": giant}, {"Thug": THUG}, house={"boost_margin": 1})
    assert CHIMERA.can_hurt(*fight.fighters.values())
    with pytest.raises(TooLargeError):
        TakeTurn(fight.fighters[1], CHIMERA).chances(fight, Choice("attack", 2, "Great sword"))
