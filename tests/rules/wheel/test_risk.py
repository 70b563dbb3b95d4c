"""Risk counts every foe who is on her, and costs little however many blows there are."""

from fractions import Fraction

import pytest
from icepool import Die

from combat.rules import TooLargeError
from combat.rules.systems.wheel.declaring import Declare
from combat.rules.systems.wheel.plans import Declaration
from tests.rules.playing import fight_of, referee_for, say
from tests.rules.wheel.cast import JAIN, TROLLOC, WHEEL, duel, keep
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


def open_rows(referee):
    """Each open prompt's chances and risk as it is filled in, by fighter."""
    fight, questions = referee.open_questions()
    rows = {p.who: (questions[p.key], p.check({})) for p in referee.record.prompts}
    return {
        who: (q.chances(fight, q.read(values)), q.risk(fight, q.read(values)))
        for who, (q, values) in rows.items()
    }


def test_her_blow_is_lost_if_a_foe_who_acts_first_drops_her():
    frail = JAIN | {"health": 5}
    referee = referee_for(WHEEL, duel(frail, JAIN | {"state": {"first_penalty": 0}}))
    say(referee, "Jain")
    say(referee, "Narg", first=True)
    (hers, _), _ = open_rows(referee)[1]
    blow = damage(JAIN, [20], JAIN, 20)
    assert hers.hit == blow.probability("<", 5) * blow.probability(">", 0)
    assert round(float(hers.hit), 2) == 0.24
    assert hers.others == (2,)


def test_the_first_declarations_on_one_screen_suppose_the_same_round():
    rows = open_rows(referee_for(WHEEL, keep()))
    (at_narg, from_narg, from_grub), _ = rows[1]
    (by_narg, on_narg), _ = rows[2]
    (by_grub,), grubs_risk = rows[3]
    assert [c.hit for c in (by_narg, on_narg, by_grub)] == [
        c.hit for c in (from_narg, at_narg, from_grub)
    ]
    assert by_grub.hit == damage(TROLLOC, [15], JAIN, 10).probability(">", 0)
    assert grubs_risk is None


def test_two_sweeps_that_come_first_are_too_many_to_work_out():
    fight = keep(JAIN | {"state": {"first_penalty": 0}}, sweeping_attacks=True)
    with pytest.raises(TooLargeError):
        odds_of(fight, Declaration("attack", 2, "Sabre", blows=2, first=True))
