"""A blank sheet dodges 10%, so a blank foe with a base of 55 hits her 55% of the time."""

from fractions import Fraction

import pytest

from combat.rules import EffectBegins, Risk
from combat.rules.systems.therion.tactics import Choice
from combat.rules.systems.therion.turn import TakeTurn
from tests.rules.playing import fight_of
from tests.rules.therion.cast import THERION, hurt

HIT = Fraction(55, 100)
WAIT = Choice()


def foe(damage, target=1, **weapon):
    blade = {"name": "Blade", "damage": damage, "adds_strength": False, **weapon}
    return {"base_chance": 55, "weapon": blade, "also": {"target": target}}


def risk(foes, answer=WAIT, **mira):
    """She has 6 hit points left."""
    party = {"Mira": hurt(mira, 6), "Ally": {}}
    fight = fight_of(THERION, party, {f"Foe {n}": each for n, each in enumerate(foes)})
    fight.queue = list(fight.fighters)
    found = TakeTurn(fight.fighters[1], THERION).risk(fight, answer)
    assert fight.fighters[1].hit_points == 6
    return found


def test_the_chief_counts_though_she_attacks_the_footpad():
    found = risk([foe(2), foe(9)], Choice("attack", 3, "Bare hands"), armour="Buff jacket")
    assert found == Risk((3, 4), 1 - (1 - HIT) ** 2, HIT, HIT)


def test_two_who_each_do_half_can_fell_her_together():
    assert risk([foe(3), foe(3)]).drop == HIT * HIT


def test_a_foe_on_her_ally_is_no_risk_to_her():
    assert risk([foe(6, target=2)], Choice("attack", 3, "Bare hands")) is None


def test_a_caster_counts():
    # Witchfire does 5, less Mystic Armour 2, and needs no roll.
    witch = {"carried": ["Witchfire"], "also": {"target": 1, "out_of_melee": True}}
    assert risk([witch, foe(3)]) == Risk((3, 4), 1, 1, HIT)


@pytest.mark.parametrize(
    "answer",
    [Choice("remedy", 1, remedy="Healing draught"), Choice("cast", 1, spell="Barkskin")],
)
def test_what_she_does_first_counts(answer):
    found = risk([foe(6)], answer, carried=["Healing draught", "Barkskin"])
    assert (found.wound, found.drop) == (HIT, 0)


def test_yielding_ends_the_risk():
    assert risk([foe(6)], Choice("yield")) is None


def test_poison_at_the_rounds_end_counts():
    # 4 from the blow, then 4 less her Fortitude modifier of 2.
    assert risk([foe(4, poison={"damage": 4})]).drop == HIT


def test_once_paralysed_she_does_not_dodge_the_next():
    asp = foe(1, poison={"damage": 0, "effect": "paralysis"})
    assert risk([asp, foe(5)]).drop == HIT * Fraction(65, 100)


def test_a_crowd_is_exact():
    found = risk([foe(3)] * 198)
    assert 1 - found.drop == (1 - HIT) ** 198 + 198 * HIT * (1 - HIT) ** 197


def test_the_risk_does_not_tell_that_her_spell_would_fell_a_foe():
    spell = Choice("cast", 3, spell="Witchfire")
    assert risk([{**foe(6), "hit_points": 1}], spell, carried=["Witchfire"]).drop == HIT


@pytest.mark.parametrize(("cast_in_round", "drop"), [(2, 0), (1, HIT)])
def test_an_effect_counts_only_if_it_lasts_until_the_foe_strikes(cast_in_round, drop):
    fight = fight_of(THERION, {"Mira": hurt({}, 6)}, {"Foe": foe(6)})
    # It covers one turn of hers, and so lapses as her turn in the next round ends.
    fight.round = cast_in_round
    EffectBegins(1, fight.effect("Ward", "Armour", 10, 1, after=1), 1).apply(fight)
    fight.round, fight.queue = 2, [1, 2]
    question = TakeTurn(fight.fighters[1], THERION)
    assert question.risk(fight, WAIT).drop == drop
    assert [blow.drop for blow in question.chances(fight, WAIT)] == [drop]


def test_a_foe_goes_back_to_the_ally_whom_she_brings_round():
    party = {"Mira": {"carried": ["Knit flesh"]}, "Ally": hurt({}, 12)}
    fight = fight_of(THERION, party, {"Foe": foe(6, target=2)})
    question = TakeTurn(fight.fighters[1], THERION)
    assert question.risk(fight, WAIT).hit == HIT
    assert question.risk(fight, Choice("cast", 2, spell="Knit flesh")) is None
