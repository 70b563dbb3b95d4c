"""Powers and checks in Wheel of Time’s terms. The odds are worked by hand."""

from fractions import Fraction
from itertools import product

import pytest

from combat.rules.systems.wheel.declaring import Declare
from combat.rules.systems.wheel.plans import Declaration
from tests.rules.playing import fight_of, named, sentences
from tests.rules.powers.cast import power
from tests.rules.wheel.cast import JAIN, TROLLOC, WHEEL, does, duel, lost, play

TOTALS = [sum(faces) for faces in product(range(1, 7), repeat=5)]
WAYS = {total: TOTALS.count(total) for total in set(TOTALS)}


def with_(sheet, **fields):
    return sheet | {"carried": [power("Fire", **fields)]}


def odds_of(fight):
    question = Declare(named(fight, "Jain"), archers=False)
    shown = question.chances(fight, Declaration("power:Fire", 2))[0]
    return shown.hit, shown.wound, shown.drop


@pytest.mark.parametrize(("health", "drops"), [(30, True), (31, False)])
def test_the_odds_of_a_resisted_power(health, drops):
    """Will 35 gives 7 and Hard takes 3, so five dice must make 18: exactly half the time."""
    caster = with_(JAIN, harm=40, lands="resisted", check="Will", difficulty=1)
    fight = duel(caster, {"skills": {"Will": 35, "Axes": 90}, "armour": "Mail", "health": health})
    half = Fraction(1, 2)
    assert odds_of(fight) == (half, half, half if drops else 0)


@pytest.mark.parametrize(
    ("paces", "place", "lead"), [(0, "Road", 20 - 7 - 2), (30, "Ditch", 20 - 7), (30, "Wall", 3)]
)
def test_the_odds_of_a_power_that_must_hit(paces, place, lead):
    """Half of 40 against half of 15, with the Cudgel's 2 in melee, or 10 for cover."""
    field = {
        "places": [{"name": "Road"}, {"name": "Ditch"}, {"name": "Wall", "cover": True}],
        "ways": [{"between": ["Road", far], "kind": "gap"} for far in ("Ditch", "Wall")],
    }
    caster = with_(JAIN, harm=100, lands="attack", range=paces)
    fight = fight_of(
        WHEEL, {"Jain": caster}, {"Narg": TROLLOC | {"also": {"place": place}}}, field=field
    )
    won = sum(WAYS[mine] * WAYS[his] for mine in WAYS for his in WAYS if mine + lead > his)
    assert odds_of(fight) == (Fraction(won, len(TOTALS) ** 2),) * 3


def test_one_who_is_slow_to_die_stands_again():
    fight = duel(foe=with_(TROLLOC, when="fall", does="heal", whom="self", heal=25, cost="uses"))
    table = play(fight, Jain=does(30, action="attack"), Narg=does(5, action="wait"))
    assert sentences(fight, table.told)[-1] == "Narg regains 25 Health and rises (Fire)."
    assert named(fight, "Narg").active


@pytest.mark.parametrize(("roll", "damage"), [(5, 0), (6, 4 + 7)])
def test_a_power_on_a_hit_needs_a_wound(roll, damage):
    """The Trolloc's 15 + 2 + 5 ties with the defence of 0 + 0 + 22."""
    fight = duel({}, with_(TROLLOC, when="hit", harm=7))
    play(fight, Jain=does(22, action="wait"), Narg=does(roll, action="attack"))
    assert lost(fight, "Jain") == [damage]


@pytest.mark.parametrize(("penalty", "damage"), [(None, 9), (0, 0)])
def test_one_who_falls_still_uses_his_power_unless_the_blow_came_first(penalty, damage):
    fight = duel(JAIN | {"state": {"first_penalty": penalty}}, with_(TROLLOC, harm=9))
    play(fight, Jain=does(30, action="attack"), Narg=does(5, action="power:Fire"))
    assert lost(fight, "Jain", "Narg") == [damage, 100]
