"""Position and missiles."""

from fractions import Fraction

import pytest

from combat.rules import Counter, FieldError
from combat.rules.field.ready_fields import ready_fields
from combat.rules.odds.calculator import IllegalChoiceError
from combat.rules.systems.stance.pool import known_reasons
from combat.rules.systems.stance.tactics import Choice
from combat.rules.systems.stance.turn import TakeTurn
from tests.rules.playing import fight_of, named, prompts_of, referee_for, say, sentences
from tests.rules.scripted import ScriptedTable
from tests.rules.stance.duel import STANCE, attack, duel
from tests.rules.test_field import Watching, row

BOW, CROSSBOW = {"weapon": "Bow"}, {"weapon": "Crossbow"}
COVER, ROUGH, TIGHT = {"cover": True}, {"rough": True}, {"tight": True}


def at(place, sheet=None, **also):
    return (sheet or {}) | {"also": {"place": place, **also}}


def on(field, ann, bob, **others):
    return fight_of(STANCE, {"Ann": ann, **others}, {"Bob": bob}, field=field)


def turn(fight, name="Ann"):
    return TakeTurn(named(fight, name), STANCE)


def odds(attacker, defender=None, **house):
    asked = STANCE.odds
    sides = asked.attacker.model_validate(attacker), asked.defender.model_validate(defender or {})
    return asked.outcomes(STANCE.house_rules(**house), *sides)


@pytest.mark.parametrize(
    ("field", "ann", "bob", "reasons"),
    [
        (row("A", "B"), at("A"), at("B"), {}),
        (row("A", ("B", COVER)), at("A"), at("B"), {}),
        (row("A", ("B", COVER)), at("A", BOW), at("B"), {"Foe in cover": -1}),
        (row(("A", COVER), "B"), at("A", BOW), at("B"), {}),
        (row("A"), at("A", BOW), at("A", target=1), {"Shooting while beset": -1}),
        (
            row(("A", COVER)),
            at("A", BOW),
            at("A", target=1),
            {"Foe in cover": -1, "Shooting while beset": -1},
        ),
        (row("A", "B", behind=True), at("A"), at("B"), {"From behind": 1}),
        (row("A"), at("A", hidden=True), at("A"), {"Out of hiding": 1}),
        (row("A", "B", behind=True), at("A", hidden=True), at("B"), {"From behind": 1}),
        (row("A", ("B", ROUGH)), at("A"), at("B"), {"Poor footing or visibility": -1}),
        (row(("A", ROUGH), "B"), at("A"), at("B"), {}),
        (row(("A", ROUGH), "B"), at("A", BOW), at("B"), {"Poor footing or visibility": -1}),
        (None, at("", hidden=True), at(""), {}),
        (None, at("", BOW), at("", target=1), {}),
    ],
)
def test_the_dice_that_position_gives_and_takes(field, ann, bob, reasons):
    table = attack(on(field, ann, bob), [1, 2, 3][: max(1, 2 + sum(reasons.values()))])
    (declared,) = [event for event in table.told if event.kind == "stance.attacks"]
    assert declared.reasons == reasons


def test_each_is_a_term_in_the_log():
    field = row(("A", COVER | ROUGH))
    referee = referee_for(STANCE, on(field, at("A", BOW), at("A", {"stance": 0}, target=1)))
    say(referee, "Ann", action="attack")
    say(referee, "Ann", faces=[1])
    say(referee, "Bob")
    (pool,) = [w for entry in referee.entries for w in entry.workings if w.label == "Dice pool"]
    assert {term.label: term.value for term in pool.terms} == {
        "base": 2,
        "Foe in cover": -1,
        "Shooting while beset": -1,
        "Poor footing or visibility": -1,
    }


@pytest.mark.parametrize(("place", "die"), [("A", {}), ("B", {"Teammate on this foe": 1})])
def test_a_teammate_counts_only_in_the_foes_place(place, die):
    fight = on(row("A", "B"), at("A"), at("B"), Cy=at(place, BOW, target=3))
    assert known_reasons(fight, named(fight, "Ann"), named(fight, "Bob")) == die


def test_the_prompt_says_which_weapons_a_reason_holds_for():
    archer = at("A", BOW | {"carried": ["Sword"]})
    fight = on(row("A", ("B", COVER)), archer, at("B", {"shield": "Shield"}))
    (target,) = next(c for c in turn(fight).controls(fight) if c.name == "target").options
    assert target.notes == {"Foe’s shield": "-1", "Foe in cover\tBow": "-1"}


def test_one_in_rough_ground_can_lunge_with_a_die_made_up():
    fight = on(row(("A", ROUGH)), at("A"), at("A"))
    prompt = turn(fight).prompt("", fight)
    assert "lunge" not in prompt.check({"action": "attack", "lunge": True})
    assert prompt.check({"action": "attack", "outclassed": True, "lunge": True})["lunge"]


@pytest.mark.parametrize(
    ("field", "ends_in", "lines"),
    [
        (row("A", "B"), "A", ["Ann falls back to A.", "Ann recovers Stance."]),
        (row("A", "B", kind="gap"), "B", ["Ann falls back and recovers Stance."]),
    ],
)
def test_a_retreat_falls_back_a_step_where_it_can(field, ends_in, lines):
    fight = on(field, at("B", {"state": {"stance": 0}}), at("B", target=1))
    ann = named(fight, "Ann")
    table = ScriptedTable(fight, {}, {"Ann": {"turn": {"action": "retreat"}}})
    STANCE.turn(table, ann)
    assert (ann.place, ann.stance, sentences(fight, table.told)) == (ends_in, 3, lines)


