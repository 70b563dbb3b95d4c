"""Unbalancing a foe, locations that can be lost, and weapons that take both hands."""

import pytest
from pydantic import ValidationError

from combat.rules.conditions.laid import Effect
from combat.rules.odds.calculator import IllegalChoiceError
from combat.rules.systems.stance.items import Weapon
from combat.rules.systems.stance.pool import known_reasons
from tests.rules.playing import log_of, named, referee_for, say
from tests.rules.stance.duel import STANCE, attack, duel, last_line, wounded
from tests.rules.stance.test_field import odds, turn

BOTH_HANDS = {"both_hands": True}


@pytest.mark.parametrize("order", [("Ann", "Bob"), ("Bob", "Ann")])
def test_an_unbalanced_foe_is_hampered_for_her_next_turn_and_not_the_one_after(order):
    referee = referee_for(STANCE, duel({"stance": 1 if order[0] == "Bob" else 5}))
    hampered = []
    for round_ in range(3):
        for name in order:
            if name == "Ann":
                hampered.append(named(referee.now(), "Bob").state.hampered)
            say(referee, name, action="hamper" if (name, round_) == ("Ann", 0) else "wait")
    assert hampered == [False, True, False]
    assert "Ann throws Bob off balance." in log_of(referee)


def test_a_retreat_recovers_his_balance():
    referee = referee_for(STANCE, duel({}, {"state": {"stance": 0}}))
    say(referee, "Ann", action="hamper")
    say(referee, "Bob", action="retreat")
    assert not named(referee.now(), "Bob").state.hampered


def hydra(*, spare, **wounds):
    locations = [{"name": "Body", "vital": True}, {"name": "Head", "spare": spare}]
    return {"locations": locations, "wound_limit": 20, "stance": 0} | wounded(**wounds)


@pytest.mark.parametrize(
    ("spare", "fate"),
    [(True, "It is lost, but Bob fights on."), (False, "Bob is out of the fight.")],
)
def test_a_creature_fights_on_without_a_location_that_it_can_lose(spare, fate):
    fight = duel({"weapon": "Maul"}, hydra(spare=spare))
    table = attack(fight, [8, 8], attack="heavy", to=None)
    assert (named(fight, "Bob").active, last_line(table).endswith(fate)) == (spare, True)


def test_no_blow_lands_where_a_location_is_lost():
    fight = duel({}, hydra(spare=True, head=5))
    table = attack(fight, [1, 1, 2], aim="body", to=None)
    (aim,) = [prompt for prompt in table.asked if prompt.key == "aim"]
    assert [option.value for option in aim.controls[0].options] == ["body"]


def test_a_vital_location_cannot_be_one_to_lose():
    with pytest.raises(ValidationError, match="vital"):
        STANCE.sheet(locations=[{"name": "Heart", "vital": True, "spare": True}])


@pytest.mark.parametrize(
    ("weapon", "house", "shielded"),
    [
        ("Greatsword", {}, True),
        ("Greatsword", BOTH_HANDS, False),
        ("Bow", BOTH_HANDS, False),
        ("Sling", BOTH_HANDS, True),
        ("Sword", BOTH_HANDS, True),
    ],
)
def test_a_shield_needs_a_hand_only_under_the_house_rule(weapon, house, shielded):
    fight = duel({}, {"weapon": weapon, "shield": "Shield"}, house)
    assert ("Foe’s shield" in known_reasons(fight, *fight.fighters.values())) == shielded


def test_one_arm_makes_no_heavy_attack_and_draws_no_bow():
    maimed = wounded(left_arm=4)
    fight = duel({"weapon": "Bow", "carried": ["Maul"]} | maimed, {}, BOTH_HANDS)
    choice = turn(fight).tactic(fight)
    assert (choice.weapon, choice.attack) == ("Maul", "standard")
    heavy = {"sheet": {"weapon": "Maul"}, "choices": {"attack": "heavy"}} | maimed
    assert odds(heavy)
    with pytest.raises(IllegalChoiceError, match="both hands"):
        odds(heavy, **BOTH_HANDS)


@pytest.mark.parametrize(
    ("stored", "two_handed"),
    [
        ({"heavy": True}, True),
        ({"heavy": True, "natural": True}, False),
        ({"heavy": True, "two_handed": False}, False),
        ({}, False),
    ],
)
def test_a_weapon_that_does_not_say_takes_both_hands_if_it_is_great(stored, two_handed):
    assert Weapon(name="Heirloom", **stored).two_handed == two_handed


def test_an_effect_on_the_tier_is_a_term_of_the_attackers_own_sum():
    rage = Effect("Rage", "Damage tier", 1)
    referee = referee_for(STANCE, duel({"also": {"effects": (rage,)}}, {"stance": 0}))
    say(referee, "Ann")
    say(referee, "Ann", faces=[1, 2])
    say(referee, "Bob")
    (tier,) = [w for e in referee.entries for w in e.workings if w.label == "Damage tier"]
    terms = {term.label: term.value for term in tier.terms}
    assert (tier.who, terms) == (1, {"from the kept die": 1, "Rage": 1})


def test_a_foes_condition_gives_a_die_and_his_own_lowers_the_tier():
    fight = duel({"conditions": ["Blinded"]}, {"conditions": ["Stunned"]})
    assert known_reasons(fight, *fight.fighters.values()) == {"Foe stunned": 1}
    assert fight.fighters[1].modifier("Damage tier") == -2
