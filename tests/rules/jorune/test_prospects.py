"""What a declaration may deal and risk, and what it costs to ask a crowd."""

from fractions import Fraction
from itertools import product

import pytest

from combat.rules.odds import exact
from combat.rules.systems.jorune import choices
from combat.rules.systems.jorune.round_state import Declaration
from tests.rules.jorune.duels import JORUNE, armed, at, declaring, duel, wounded
from tests.rules.playing import fight_of, named, referee_for

SWORD = armed("Sword")


def on(target, sheet=SWORD, **last):
    declared = {"action": "attack", "target": target, "weapon": sheet["weapon"], **last}
    return sheet | {"also": {"target": target, "last": {"declare": declared}}}


def hits(lead, defenders_roll):
    """The source's steps 3 and 4, die by die."""
    won = 0
    for roll, second in product(range(1, 11), repeat=2):
        if (roll, second) == (10, 10) or (
            (roll, second) != (1, 1) and roll + lead > defenders_roll
        ):
            won += 1
    return Fraction(won, 100)


def over_her_die(chance):
    return sum(chance(roll) for roll in range(1, 11)) / 10


def test_a_target_who_is_on_her_ally_is_no_risk():
    fight = fight_of(JORUNE, {"A": SWORD, "Ally": SWORD}, {"B": on(2), "C": on(1, heavy_hit=2)})
    answer, question = Declaration("attack", 3, "Sword"), declaring(fight)
    assert [(c.attacker, c.defender) for c in question.chances(fight, answer)] == [(1, 3), (4, 1)]
    risk = question.risk(fight, answer)
    assert (risk.attackers, risk.hit) == ((4,), over_her_die(lambda roll: hits(-2, roll)))


def test_every_foe_on_her_meets_the_same_die():
    foes = {"B": on(1), "C": on(1), "D": on(1, armed("Club"))}
    fight = fight_of(JORUNE, {"A": SWORD}, foes, house={"aiming": False})
    risk = declaring(fight).risk(fight, Declaration("attack", 2, "Sword"))

    def spared(roll, sword, club):
        # Two extra foes cost her 4 DEF. Two 10s that would have hit anyway add 5 to damage.
        exceptional = Fraction(1, 100)
        swordsman = (hits(4, roll) - exceptional) * sword[0] + exceptional * sword[1]
        clubman = (hits(3, roll) - exceptional) * club[0] + exceptional * club[1]
        return (1 - swordsman) ** 2 * (1 - clubman)

    assert risk.hit == risk.wound == 1 - over_her_die(lambda roll: spared(roll, (1, 1), (1, 1)))
    # 11 or more takes a 9 with a sword, and is beyond a club; with the 5, a 4 and a 6.
    sword, club = (Fraction(2, 10), Fraction(7, 10)), (0, Fraction(5, 10))
    assert risk.drop == 1 - over_her_die(lambda roll: spared(roll, sword, club))


def test_a_foe_who_cannot_attack_does_not_outnumber_her():
    lame = armed("Knife", state=wounded("left_leg major", "right_leg major"))
    fight = fight_of(JORUNE, {"A": SWORD}, {"B": on(1), "L": on(1, at(1, lame, 1))})
    risk = declaring(fight).risk(fight, Declaration("attack", 2, "Sword"))
    assert (risk.attackers, risk.hit) == ((2,), over_her_die(lambda roll: hits(0, roll)))
    # A 9 or 10 for damage fells her, or a 4 or more after the 9 in 1,000 exceptional hits.
    assert risk.drop == Fraction(442, 1000) * Fraction(2, 10) + Fraction(9, 1000) * Fraction(7, 10)


def test_fleeing_has_its_risk_and_yielding_none():
    fight = duel(SWORD, on(1))
    assert declaring(fight).risk(fight, Declaration("flee")).hit == Fraction(451, 1000)
    assert declaring(fight).risk(fight, Declaration("yield")) is None


def test_a_move_or_a_disarm_says_that_it_is_no_blow():
    fight = duel(armed("Knife"), SWORD)
    dealt, taken = declaring(fight).chances(fight, Declaration("attack", 2, "Knife", "close_0"))
    assert (dealt.deed, dealt.wound, taken.deed) == ("Change the range", 0, "")
    assert dealt.hit == over_her_die(lambda roll: hits(-1, roll))
    fight = duel(at(0, armed("Disarm")), SWORD)
    dealt, _ = declaring(fight).chances(fight, Declaration("attack", 2, "Disarm"))
    assert dealt.deed == "Take the weapon"


def test_a_foe_who_must_first_close_cannot_hurt_her_this_round():
    fight = duel(armed("Long spear"), on(1))
    assert declaring(fight).risk(fight, Declaration("attack", 2, "Long spear")).hit == 0


def test_a_crowd_shares_one_list_of_targets_and_repeats_it_nowhere():
    sides = [{f"{side}{n}": SWORD for n in range(20)} for side in "AB"]
    first, second, *_ = referee_for(JORUNE, fight_of(JORUNE, *sides)).record.prompts
    assert len(first.controls[1].options) == 20
    assert first.controls[1].options is second.controls[1].options
    parts = [*first.controls, *(o for c in first.controls for o in getattr(c, "options", ()))]
    assert not any("target" in case for part in parts for case in part.when)


def test_foes_who_have_been_met_keep_their_own_range():
    fight = fight_of(JORUNE, {"A": at(0, SWORD, 3)}, dict.fromkeys("BCD", SWORD))
    targets = declaring(fight).controls(fight)[1].options
    assert [(o.value, o.note) for o in targets] == [(2, ""), (3, "Range 0: too close"), (4, "")]


@pytest.mark.parametrize(("defence", "stalemate"), [(60, True), (8, False)])
def test_a_stalemate_allows_for_the_one_who_can_take_an_exceptional_hit(defence, stalemate):
    def beast(defence):
        attacks = [{"damage": -30}]
        return {"creature": {"defence": defence, "size": 17, "attacks": attacks}}

    # 10 + 2 + 5 for a heavy hit is not enough, without the 5 for an exceptional one.
    fight = fight_of(JORUNE, {"A": SWORD}, {"B": beast(60), "C": beast(defence)})
    assert JORUNE.is_stalemate(fight) is stalemate


def test_no_name_or_id_goes_into_a_shared_cache(monkeypatch):
    keys = []
    for module, name in ((exact, "_step"), (choices, "_best_aim")):
        cached = getattr(module, name)
        monkeypatch.setattr(module, name, lambda *key, f=cached: keys.append(key) or f(*key))

    def keys_for(first_location, *bystanders):
        keys.clear()
        chart = [{"name": first_location, "last": 8}, {"name": "Shell", "first": 9, "armour": 9}]
        aside = SWORD | {"also": {"out_of_melee": True}}
        foes = {**dict.fromkeys(bystanders, aside), "B": {"creature": {"chart": chart}}}
        fight = fight_of(JORUNE, {"A": SWORD | {"also": {"orders": {"aim": "tactic"}}}}, foes)
        beast, question = named(fight, "B").id, declaring(fight)
        question.chances(fight, Declaration("attack", beast, "Sword"))
        return {repr(key) for key in keys}

    keys_for("Snout")  # A step that is already cached takes no steps within it.
    first = keys_for("Snout")
    assert first
    assert first <= keys_for("Secret eye", "C")
