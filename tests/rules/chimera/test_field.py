"""Position, ranges, pace, and weapons that take both hands."""

from fractions import Fraction

import pytest

from combat.rules import Counter
from combat.rules.systems.chimera.items import CATALOGUE, Weapon
from combat.rules.systems.chimera.turn import TakeTurn
from tests.rules.chimera.cast import CHIMERA, DWARF, duel, totals, wounded
from tests.rules.playing import fight_of, named, referee_for, say
from tests.rules.test_field import row

ABLE = {"attributes": {"str": "secondary", "dex": "secondary"}}
"""Hits on 12 with anything."""
SWORD, BOW = ABLE | {"weapon": "Sword"}, ABLE | {"weapon": "Bow"}
COVER = {"cover": True}


def at(place, sheet, **also):
    return sheet | {"also": {"place": place, **also}}


def on(field, ann, bob):
    return fight_of(CHIMERA, {"Ann": ann}, {"Bob": bob}, field=field)


def tactic(fight):
    return TakeTurn(named(fight, "Ann"), CHIMERA).tactic(fight)


@pytest.mark.parametrize(
    ("field", "ann", "bob", "terms"),
    [
        (row("A", ("B", COVER)), at("A", SWORD), at("B", SWORD), {}),
        (row("A", ("B", COVER)), at("A", BOW), at("B", SWORD), {"foe in cover": -4}),
        (row("A"), at("A", BOW), at("A", SWORD, target=1), {"shooting while beset": -4}),
        (
            row(("A", COVER)),
            at("A", BOW),
            at("A", SWORD, target=1),
            {"foe in cover": -4, "shooting while beset": -4},
        ),
        (row("A", "B", behind=True), at("A", SWORD), at("B", SWORD), {"from behind": 4}),
        (row("A"), at("A", BOW, hidden=True), at("A", SWORD, target=1), {"out of hiding": 4}),
        (
            row("A", "B", behind=True),
            at("A", SWORD, hidden=True),
            at("B", SWORD),
            {"from behind": 4},
        ),
        (None, at("", BOW, hidden=True), at("", SWORD, target=1), {}),
        (None, at("", SWORD), at("", {"conditions": ["Prone"]}), {"Attacks against": 2}),
    ],
)
def test_each_modifier_is_in_the_odds_and_is_a_term_in_the_log(field, ann, bob, terms):
    fight = on(field, ann, bob)
    question = TakeTurn(named(fight, "Ann"), CHIMERA)
    choice = {"action": "attack", "weapon": ann["weapon"], "target": 2}
    shown = question.chances(fight, question.read(choice))[0]
    assert shown.hit == Fraction(9 + sum(terms.values()), 20)

    referee = referee_for(CHIMERA, fight)
    say(referee, "Ann", faces=[20])
    say(referee, "Bob", faces=[1])
    say(referee, "Ann", **choice)
    say(referee, "Ann", faces=[1])
    (total,) = [w for entry in referee.entries for w in entry.workings if w.label == "Attack"]
    assert {term.label: term.value for term in total.terms} == {"Attack roll": 1, **terms}


@pytest.mark.parametrize(("sheet", "misses"), [(BOW, 15), (SWORD, 11)])
def test_cover_in_the_calculator(sheet, misses):
    odds = CHIMERA.odds
    sides = odds.attacker(sheet=sheet), odds.defender(state={"in_cover": True})
    assert odds.outcomes(CHIMERA.house_rules(), *sides)["miss"] == Fraction(misses, 20)


@pytest.mark.parametrize(
    ("sheet", "pace"),
    [
        ({}, 2),
        ({"movement": 13}, 3),
        (wounded({}, 5), 2),
        (wounded({}, 3, 3), 1),
        (wounded({}, 4, 4, 4), 0),
        ({"pace": 5}, 5),
        (wounded({"pace": 5}, 4, 4, 4), 0),
        (wounded({"conditions": ["Mounted"]}, 4, 4, 4), 4),
        ({"conditions": ["Held"]}, 0),
    ],
)
def test_pace_is_a_sixth_of_movement_rounded_up(sheet, pace):
    assert named(duel(sheet), "Goblin").pace == pace


