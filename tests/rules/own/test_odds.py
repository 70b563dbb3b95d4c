"""The odds of each kind of attack are icepool's."""

from fractions import Fraction
from itertools import product
from operator import attrgetter

import pytest

from combat.rules.conditions.laid import Effect
from combat.rules.odds.exact import ExactTable
from combat.rules.systems.own.system import OwnGame
from tests.rules.own import icepool_model
from tests.rules.playing import fight_of

OWN = OwnGame()
D20, PERCENTILE, TWO_D6, POOL = OWN.presets.values()
GAMES = {
    "d20": (D20, "bonus", 4, "defence", 15),
    "d20, out of reach": (D20 | {"criticals": 2}, "bonus", 0, "defence", 40),
    "kept dice": ({"dice": "3d6kh2", "critical": "hits"}, "bonus", 1, "defence", 10),
    "mixed dice": ({"dice": "d8+d4", "criticals": 0, "fumbles": 0}, "bonus", -1, "defence", 6),
    "percentile": (PERCENTILE, "skill", 65, "dodge", 10),
    "under, best of two": ({"attack": "under"}, "skill", 12, "dodge", 1),
    "2d6": (TWO_D6, "fighting", 3, "parry", 2),
    "pool": (POOL, "pool", 6, "needed", 2),
    "d10s": (POOL | {"dice": "d10", "success_from": 8, "advantage": "two"}, "pool", 5, "needed", 1),
    "no roll": ({"attack": "sure", "armour": True}, "bonus", 0, "defence", 99),
}


@pytest.mark.parametrize("game", GAMES)
def test_an_attack_is_as_icepool_has_it(game):
    house, attack, figure, defence, guard = GAMES[game]
    for edge, damage in product((0, 1, -2), icepool_model.DAMAGE):
        effects = (Effect("Luck", "Advantage", edge),) if edge else ()
        ann = {attack: figure, "damage": damage, "also": {"effects": effects}}
        fight = fight_of(OWN, {"Ann": ann}, {"Thug": {defence: guard, "armour": 2}}, house=house)
        (blow,) = OWN.attack.every(*fight.fighters.values())
        assert blow.outcomes(fight).mapped(attrgetter("key")).chances() == icepool_model.outcomes(
            dict(fight.house), figure, guard, edge, damage, 2
        )


@pytest.mark.parametrize(
    ("house", "passes"),
    [
        (D20, Fraction(10, 20)),  # 11 or more, with +2 and a step of 2 against him.
        (PERCENTILE, Fraction(42, 100)),
        (TWO_D6, Fraction(21, 36)),  # 7 or more.
        (POOL, 1 - Fraction(4, 6) ** 3),
    ],
)
def test_a_hard_check_finds_its_figure_by_either_name(house, passes):
    fight = fight_of(OWN, {"Ann": {"check_1": 2}}, house=house | {"check_1_name": "Brawn"})
    for name in ("Brawn", "Might"):
        found = ExactTable(fight, {}).distribution(OWN.check, fight.fighters[1], name, 1)
        assert found.chance(bool) == passes
