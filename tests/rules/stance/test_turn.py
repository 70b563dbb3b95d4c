"""Turns, prompts and standing orders at a live table."""

from itertools import product
from random import Random

import pytest

from combat.rules.conditions.effects import lay
from combat.rules.core.errors import FieldError
from combat.rules.live.corrections import Corrected
from combat.rules.live.seats import Answerer, Seating
from combat.rules.prompts.prompt import applicable
from combat.rules.systems.stance.attack import Blow
from combat.rules.systems.stance.turn import TakeTurn
from tests.rules.playing import fight_of, log_of, named, prompts_of, referee_for, say
from tests.rules.scripted import ScriptedTable
from tests.rules.stance.duel import STANCE, attack, duel, wounded, wounds_of

TICKS = ("teammate", "hampered", "outclassed", "poor_footing")
PLATED = {"armour": {"torso": "Heavy", "head": "Light"}}


def live(ann=None, bob=None):
    """Ann has more Stance, so she goes first."""
    return referee_for(STANCE, duel({"stance": 4} | (ann or {}), bob))


def control(referee, name, called):
    (found,) = [c for c in prompts_of(referee, name)[0].controls if c.name == called]
    return found


def swing(referee, *faces, **turn):
    say(referee, "Ann", **turn)
    say(referee, "Ann", faces=list(faces))


def actions(referee, name):
    return [option.value for option in control(referee, name, "action").options]


def test_turns_go_by_the_stance_left_as_the_round_begins():
    fight = fight_of(STANCE, {"Ann": {"stance": 4}}, {"Bob": {}, "Cy": {"stance": 2}})
    referee = referee_for(STANCE, fight)
    assert log_of(referee) == []
    swing(referee, 5, 4, target=2)
    say(referee, "Bob", location="left_leg", spend=3)
    assert referee.now().queue == [2, 3]
    say(referee, "Bob", action="wait")
    say(referee, "Cy", action="wait")
    assert referee.now().queue == [1, 3, 2]


def test_ties_are_drawn_once_for_the_fight():
    fight = fight_of(STANCE, {name: {} for name in "ABC"}, {name: {} for name in "DEF"})
    referee = referee_for(STANCE, fight, Seating(Answerer(player=True), dice=Random(1)))
    order = referee.now().queue
    for number in order:
        say(referee, fight.fighters[number].name, action="wait")
    assert (referee.now().round, referee.now().queue) == (2, order)


def test_a_plain_attack_and_its_defence_are_one_answer_each(monkeypatch):
    referee = referee_for(
        STANCE, duel({"stance": 4}), Seating(Answerer(player=True), dice=Random(0))
    )
    faces = [2, 5]
    monkeypatch.setattr(referee.seating.dice, "randint", lambda _least, _most: faces.pop())
    say(referee, "Ann")
    say(referee, "Bob")
    assert prompts_of(referee, "Bob")[0].title == "Your turn"
    assert named(referee.now(), "Ann").stance == 4


def test_the_defender_sees_the_dice_and_the_result_of_every_choice():
    referee = live(bob=PLATED | {"state": {"stance": 2, "wounds": {"left_arm": 2}}})
    swing(referee, 6, 4)
    prompt, where = prompts_of(referee, "Bob")[0], control(referee, "Bob", "location")
    assert [w.faces for w in prompt.workings if w.dice] == [(6, 4)]
    assert (where.look, where.notes_by, prompt.body) == ("body", "spend", 0)
    body = named(referee.now(), "Bob").appearance().body
    assert [option.value for option in where.options] == [part.key for part in body]
    notes = {option.value: list(option.notes.values()) for option in where.options}
    assert notes["torso"] == ["Tier I", "No wound", "No wound"]
    assert notes["head"] == ["Tier II", "Tier I", "No wound"]
    assert notes["left_arm"] == ["Tier III"] * 3


