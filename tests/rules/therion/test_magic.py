"""The author's mana, spells and beasts, and what a field does to the chance to hit."""

from dataclasses import replace
from fractions import Fraction

import pytest

from combat.rules.field.battlefield import Battlefield
from combat.rules.systems.therion.attack import Blow
from combat.rules.systems.therion.tactics import Choice
from tests.rules.playing import named, prompts_of, say
from tests.rules.powers.cast import battle, buttons, having, lost, question, turn
from tests.rules.therion.cast import MIRA, THERION, THUG, hurt, live, totals, wait

WARDED = {"psyche": 5, "hit_points": 50}
"""Mystic Armour 3."""


def test_mana_is_twice_psyche_and_each_spell_takes_its_cost():
    fight = battle({"Mage": having("Powerblast", "Basic Blast")}, {"Thug": WARDED})
    mage = named(fight, "Mage")
    assert mage.left("Mana") == 6
    turn(fight, "Mage")
    assert (mage.left("Mana"), lost(fight)["Thug"]) == (2, 10 - 3)
    turn(fight, "Mage")
    assert (mage.left("Mana"), lost(fight)["Thug"]) == (0, 7 + 4 - 3)
    assert "Cast a spell" not in buttons(fight, "Mage")


def test_a_sheet_can_give_other_mana_and_a_spell_from_before_there_was_any_is_free():
    rich = having("Powerblast", counters=[{"name": "Mana", "most": 20}])
    old = having({"kind": "spell", "name": "Witchfire", "amount": 5})
    fight = battle({"Rich": rich, "Old": old}, {"Thug": WARDED})
    assert named(fight, "Rich").left("Mana") == 20
    assert named(fight, "Old").counters() == []
    turn(fight, "Old", action="cast", spell="Witchfire")
    assert lost(fight)["Thug"] == 2


def test_dispelling_ends_one_spell_and_a_cure_ends_poison():
    mage = having("Rust", "Dispel Magic", "Cure Affliction", psyche=9)
    sick = {"state": {"doses": [{"effect": "paralysis"}]}}
    fight = battle({"Mage": mage, "Sick": sick}, {"Thug": THUG})
    turn(fight, "Mage", action="cast", spell="Rust")
    assert named(fight, "Thug").modifier("Armour") == -2
    turn(fight, "Mage", action="cast", spell="Dispel Magic", target="Thug")
    assert not named(fight, "Thug").effects
    turn(fight, "Mage", action="cast", spell="Cure Affliction", target="Sick")
    assert not named(fight, "Sick").paralysed
    assert named(fight, "Mage").left("Mana") == 18 - 1 - 4 - 2


def test_mystic_armour_can_turn_a_spell_aside_in_place_of_lessening_it():
    fight = battle({"Mage": having("Basic Blast")}, {"Thug": WARDED}, mystic_chance=True)
    odds = question(fight, "Mage").chances(fight, Choice("cast", 2, spell="Basic Blast"))[0]
    assert odds.wound == Fraction(85, 100)
    for roll, damage in ((15, 0), (16, 4)):
        turn(fight, "Mage", {"Thug": [roll]}, action="cast")
        assert lost(fight)["Thug"] == damage


@pytest.mark.parametrize(
    ("linked", "figures"),
    [(False, (12, 70, 8, 10, 0)), (True, (12 + 12, 70 + 15, 8 + 3, 10 + 5, 0))],
)
def test_a_linked_ursid_adds_its_modifiers_and_hit_points_but_not_its_armour(linked, figures):
    fight = battle({"Mira": hurt({**MIRA, "companion": "Ursid"}, 0)}, linked_beasts=linked)
    his = totals(named(fight, "Mira"))
    labels = "Hit points", "Chance to hit", "Damage", "Dodge", "Armour"
    assert tuple(his[label] for label in labels) == figures


@pytest.mark.parametrize("by_house_rule", [False, True])
@pytest.mark.parametrize(("linked", "alone"), [(24, 12), (4, 2), (0, 0), (-2, -2), (-3, -3)])
def test_a_beast_that_comes_or_goes_fells_kills_and_raises_nobody(linked, alone, by_house_rule):
    fight = battle({"Mira": hurt({**MIRA, "companion": "Canid"}, 24 - linked)}, linked_beasts=True)
    mira = named(fight, "Mira")
    for is_linked, left in ((False, alone), (True, linked)):
        if by_house_rule:
            mira.adopt(THERION.house_rules(linked_beasts=is_linked))
        else:
            mira.equip(mira.sheet.changed(companion="Canid" if is_linked else None))
            mira.refresh()
        assert mira.hit_points == left


def test_a_wild_beast_has_the_authors_figures():
    (felid,) = [foe for foe in THERION.samples.bestiary if foe.name == "Wild felid"]
    his = totals(named(battle({"Felid": felid.sheet}), "Felid"))
    assert [his[label] for label in ("Chance to hit", "Damage", "Dodge", "Armour")] == [
        60,
        7,
        25,
        2,
    ]


OLD_BOW = {"weapon": {"name": "Bow", "damage": 4, "ranged": True}, "skills": {"Bow": 3}}
WOOD = Battlefield(
    places=[{"name": "Road"}, {"name": "Wood", "cover": True}], ways=[{"between": ["Road", "Wood"]}]
)


@pytest.mark.parametrize(
    ("archer", "target", "dog", "chance"),
    [
        ({}, "Road", {}, 70 - 15),
        ({}, "Wood", {}, 70 - 15 - 20),
        ({}, "Wood", {"target": 1}, 70 - 15 - 40),
        ({"hidden": True}, "Road", {}, 70),
        ({"surprise": "behind"}, "Wood", {}, 70 - 20),
    ],
)
def test_cover_a_foe_on_the_shooter_and_surprise(archer, target, dog, chance):
    foes = {"Thug": {**THUG, "also": {"place": target}}, "Dog": {"also": dog}}
    fight = replace(battle({"Archer": {**OLD_BOW, "also": archer}}, foes), field=WOOD)
    me = named(fight, "Archer")
    assert Blow(me, named(fight, "Thug"), me.weapon).chances(fight).hit == Fraction(chance, 100)


@pytest.mark.parametrize(
    ("spell", "offered_next"),
    [("Basic Blast", "cast"), ("Powerblast", "attack"), ("Rust", "attack")],
)
def test_a_player_is_offered_again_only_a_blast_that_he_can_pay_for(spell, offered_next):
    mage = having("Rust", "Basic Blast", "Powerblast", also={"player": 1})
    referee = live({"Mage": mage}, {"Thug": WARDED})
    say(referee, "Mage", action="cast", spell=spell, target=2)
    wait(referee)
    assert prompts_of(referee, "Mage")[0].default["action"] == offered_next


def test_advice_to_heal_the_fallen_is_not_mixed_with_the_last_spell_and_its_target():
    mage = having("Rust", "Knit flesh", also={"player": 1})
    referee = live({"Mage": mage, "Ally": hurt({}, 12)}, {"Thug": WARDED})
    say(referee, "Mage", action="cast", spell="Rust", target=3)
    wait(referee)
    offered = prompts_of(referee, "Mage")[0].default
    assert (offered["action"], offered["spell"], offered["target"]) == ("cast", "Knit flesh", 2)
