import pytest

from combat.rules.systems.chimera.turn import TakeTurn
from tests.rules.chimera.cast import CHIMERA, DWARF, GOBLIN, HEALER, wounded
from tests.rules.playing import fight_of


def choice(me, foes, tactic="balanced", allies=None, *, as_player=False):
    fight = fight_of(CHIMERA, {"Me": {**me, "also": {"tactic": tactic}}, **(allies or {})}, foes)
    question = TakeTurn(fight.fighters[1], CHIMERA)
    return question.advice(fight) if as_player else question.tactic(fight)


@pytest.mark.parametrize(
    ("tactic", "penalty", "foes", "action"),
    [
        ("aggressive", 4, 5, "attack"),
        ("balanced", 3, 1, "attack"),
        ("balanced", 2, 2, "attack"),
        ("balanced", 3, 2, "yield"),
        ("cautious", 2, 2, "yield"),
        ("aggressive", 9, 1, "yield"),
    ],
)
def test_morale(tactic, penalty, foes, action):
    against = {f"Foe {n}": {} for n in range(foes)}
    assert choice(wounded(GOBLIN, penalty), against, tactic).action == action


def test_he_shoots_a_foe_who_is_out_of_melee():
    foes = {"Archer": {"also": {"out_of_melee": True}}}
    assert choice({**GOBLIN, "carried": ["Bow"]}, foes).weapon == "Bow"
    assert choice(GOBLIN, foes).action == "wait"


def test_only_the_gms_fighters_know_whom_they_cannot_hurt():
    foes = {"Golem": {"damage_resistance": 36}, "Dwarf": DWARF}
    assert choice(GOBLIN, foes).target == 3
    assert choice(GOBLIN, foes, as_player=True).target == 2


def test_the_cautious_tend_the_dying_unless_a_better_healer_can():
    dying = {"Dwarf": wounded(DWARF, 9, condition="dying")}
    assert choice({}, {"Foe": {}}, "cautious", dying).action == "tend"
    assert choice({}, {"Foe": {}}, "cautious", dying | {"Osk": HEALER}).action == "attack"


def test_a_boss_leaves_his_dying_followers_until_the_fight_is_decided():
    dying = {"Dwarf": wounded(DWARF, 9, condition="dying")}
    assert choice({"boss": True}, {"Foe": {}}, "cautious", dying).action == "attack"
