"""Risk counts every foe who is on her, and costs little however many blows there are."""

from fractions import Fraction

import pytest
from icepool import Die

from combat.rules.prompts.questions import TooLargeError
from combat.rules.systems.wheel.declaring import Declare
from combat.rules.systems.wheel.parts import Declaration
from tests.rules.playing import fight_of
from tests.rules.wheel.cast import JAIN, TROLLOC, WHEEL, duel
from tests.rules.wheel.icepool_model import outcomes

ON_JAIN = {"also": {"target": 1}}
CHIEF = {"weapon": "Axe", "skills": {"Axes": 30}}


def damage(attacker, attacks, defender, defence):
    question = {
        "attacker": {"sheet": attacker, "choices": {"attacks": attacks}},
        "defender": {"sheet": defender, "choices": {"defence": defence}},
    }
    ways = 6 ** (5 * (len(attacks) + 1))
    return Die({int(dealt): int(chance * ways) for dealt, chance in outcomes(question).items()})


def odds_of(fight, declared):
    question = Declare(fight.fighters[1], archers=False)
    return question.chances(fight, declared), question.risk(fight, declared)


@pytest.mark.parametrize("health", [1, 60, 150, 400])
def test_the_blows_of_all_who_are_on_her_add_up(health):
    jain = JAIN | {"armour": "Mail", "health": health}
    foes = {
        "Narg": TROLLOC | ON_JAIN,
        "Chief": CHIEF | ON_JAIN,
        "Grub": TROLLOC | {"also": {"target": 2}},
    }
    fight = fight_of(WHEEL, {"Jain": jain, "Dan": JAIN | {"also": {"target": 5}}}, foes)
    _, risk = odds_of(fight, Declaration("attack", 3, "Sabre"))
    # She splits evenly, as does the foe whom she attacks. The chief has nobody to defend against.
    taken = damage(TROLLOC, [7], jain, 10) + damage(CHIEF, [30], jain, 10)
    bare = damage(TROLLOC, [7], JAIN, 10) + damage(CHIEF, [30], JAIN, 10)
    assert risk.attackers == (3, 4)
    assert risk.hit == bare.probability(">", 0)
    assert risk.wound == taken.probability(">", 0)
    assert risk.drop == taken.probability(">=", health)


def test_a_foe_who_is_on_an_ally_is_no_risk():
    fight = fight_of(
        WHEEL, {"Jain": JAIN, "Dan": JAIN}, {"Narg": TROLLOC | {"also": {"target": 2}}}
    )
    assert odds_of(fight, Declaration("attack", 3, "Sabre"))[1] is None


def test_a_foe_dropped_by_acting_first_strikes_no_blow():
    fight = duel(JAIN | {"state": {"first_penalty": 0}}, TROLLOC | {"health": 60})
    _, risk = odds_of(fight, Declaration("attack", 2, "Sabre", first=True))
    stands = damage(JAIN, [20], TROLLOC, 8).probability("<", 60)
    assert risk.wound == stands * damage(TROLLOC, [7], JAIN, 20).probability(">", 0)


@pytest.mark.parametrize("health", [30, 200, 330])
def test_several_blows_at_armour_drop_him_as_often_as_in_icepool(health):
    jain, foe = JAIN | {"skills": {"Blades": 80}}, TROLLOC | {"armour": "Leather", "health": health}
    (blows, _), _ = odds_of(duel(jain, foe), Declaration("attack", 2, "Sabre", blows=4))
    assert blows.drop == damage(jain, [10] * 4, foe, 8).probability(">=", health) > 0


def horde(health):
    foes = {f"Trolloc {number}": TROLLOC | ON_JAIN for number in range(100)}
    return fight_of(WHEEL, {"Jain": {"health": health, "armour": "Leather"}}, foes)


def test_a_hundred_foes_are_all_counted():
    _, risk = odds_of(horde(1), Declaration("defend"))
    unhurt = damage(TROLLOC, [15], {"armour": "Leather"}, 0).probability(0)
    assert risk.drop == 1 - Fraction(unhurt) ** 100


def test_a_sum_that_would_hold_up_other_tables_is_refused():
    with pytest.raises(TooLargeError):
        odds_of(horde(6000), Declaration("defend"))