def test_on_a_double_the_attacker_places_the_blow_and_the_defender_only_spends():
    referee = live(bob=PLATED)
    swing(referee, 6, 6)
    assert prompts_of(referee, "Ann")[0].body == 2
    say(referee, "Ann", location="right_arm")
    (only,) = control(referee, "Bob", "location").options
    assert (only.label, only.notes["0"]) == ("Right arm (weapon)", "Tier IV, disabled")
    say(referee, "Bob", spend=2)
    assert wounds_of(referee.now()) == {"right_arm": 2}


def test_a_defender_with_nothing_to_choose_is_not_asked():
    referee = live(bob={"state": {"stance": 0}})
    swing(referee, 2, 2)
    say(referee, "Ann", location="head")
    assert wounds_of(referee.now()) == {"head": 2}


def test_the_attackers_prompts_are_the_same_whatever_the_foes_numbers():
    seen = []
    for armour, stance, limit in (("Light", 0, 3), ("Heavy", 3, 30)):
        referee = live(bob={"armour": {"head": armour}, "stance": stance, "wound_limit": limit})
        turn = prompts_of(referee, "Ann")[0]
        swing(referee, 5, 5)
        prompts = (turn, prompts_of(referee, "Ann")[0])
        looks = named(referee.now(), "Bob").appearance()
        seen.append([looks, *((p.controls, p.default, p.hint, p.workings) for p in prompts)])
    assert seen[0] == seen[1]


@pytest.mark.parametrize(
    ("order", "wounds", "stance"),
    [("spend", {}, 1), ("stay_up", {"torso": 2}, 3), ("keep", {"torso": 2}, 3)],
)
def test_a_standing_order_defends_unasked(order, wounds, stance):
    referee = live(bob=PLATED | {"also": {"orders": {"defend": order}}})
    swing(referee, 6, 1, lunge=True)
    assert (wounds_of(referee.now()), named(referee.now(), "Bob").stance) == (wounds, stance)


@pytest.mark.parametrize(("order", "tier"), [("stay_up", 3), ("keep", 4)])
def test_standing_orders_differ_over_a_felling_blow(order, tier):
    referee = live({"also": {"orders": {"aim": "vitals"}}}, {"also": {"orders": {"defend": order}}})
    swing(referee, 6, 6)
    assert wounds_of(referee.now()) == {"head": tier}


@pytest.mark.parametrize(("order", "location"), [("vitals", "torso"), ("weapon_arm", "left_arm")])
def test_a_standing_order_places_a_double(order, location):
    bob = {"stance": 0, "handed": "left", "armour": {"head": "Light"}}
    referee = live({"also": {"orders": {"aim": order}}}, bob)
    swing(referee, 3, 3)
    assert wounds_of(referee.now()) == {location: 2}


def test_the_wound_explains_every_die_and_tier_in_terms_that_the_reference_has():
    referee = live(bob=PLATED | {"shield": "Shield"} | wounded(head=2, left_leg=3))
    swing(referee, 6, 4, 1, teammate=True)
    say(referee, "Bob", location="head", spend=1)
    workings = referee.entries[-1].workings
    terms = {w.label: {term.label: term.value for term in w.terms} for w in workings}
    assert terms == {
        "Dice pool": {"base": 2, "Foe injured": 1, "Foe’s shield": -1, "Teammate on this foe": 1},
        "Attack roll": {},
        "Kept die": {"second highest": 4},
        "Damage tier": {"from the kept die": 3},
        "Wound": {"blow": 3, "armour": -1, "Stance spent": -1, "repeat damage": 2},
    }
    assert [w.who for w in workings] == [0, 1, 0, 0, 2]
    linked = {term for section in STANCE.reference for term in section.terms}
    assert {label for total, parts in terms.items() for label in (total, *parts)} <= linked


def test_a_correction_after_the_roll_keeps_the_dice_and_the_price_of_a_lunge():
    referee = live()
    swing(referee, 5, 1, lunge=True)
    referee.correct(Corrected(2, state={"hampered": True, "wounds": {"right_leg": 3}}))
    say(referee, "Bob", location="left_leg", spend=0)
    assert wounds_of(referee.now()) == {"right_leg": 3, "left_leg": 3}
    assert named(referee.now(), "Ann").stance == 3


