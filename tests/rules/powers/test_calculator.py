"""The calculator counts what a blow sets off."""

from fractions import Fraction

import pytest

from combat.rules.registry import SYSTEMS
from tests.rules.powers.cast import BREATH, SLOW_TO_DIE, TAIL, VENOM, having, power
from tests.rules.therion.cast import MIRA


def duel(key, attacker, defender, **choices):
    system = SYSTEMS[key]
    one = system.odds.attacker.model_validate({"sheet": attacker, "choices": choices})
    other = system.odds.defender.model_validate({"sheet": defender})
    return system.odds.duel(system.house_rules(), one, other)


@pytest.mark.parametrize(
    ("attacker", "defender", "hit", "drop"),
    [
        # 70 less a Dodge of 10 hits for 8, which leaves 2 of 10.
        (having(VENOM), {}, Fraction(3, 5), Fraction(3, 5)),
        (having(TAIL), {}, 1 - Fraction(2, 5) ** 2, Fraction(3, 5) ** 2),
        (having(VENOM), {"carried": [SLOW_TO_DIE]}, Fraction(3, 5), 0),
    ],
)
def test_powers_on_a_hit_further_attacks_and_powers_on_falling(attacker, defender, hit, drop):
    odds = duel("therion", attacker, defender | {"hit_points": 10}).with_powers()
    assert (odds.hit, odds.wound, odds.drop) == (hit, hit, drop)


def test_a_power_that_no_blow_sets_off_adds_nothing():
    assert duel("therion", having(BREATH), MIRA).with_powers() is None


@pytest.mark.parametrize(
    ("key", "sheet", "harm"),
    [
        ("wheel", {"skills": {"Blades": 30}, "weapon": "Long Sword"}, 200),
        ("jorune", {"weapon": "Sword"}, 4),
    ],
)
def test_where_all_act_at_once_a_deadly_venom_drops_whom_the_blow_wounds(key, sheet, harm):
    meets = [*SYSTEMS[key].measures.meets][-1]
    venom = power("Venom", when="hit", harm=harm, meets=meets)
    plain, venomous = duel(key, sheet, {}), duel(key, sheet | {"carried": [venom]}, {})
    alone = plain.attack.chances(plain.fight, answers=plain.answers)
    odds = venomous.with_powers()
    assert alone.drop < odds.drop <= odds.wound == alone.wound


def test_the_choices_made_within_an_attack_still_hold():
    idle = power("Idle", when="hit", does="lay", condition="Marked")
    plain = duel("stance", {}, {}, lunge=True, target="left_leg")
    marked = duel("stance", {"carried": [idle]}, {}, lunge=True, target="left_leg")
    alone = plain.attack.chances(plain.fight, answers=plain.answers)
    assert marked.with_powers()[1:] == (alone.hit, alone.wound, alone.drop)