@pytest.mark.parametrize(
    ("stored", "paces"),
    [
        ({"name": "Bow", "ranged": True}, 60),
        ({"name": "Javelin", "ranged": True}, 40),
        ({"name": "Javelin", "range": 20}, 20),
        ({"name": "Bow", "ranged": False, "range": 60}, 0),
        ({"name": "Bow"}, 0),
    ],
)
def test_a_ranged_weapon_with_no_range_has_the_usual_one(stored, paces):
    assert named(duel({"weapon": stored}), "Goblin").range == paces


def test_a_weapon_stored_before_ranges_is_still_the_catalogues():
    for listing in CATALOGUE:
        if isinstance(listing.item, Weapon):
            assert (
                Weapon(**listing.item.model_dump(exclude={"range", "two_handed"})) == listing.item
            )


@pytest.mark.parametrize(("place", "action"), [("F", "attack"), ("G", "move")])
def test_a_sling_reaches_four_steps_and_one_more_for_his_own(place, action):
    assert tactic(on(row(*"ABCDEFG"), at("A", {"weapon": "Sling"}), at(place, {}))).action == action


@pytest.mark.parametrize(("shoot", "weapon"), [(0, "Sword"), (9, "Bow")])
def test_a_beset_archer_draws_his_sword_unless_he_shoots_better_even_so(shoot, weapon):
    archer = BOW | {"carried": ["Sword"], "skills": {"shoot": shoot}}
    assert tactic(on(row("A"), at("A", archer), at("A", SWORD, target=1))).weapon == weapon


def test_one_whose_shots_cannot_get_through_cover_closes_in():
    # His best shot has two boosts in the open and one in cover: 18 or 12, against DR 12.
    archer, bob = at("A", BOW | {"carried": ["Sword"]}), at("C", {"damage_resistance": 12})
    assert tactic(on(row("A", "B", "C"), archer, bob)).action == "attack"
    assert tactic(on(row("A", "B", ("C", COVER)), archer, bob)).action == "approach"


def test_with_no_arrows_left_he_closes_in():
    empty = [Counter(name="Arrows", most=0, weapon="Bow")]
    archer = at("A", BOW | {"carried": ["Sword"], "counters": empty})
    assert tactic(on(row("A", "B", "C"), archer, at("C", SWORD))).action == "approach"


@pytest.mark.parametrize(
    ("weapon", "both_hands", "resistance"),
    [("Great sword", False, 6), ("Great sword", True, 5), ("Bow", True, 5), ("Sling", True, 6)],
)
def test_a_shield_needs_a_hand_only_under_the_house_rule(weapon, both_hands, resistance):
    fight = duel(defender=DWARF | {"weapon": weapon, "shield": "Shield"}, both_hands=both_hands)
    dwarf = named(fight, "Dwarf")
    assert totals(dwarf)["Damage resistance"] == dwarf.resistance == resistance


@pytest.mark.parametrize(
    ("movement", "lying_at", "action", "target"),
    [(12, "C", "move", ""), (0, "C", "attack", "Bob"), (12, "CA", "tend", "Di")],
)
def test_a_healer_tends_whom_he_can_get_to_and_otherwise_fights_on(
    movement, lying_at, action, target
):
    healer = at("A", SWORD | {"movement": movement}, tactic="cautious", wits="simple")
    dying = {"state": {"wounds": [5], "condition": "dying"}}
    fallen = {name: at(place, dying) for name, place in zip(["Cy", "Di"], lying_at, strict=False)}
    fight = fight_of(CHIMERA, {"Ann": healer, **fallen}, {"Bob": at("A", SWORD)}, field=row(*"ABC"))
    choice = tactic(fight)
    assert (choice.action, choice.target) == (action, named(fight, target).id if target else 0)