@pytest.mark.parametrize("house", [{}, {"stance_advantage": True}])
@pytest.mark.parametrize("ann", [{}, wounded(right_arm=3)])
def test_the_prompt_alone_gives_the_pool_and_offers_a_lunge_on_two_dice(ann, house):
    foes = {
        "Bob": {},
        "Cy": {"shield": "Shield"},
        "Di": {"stance": 1, "state": {"hampered": True, "wounds": {"head": 3}}},
    }
    sides = ({"Ann": ann, "Ed": {"also": {"target": 5}}}, foes)
    for target, *ticked in product((3, 4, 5), *[(False, True)] * 4):
        fight = fight_of(STANCE, *sides, house=house | {"small_pool": "keep_lowest"})
        question = TakeTurn(fight.fighters[1], STANCE)
        prompt = question.prompt("turn", fight)
        given = {"action": "attack", "target": target, **dict(zip(TICKS, ticked, strict=True))}
        values = prompt.check(
            {k: v for k, v in given.items() if k in {c.name for c in prompt.controls}}
        )
        shown = {c.name: c for c in applicable(prompt.controls, values)}
        (foe,) = [option for option in shown["target"].options if option.value == target]
        notes = [*foe.notes.values(), *(shown[tick].note for tick in TICKS if values.get(tick))]
        pool = 2 + sum(map(int, notes))
        declared = Blow.declare(fight, fight.fighters[1], question.read(values)).declared
        assert declared.dice.number == (pool if pool >= 2 else 4 - pool)
        assert ("lunge" in shown) == (pool >= 2)


def test_there_is_no_lunge_without_stance():
    with pytest.raises(FieldError, match="lunge"):
        attack(duel({"state": {"stance": 0}}), [5, 1], lunge=True)


def test_a_heavy_attack_needs_a_heavy_weapon_which_can_make_the_others_too():
    with pytest.raises(FieldError, match="heavy"):
        attack(duel({"carried": ["Maul"]}), [5, 1], attack="heavy")
    for kind, sides in (("precision", 4), ("standard", 6), ("heavy", 8)):
        table = attack(duel({"carried": ["Maul"]}), [2, 1], attack=kind, weapon="Maul")
        assert table.told[-2].dice == (2, sides)
    sheet, _ = named(table.fight, "Ann").lasting()
    assert (sheet.weapon.name, [item.name for item in sheet.carried]) == ("Maul", ["Sword"])


def test_a_retreat_takes_the_turn_restores_stance_and_leaves_him_in_reach():
    referee = live({"state": {"stance": 1}}, {"stance": 0})
    say(referee, "Ann", action="retreat")
    assert named(referee.now(), "Ann").stance == 4
    assert [(o.value, o.notes) for o in control(referee, "Bob", "target").options] == [(1, {})]


@pytest.mark.parametrize("state", [{}, {"stance": 1, "retreat": "barred"}])
def test_no_retreat_is_offered_when_it_is_pointless_or_barred(state):
    assert "retreat" not in actions(live({"state": state}, {"stance": 0}), "Ann")


@pytest.mark.parametrize(
    ("legs", "condition", "can"),
    [(1, "Blinded", True), (2, "Blinded", False), (0, "Held", False), (0, "Prone", False)],
)
def test_one_who_cannot_move_cannot_retreat(legs, condition, can):
    wounds = dict.fromkeys(["left_leg", "right_leg"][:legs], 4)
    fight = duel({"stance": 4, "wound_limit": 20, "state": {"stance": 1, "wounds": wounds}}, {})
    ann = named(fight, "Ann")
    lay(ScriptedTable(fight, {}, {}), ann, condition)
    assert ("retreat" in [action.key for action in TakeTurn(ann, STANCE).offered(fight)]) == can