@pytest.mark.parametrize(("marks", "action"), [({}, "retreat"), (TIGHT, "attack")])
def test_nobody_retreats_in_a_tight_place(marks, action):
    spent = {"state": {"stance": 0, "wounds": {"left_leg": 2, "left_arm": 2}}}
    fight = on(row("A", ("B", marks)), at("B", spent), at("B"))
    assert turn(fight).tactic(fight).action == action
    assert ("retreat" in [each.key for each in turn(fight).offered(fight)]) == (not marks)


@pytest.mark.parametrize(
    ("wounds", "conditions", "pace"),
    [
        ({"left_leg": 3}, [], 2),
        ({"left_leg": 4}, [], 1),
        ({"left_leg": 4, "right_leg": 4}, [], 0),
        ({"left_leg": 4}, ["Mounted"], 4),
    ],
)
def test_disabled_legs_slow_him(wounds, conditions, pace):
    sheet = {"wound_limit": 20, "conditions": conditions, "state": {"wounds": wounds}}
    assert named(duel(sheet), "Ann").pace == pace


@pytest.mark.parametrize(("weapon", "kind"), [(BOW, "standard"), (CROSSBOW, "heavy")])
def test_a_missile_has_one_kind_of_attack_and_no_lunge(weapon, kind):
    fight = duel(weapon)
    prompt = turn(fight).prompt("", fight)
    answer = prompt.check({"action": "attack"})
    assert (answer["attack"], "lunge" in [c.name for c in prompt.controls]) == (kind, False)
    with pytest.raises(FieldError):
        prompt.check({"action": "attack", "attack": "precision"})
    for choices in {"lunge": True}, {"attack": "precision"}:
        with pytest.raises(IllegalChoiceError):
            odds({"sheet": weapon, "choices": choices})
    assert odds({"sheet": weapon}) == odds(
        {"sheet": {"weapon": "Maul"}, "choices": {"attack": kind}}
    )


def test_cover_leaves_the_calculators_bow_one_die_and_its_sword_two():
    covered = {"state": {"in_cover": True}}
    # One d6: a 1 is tier I, 2 or 3 tier II, 4 or 5 tier III, and a 6 tier IV.
    sixths = {"torso:1": 1, "torso:2": 2, "torso:3": 2, "torso:4": 1}
    assert odds({"sheet": BOW}, covered) == {key: Fraction(n, 6) for key, n in sixths.items()}
    assert odds({}, covered) == odds({})


def test_a_crossbow_shoots_every_other_turn():
    sturdy = {"wound_limit": 100, "armour": dict.fromkeys(["head", "torso"], "Heavy"), "stance": 20}
    table = Watching(on(row("A", "B", kind="gap"), at("A", CROSSBOW), at("B", sturdy)))
    list(table.play(STANCE, 4))
    hers = [e.kind for e in table.told if e.kind in ("stance.attacks", "stance.reloads")]
    assert hers == ["stance.attacks", "stance.reloads"] * 2


def test_a_player_who_has_shot_is_offered_the_reload_and_not_his_dagger():
    ann, bob = at("A", CROSSBOW | {"carried": ["Dagger"]}), at("B", {"stance": 0})
    referee = referee_for(STANCE, on(row("A", "B"), ann, bob))
    say(referee, "Ann")
    say(referee, "Ann", faces=[1, 2])
    say(referee, "Bob")
    say(referee, "Bob", action="wait")
    assert prompts_of(referee, "Ann")[0].default["action"] == "reload"


@pytest.mark.parametrize(
    ("held", "carried", "bob", "weapon"),
    [
        ("Bow", "Sword", at("B"), "Bow"),
        ("Bow", "Sword", at("A", target=1), "Sword"),
        ("Sword", "Bow", at("B"), "Sword"),
        ("Sword", "Bow", at("C"), "Bow"),
    ],
)
def test_he_changes_weapon_to_suit_the_distance(held, carried, bob, weapon):
    fight = on(row("A", "B", "C"), at("A", {"weapon": held, "carried": [carried]}), bob)
    assert turn(fight).tactic(fight).weapon == weapon


def test_with_no_field_only_a_missile_reaches_one_who_is_out_of_melee():
    fight = duel({"carried": ["Bow"]}, {"also": {"out_of_melee": True}})
    assert turn(fight).tactic(fight) == Choice("attack", 2, "Bow")


def test_with_no_arrows_left_he_closes_with_his_sword():
    empty = [Counter(name="Arrows", most=0, weapon="Bow")]
    archer = at("A", BOW | {"carried": ["Sword"], "counters": empty})
    fight = on(row("A", "B", "C"), archer, at("C"))
    assert turn(fight).tactic(fight).action == "approach"


@pytest.mark.parametrize("ready", ready_fields().values(), ids=ready_fields())
def test_fights_with_missiles_end_on_every_ready_field(ready):
    arms = [{}, BOW | {"carried": ["Dagger"]}, CROSSBOW]
    sides = [
        {f"{side} {n}": at(ready.starts[side], each) for n, each in enumerate(arms)}
        for side in (0, 1)
    ]
    table = Watching(fight_of(STANCE, *sides, field=ready.field.model_dump()))
    list(table.play(STANCE, 60))
    assert table.fight.decided
