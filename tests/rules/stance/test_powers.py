"""Powers and checks, with odds worked by hand."""

from fractions import Fraction

import pytest

from combat.rules import ExactTable
from combat.rules.powers.using import use
from combat.rules.systems.stance.tactics import Choice
from tests.rules.playing import fight_of, named, sentences
from tests.rules.powers.cast import power
from tests.rules.scripted import ScriptedTable
from tests.rules.stance.duel import STANCE, attack, duel, wounded
from tests.rules.stance.test_field import COVER, at, turn
from tests.rules.test_field import row

PLATED = {"armour": {"torso": "Heavy", "head": "Heavy"}}


def odds_of(fight):
    (own,) = [c for c in turn(fight).chances(fight, Choice("power:Fire", 2)) if c.attacker == 1]
    return own.hit, own.wound, own.drop


def caster(**fields):
    return {"carried": [power("Fire", **fields)]}


@pytest.mark.parametrize(
    ("fields", "wounds", "drops"),
    [({"harm": 2}, 4, 0), ({"harm": 4}, 6, 0), ({"harm": 4, "meets": "nothing"}, 6, 2)],
)
def test_harm_that_is_resisted(fields, wounds, drops):
    # With Stance 3 he fails on 6 or less: 15 in 36. Then one of six locations is rolled.
    fails = Fraction(15, 36)
    fight = duel(caster(lands="resisted", **fields), PLATED)
    assert odds_of(fight) == (fails, fails * wounds / 6, fails * drops / 6)


@pytest.mark.parametrize(("marks", "lands"), [({}, Fraction(3, 4)), (COVER, Fraction(1, 2))])
def test_harm_by_attack_needs_a_four_on_any_die(marks, lands):
    ann = at("A", caster(lands="attack", harm=4, range=10))
    fight = fight_of(STANCE, {"Ann": ann}, {"Bob": at("B")}, field=row("A", ("B", marks)))
    assert odds_of(fight) == (lands, lands, lands * 2 / 6)


@pytest.mark.parametrize(
    ("test", "difficulty", "passes"),
    [("Footwork", 0, 10), ("Nerve", 0, 21), ("Nerve", 1, 10), ("Toughness", -1, 30)],
)
def test_a_check(test, difficulty, passes):
    fight = duel({"state": {"stance": 1, "wounds": {"head": 2}}})
    rolls = ExactTable(fight, {}).distribution(STANCE.check, named(fight, "Ann"), test, difficulty)
    assert rolls.chance(bool) == Fraction(passes, 36)


def test_healing_takes_tiers_from_whichever_wound_is_worst():
    fight = duel(wounded(left_leg=3, head=2))
    STANCE.heal(ScriptedTable(fight), named(fight, "Ann"), 2, "salve")
    assert named(fight, "Ann").wounds() == {"left_leg": 2, "head": 1}


def test_one_who_heals_on_falling_stands_again():
    stubborn = power("Stubborn", when="fall", does="heal", heal=2, whom="self", cost="uses")
    fight = duel({}, {"carried": [stubborn], "stance": 0})
    table = attack(fight, [6, 6], to=None)
    assert (named(fight, "Bob").active, named(fight, "Bob").wounds()) == (True, {"head": 2})
    assert "Bob is out of the fight." in sentences(fight, table.told)[0]


def test_ending_a_condition_ends_the_state_that_the_games_own_rules_set():
    steady = caster(does="end", condition="Hampered", whom="self")
    fight = fight_of(STANCE, {"Me": steady | {"state": {"hampered": True}}}, {"Foe": {}})
    table = ScriptedTable(fight, {}, {})
    use(table, me := named(fight, "Me"), me.sheet.powers["Fire"], me)
    assert not me.state.hampered
    assert sentences(fight, table.told)[-1] == "Me is no longer hampered."
