"""Risk counts every foe who is on her."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from combat.rules.conditions.laid import Effect
from combat.rules.systems.stance.tactics import Choice
from combat.rules.systems.stance.turn import TakeTurn
from tests.rules.playing import fight_of
from tests.rules.scripted import ScriptedTable
from tests.rules.stance.duel import STANCE

ON_ANN = {"stance": 0, "also": {"target": 1}}
BLOB = {"stance": 0, "wound_limit": 4, "locations": [{"name": "Blob"}]}


def risk_of(fight, action):
    return TakeTurn(fight.fighters[1], STANCE).risk(fight, action)


def test_a_foe_who_is_on_her_counts_though_she_targets_another():
    foes = {"Bob": {"also": {"target": 2}}, "Cy": ON_ANN}
    fight = fight_of(STANCE, {"Ann": BLOB, "Ed": {}}, foes)
    risk = risk_of(fight, Choice("attack", 3, "Sword"))
    # Only two 6s give tier IV.
    assert (risk.attackers, risk.wound, risk.drop) == ((4,), 1, Fraction(1, 36))


def test_nobody_on_her_is_no_risk():
    fight = fight_of(STANCE, {"Ann": {}, "Ed": {}}, {"Bob": {"also": {"target": 2}}})
    assert risk_of(fight, Choice("attack", 3, "Sword")) is None


@pytest.mark.parametrize(
    "ann", [{"stance": 1, "wound_limit": 3}, {"stance": 2, "armour": {"torso": "Heavy"}}]
)
def test_two_foes_together_do_what_playing_every_throw_does(ann):
    """Her shield leaves each two dice, or three once she is injured."""
    sides = {"Ann": ann | {"shield": "Shield"}}, {"Bob": ON_ANN, "Cy": ON_ANN}

    def endings(*throws):
        fight = fight_of(STANCE, *sides)
        me, *foes = fight.fighters.values()
        for foe, faces in zip(foes, throws, strict=False):
            STANCE.turn(ScriptedTable(fight, {foe.name: faces}), foe)
        if me.down or len(throws) == len(foes):
            return [(me, Fraction(1))]
        dice = 3 if me.body_state.injured else 2
        falls = Counter(tuple(sorted(faces)) for faces in product(range(1, 7), repeat=dice))
        return [
            (end, chance * ways / 6**dice)
            for faces, ways in falls.items()
            for end, chance in endings(*throws, faces)
        ]

    played = endings()
    risk = risk_of(fight_of(STANCE, *sides), Choice("wait"))
    assert risk.wound == sum(chance for me, chance in played if me.wounds())
    assert risk.drop == sum(chance for me, chance in played if me.down) > 0


def test_a_hundred_foes_are_all_counted():
    fight = fight_of(STANCE, {"Ann": {}}, {f"Foe {number}": ON_ANN for number in range(100)})
    risk = risk_of(fight, Choice("wait"))
    # Stance 3 and a wound limit of 8 cannot outlast eleven blows.
    assert (len(risk.attackers), risk.drop) == (100, 1)


@pytest.mark.parametrize(("turns", "wound"), [(1, 1), (2, 0)])
def test_a_ward_counts_only_if_it_lasts_until_her_foe_strikes(turns, wound):
    # It ends as a round does, and Bob has had his turn in this one.
    ward = Effect("Ward", "Tier taken", -5, ends=1 + turns, turns=turns)
    fight = fight_of(STANCE, {"Ann": BLOB | {"also": {"effects": (ward,)}}}, {"Bob": ON_ANN})
    fight.queue = [1]
    (blow,) = TakeTurn(fight.fighters[1], STANCE).chances(fight, Choice())
    assert risk_of(fight, Choice()).wound == blow.wound == wound
