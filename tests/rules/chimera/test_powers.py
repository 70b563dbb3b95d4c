"""Powers and checks, with odds worked by hand. The dwarf has DR 5 and a wound limit of 6."""

from fractions import Fraction

import pytest

from combat.rules.systems.chimera.tactics import Choice
from combat.rules.systems.chimera.turn import TakeTurn
from tests.rules.chimera.cast import (
    CHIMERA,
    DWARF,
    GOBLIN,
    duel,
    live,
    play,
    state,
    wanted,
    wounded,
)
from tests.rules.chimera.test_field import ABLE, COVER, at, on
from tests.rules.playing import named
from tests.rules.powers.cast import power
from tests.rules.scripted import ScriptedTable
from tests.rules.test_field import row


def odds_of(fight):
    chances = TakeTurn(fight.fighters[1], CHIMERA).chances(fight, Choice("power:Fire", 2))
    (own,) = [each for each in chances if each.attacker == 1]
    return own.hit, own.wound, own.drop


def caster(**fields):
    return ABLE | {"carried": [power("Fire", **fields)]}


@pytest.mark.parametrize(
    ("harm", "meets", "wounds", "drops"),
    [(5, "armour", 0, 0), (5, "body", 1, 0), (35, "armour", 1, 1), (7, "nothing", 1, 1)],
)
def test_harm_that_is_resisted(harm, meets, wounds, drops):
    # Primary CON needs an 8, and 10 when it is hard.
    fails = Fraction(9, 20)
    fight = duel(caster(lands="resisted", check="CON", difficulty=1, harm=harm, meets=meets))
    assert odds_of(fight) == (fails, fails * wounds, fails * drops)


@pytest.mark.parametrize(("paces", "marks", "hits"), [(0, COVER, 9), (10, {}, 12), (10, COVER, 8)])
def test_harm_by_attack_rolls_fight_or_shoot(paces, marks, hits):
    ann = caster(lands="attack", harm=6, range=paces) | {"skills": {"shoot": 3}}
    fight = on(row("A", ("B", marks)), at("A", ann), at("B", DWARF))
    assert odds_of(fight) == (Fraction(hits, 20), Fraction(hits, 20), 0)


@pytest.mark.parametrize(
    ("points", "wounds", "condition"),
    [(1, [1, 7], "unconscious"), (2, [1, 6], "up"), (4, [5], "up"), (99, [], "up")],
)
def test_healing_stands_him_up_once_he_can_bear_his_wounds(points, wounds, condition):
    fight = duel(defender=wounded(DWARF, 1, 8, condition="dying"))
    dwarf = named(fight, "Dwarf")
    CHIMERA.heal(ScriptedTable(fight), dwarf, points, "prayer")
    assert (dwarf.state.wounds, dwarf.state.condition) == (wounds, condition)


def test_one_who_heals_on_falling_stands_again_and_rolls_no_save():
    stubborn = power("Stubborn", when="fall", does="heal", heal=2, whom="self", cost="uses")
    frail = {"damage_resistance": 1, "wound_limit": 6, "carried": [stubborn]}
    referee = live({"Goblin": GOBLIN}, {"Troll": frail})
    play(referee, "Goblin", 12, 7)
    assert (state(referee, "Troll").wounds, wanted(referee)) == ([5], [("Troll", "Your turn")])


def test_one_whom_a_power_fells_rolls_his_save():
    referee = live({"Mage": caster(harm=7, meets="nothing")}, {"Dwarf": DWARF})
    play(referee, "Mage", action="power:Fire")
    assert wanted(referee) == [("Dwarf", "Knock-out save roll")]
