"""What a Stance fighter left to himself does with his Stance, his armour and his doubles."""

import pytest

from combat.rules.systems.stance.tactics import choose_action
from tests.rules.playing import named
from tests.rules.scripted import ScriptedTable
from tests.rules.stance.duel import STANCE, duel, wounds_of

LOCATIONS = ["head", "torso", "left_arm", "right_arm", "left_leg", "right_leg"]


def struck(bob, faces, tactic="balanced"):
    """Ann throws these dice, and both leave every choice to their tactics."""
    fight = duel({"stance": 0}, bob | {"also": {"tactic": tactic}})
    STANCE.turn(ScriptedTable(fight, {"Ann": faces}), named(fight, "Ann"))
    return fight


@pytest.mark.parametrize("location", LOCATIONS)
def test_he_directs_a_blow_to_his_armour(location):
    # A kept 3 is a tier II blow, all of which heavy armour stops.
    bob = {"armour": {location: "Heavy"}}
    fight = struck(bob, [5, 3])
    assert (wounds_of(fight), named(fight, "Bob").stance) == ({}, 3)


@pytest.mark.parametrize(("tactic", "left"), [("aggressive", 3), ("balanced", 2), ("cautious", 2)])
def test_all_but_the_aggressive_spend_stance_to_escape_a_scratch(tactic, left):
    fight = struck({}, [4, 1], tactic)
    assert named(fight, "Bob").stance == left
    assert sum(wounds_of(fight).values()) == left - 2


@pytest.mark.parametrize("tactic", ["aggressive", "balanced", "cautious"])
def test_everyone_spends_stance_to_stay_in_the_fight(tactic):
    # Two sixes place a tier IV blow, which would end the fight on a vital location.
    bob = named(struck({"stance": 1}, [6, 6], tactic), "Bob")
    assert (bob.stance, bob.down) == (0, False)


def test_he_places_a_double_round_armour():
    armour = {location: "Heavy" for location in LOCATIONS if location != "left_leg"}
    assert wounds_of(struck({"armour": armour, "stance": 0}, [3, 3])) == {"left_leg": 2}


@pytest.mark.parametrize(
    ("tactic", "stance", "lunges"),
    [
        ("aggressive", 1, True),
        ("balanced", 3, True),
        ("balanced", 2, False),
        ("cautious", 5, False),
    ],
)
def test_he_lunges_with_the_stance_that_he_can_spare(tactic, stance, lunges):
    fight = duel({"stance": stance, "also": {"tactic": tactic}})
    assert choose_action(fight, named(fight, "Ann")).lunge == lunges