def test_a_retreat_can_leave_him_hampered_until_his_next_turn():
    referee = live({"state": {"stance": 1, "retreat": "hampers"}}, {"stance": 0})
    say(referee, "Ann", action="retreat")
    assert control(referee, "Bob", "target").options[0].notes == {"Foe hampered": "+1"}
    say(referee, "Bob", action="wait")
    say(referee, "Ann", action="wait")
    assert control(referee, "Bob", "target").options[0].notes == {}


def test_an_ally_who_has_retreated_gives_no_die_until_he_attacks_again():
    ed = {"stance": 9, "state": {"stance": 8}, "also": {"target": 3}}
    bob = {"stance": 0, "wound_limit": 50}
    referee = referee_for(STANCE, fight_of(STANCE, {"Ann": {}, "Ed": ed}, {"Bob": bob}))
    say(referee, "Ed", action="retreat")
    assert control(referee, "Ann", "target").options[0].notes == {}
    say(referee, "Ann", action="wait")
    say(referee, "Bob", action="wait")
    say(referee, "Ed", action="attack")
    say(referee, "Ed", faces=[2, 1])
    say(referee, "Bob")
    assert control(referee, "Ann", "target").options[0].notes == {"Teammate on this foe": "+1"}


def lunging_at_bob():
    ann = {"stance": 4, "carried": ["Dagger"]}
    referee = referee_for(STANCE, fight_of(STANCE, {"Ann": ann}, {"Bob": {}, "Cy": {}}))
    say(referee, "Ann", target=2, lunge=True)
    assert named(referee.now(), "Ann").stance == 3
    return referee


@pytest.mark.parametrize(
    "correction",
    [
        Corrected(2, {"presence": "removed"}),
        Corrected(2, {"presence": "yielded"}),
        Corrected(2, {"hidden": True}),
        Corrected(2, {"side": 0}),
        Corrected(2, {"out_of_melee": True}),
        Corrected(2, state={"wounds": {"head": 4}}),
        Corrected(1, state={"weapon": "Dagger"}),
    ],
)
def test_a_lunger_whom_the_gm_thwarts_chooses_again_and_loses_nothing(correction):
    referee = lunging_at_bob()
    referee.correct(correction)
    assert log_of(referee)[-1] == "Ann’s lunge is called off, and costs no Stance."
    assert named(referee.now(), "Ann").stance == 4
    swing(referee, 5, 1, target=3, lunge=True)
    say(referee, "Cy", location="left_leg", spend=0)
    assert wounds_of(referee.now(), "Cy") == {"left_leg": 3}
    assert named(referee.now(), "Ann").stance == 3
    assert not prompts_of(referee, "Ann")


def test_a_lunger_taken_out_of_the_fight_keeps_his_stance_and_is_not_asked():
    referee = lunging_at_bob()
    referee.correct(Corrected(1, {"side": 1}), Corrected(2, {"side": 0}))
    referee.correct(Corrected(1, {"presence": "removed"}))
    assert named(referee.now(), "Ann").stance == 4
    assert not prompts_of(referee, "Ann")


def test_the_defender_chooses_again_when_the_gm_changes_the_dice():
    referee = live()
    referee.record.vetting = True
    swing(referee, 3, 2)
    say(referee, "Bob", location="head", spend=0)
    (throw,) = referee.record.proposal.throws
    referee.confirm({throw.id: {"faces": [6, 5]}})
    assert prompts_of(referee, "Bob")[0].hint == "Choose where a tier III blow lands."
    say(referee, "Bob", location="left_leg", spend=1)
    referee.confirm({})
    assert wounds_of(referee.now()) == {"left_leg": 2}


def test_the_default_weapon_is_the_one_in_hand_and_not_the_last_one_used():
    referee = live({"carried": ["Dagger"]})
    swing(referee, 2, 1, weapon="Sword")
    say(referee, "Bob", spend=0)
    referee.correct(Corrected(1, state={"weapon": "Dagger"}))
    say(referee, "Bob", action="wait")
    assert prompts_of(referee, "Ann")[0].default["weapon"] == "Dagger"
