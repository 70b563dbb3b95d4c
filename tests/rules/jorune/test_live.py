"""At the table: what is asked, standing orders, tactics, deeds and explanations."""

from random import Random

import pytest

from combat.rules.core.errors import FieldError
from combat.rules.live.corrections import Corrected
from combat.rules.live.referee import perform
from combat.rules.live.seats import Answerer, Seating
from combat.rules.systems.jorune.deeds import GiveWound, Heal, Rest, RollDamage
from combat.rules.systems.jorune.tactics import declare
from tests.rules.jorune.duels import BODY, HEAD, JORUNE, armed, duel, wounded, wounds_of
from tests.rules.playing import (
    fight_of,
    log_of,
    named,
    prompts_of,
    referee_for,
    sample_fight,
    say,
    sentences,
)

SWORD = armed("Sword")


def asked(referee):
    return [(prompt.who, prompt.title) for prompt in referee.record.prompts]


def after_a_hit(orders=None, foe=SWORD):
    referee = referee_for(JORUNE, duel(SWORD | {"also": {"orders": orders or {}}}, foe))
    for name, values in (("A", {}), ("B", {}), ("A", {"faces": [9]}), ("B", {"faces": [2]})):
        say(referee, name, **values)
    return referee


def test_with_the_apps_dice_a_round_is_one_answer_each():
    referee = referee_for(
        JORUNE, sample_fight(JORUNE), Seating(Answerer(player=True), dice=Random(1))
    )
    for number in range(1, 5):
        assert referee.now().round == number
        assert asked(referee) == [(f.id, "Declare your round") for f in referee.now().active()]
        referee.answer({prompt.id: {} for prompt in referee.record.prompts})


def test_a_declaration_stays_sealed_until_all_are_in():
    referee = referee_for(JORUNE, duel(SWORD, SWORD))
    say(referee, "A", action="play_for_time")
    assert referee.entries == []
    say(referee, "B")
    assert log_of(referee) == ["A plays for time."]


def test_real_dice_are_asked_together_and_a_nought_is_confirmed():
    referee = referee_for(JORUNE, duel(SWORD, SWORD))
    referee.answer({prompt.id: {} for prompt in referee.record.prompts})
    assert asked(referee) == [(1, "Combat roll"), (2, "Combat roll")]
    say(referee, "A", faces=[0])
    assert asked(referee) == [(1, "Confirming roll"), (2, "Combat roll")]
    say(referee, "A", faces=[4])
    say(referee, "B", faces=[3])
    assert asked(referee) == [(1, "Location"), (1, "Damage roll")]
    say(referee, "A", faces=[BODY])
    say(referee, "A", faces=[3])
    (blow,) = [entry for entry in referee.entries if entry.told.fields.get("location")]
    assert [(working.label, working.value) for working in blow.workings] == [
        ("ATT", 22),
        ("DEF", 15),
        ("Confirming roll", 4),
        ("Location", BODY),
        ("Damage", 5),
    ]
    assert [working.who for working in blow.workings] == [1, 2, 1, 1, 1]


def test_the_roll_for_where_he_is_burnt_does_not_name_his_foe():
    referee = referee_for(JORUNE, duel(SWORD | {"conditions": ["Burning"]}, SWORD))
    for name, values in (("A", {}), ("B", {}), ("A", {"faces": [5]}), ("B", {"faces": [5]})):
        say(referee, name, **values)
    assert [(p.who, p.title, p.about) for p in referee.record.prompts] == [(1, "Location", 0)]


def test_a_pull_comes_between_location_and_damage():
    referee = after_a_hit({"pull": "ask"})
    assert asked(referee) == [(1, "Location")]
    say(referee, "A", faces=[HEAD])
    assert prompts_of(referee, "A")[0].hint == "It lands on the head."


@pytest.mark.parametrize(
    ("orders", "armour", "dice", "wound"),
    [
        ({"aim": "head"}, None, [BODY, HEAD, 2], "head minor"),
        ({"aim": "weapon_arm"}, None, [BODY, 5, 2], "right_arm minor"),
        ({"aim": "tactic"}, "Steel plate", [BODY, HEAD, 2], "head minor"),
        ({"pull": "critical"}, None, [BODY, 10], "body major"),
        ({"pull": "major"}, None, [BODY, 10], "body minor"),
        ({}, "Steel plate", [BODY, 10, 9], "body critical"),
        ({}, "Chainmail", [BODY, 10], "body major"),
        ({"chink": "always"}, "Chainmail", [BODY, 10, 1], "body superficial"),
        ({"chink": "never"}, "Steel plate", [BODY, 10], "body minor"),
        ({"chink": "ask"}, None, [BODY, 10], "body critical"),
    ],
)
def test_standing_orders_ask_only_for_dice(orders, armour, dice, wound):
    referee = after_a_hit(orders, SWORD | {"armour": {"body": armour}})
    for face in dice:
        say(referee, "A", faces=[face])
    assert wounds_of(referee.now(), "B") == [wound]


def test_a_correction_leaves_a_shown_miss_alone():
    referee = after_a_hit()
    referee.correct(Corrected(1, state={"on_ground": True, "cornered": True}))
    while referee.now().round == 1:
        referee.answer({prompt.id: {"faces": [2]} for prompt in referee.record.prompts})
    assert [line for line in log_of(referee) if line.startswith("B")] == ["B misses A."]
    assert wounds_of(referee.now(), "A") == []


def test_the_default_picks_a_dropped_weapon_up_and_then_uses_it():
    referee = after_a_hit()
    say(referee, "A", faces=[5])
    say(referee, "A", faces=[2])
    assert prompts_of(referee, "B")[0].default["action"] == "recover"
    say(referee, "A", action="wait")
    say(referee, "B")
    say(referee, "A", faces=[9])
    say(referee, "B", faces=[2])
    default = prompts_of(referee, "B")[0].default
    assert (default["action"], default["weapon"]) == ("attack", "Sword")


INSIDE = {"ranges": [{"foe": 2, "range": 0}]}


@pytest.mark.parametrize(
    ("me", "foe", "expected"),
    [
        (SWORD, SWORD, {"action": "attack", "move": "strike", "heavy_hit": 0}),
        (armed("Sword", 18), SWORD, {"heavy_hit": 3}),
        (SWORD, {"creature": {"defence": 12, "armour": 9}}, {"heavy_hit": 3}),
        (SWORD, armed("Long spear"), {"move": "close_1"}),
        (armed("Long spear", carried=["Knife"], state=INSIDE), SWORD, {"weapon": "Knife"}),
        (armed("Sword", state={"dropped": ["Sword"]}), SWORD, {"action": "recover"}),
        (
            armed("Sword", carried=["Knife"], state={"dropped": ["Sword"]}),
            SWORD,
            {"action": "recover"},
        ),
        (armed("Sword", state=wounded("body major", "head major")), SWORD, {"action": "yield"}),
        (armed("Sword", state=wounded("body major", "head minor")), SWORD, {"action": "attack"}),
        (
            armed("Sword", state={"fallen": True}, also={"tactic": "cautious"}),
            SWORD,
            {"action": "play_for_time"},
        ),
    ],
)
def test_tactics(me, foe, expected):
    fight = duel(me, foe)
    assert expected.items() <= vars(declare(fight, named(fight, "A"), sees_numbers=True)).items()


def do(fight, deed):
    return sentences(fight, [entry.told.event() for entry in perform(JORUNE, fight, deed, 1)])


def test_wounds_by_hand():
    fight = duel(SWORD | {"armour": {"body": "Chainmail"}}, {})
    assert do(fight, GiveWound(location="right_arm", cause="an arrow")) == [
        "A takes a minor wound to the right arm (an arrow). A drops the Sword."
    ]
    assert do(duel(SWORD, {}), GiveWound(location="left_leg", severity="major")) == [
        "A takes a major wound to the left leg (mishap). The limb is useless."
    ]
    do(fight, RollDamage(location="body", roll=6, bonus=2))
    do(fight, RollDamage(location="body", roll=6, bonus=2, armour=False))
    assert wounds_of(fight, "A")[1:] == ["body minor", "body major"]
    with pytest.raises(FieldError, match="tail"):
        do(fight, GiveWound(location="tail"))


def test_healing_and_rest():
    fight = duel({"state": wounded("head critical", "body major", "left_leg minor")}, {})
    assert do(fight, Heal(wound="head:critical", how="one_grade")) == [
        "The critical wound to A’s head is now major."
    ]
    assert named(fight, "A").active
    do(fight, Rest())
    assert wounds_of(fight, "A") == ["head minor", "body minor"]
    do(fight, Heal(wound="body:minor"))
    assert wounds_of(fight, "A") == ["head minor"]
    with pytest.raises(FieldError):
        do(fight, Heal(wound="body:minor"))


def test_only_real_wounds_outlast_the_fight():
    state = wounded("head superficial", "body minor", cornered=True, behind=2)
    _, lasting = named(duel({"state": state}, {}), "A").lasting()
    assert lasting == JORUNE.states.validate_python(wounded("body minor"))


def test_every_label_shown_is_in_the_reference():
    def labels(working):
        return {working.label}.union(*map(labels, working.terms))

    shown = set()
    cast = [sample.sheet for sample in (*JORUNE.samples.party, *JORUNE.samples.bestiary)]
    for seed in range(4):
        chance = Random(seed)
        state = {"surprised": 2, "cornered": True, "behind": 4}
        sides = [
            {f"{s}{n}": chance.choice(cast) | {"state": state} for n in range(3)} for s in "AB"
        ]
        referee = referee_for(JORUNE, fight_of(JORUNE, *sides), Seating(dice=chance))
        for _ in range(8):
            referee.answer({prompt.id: {} for prompt in referee.record.prompts})
        shown = shown.union(*(labels(w) for entry in referee.entries for w in entry.workings))
    assert "ATT" in shown
    shown -= {condition.name for condition in JORUNE.conditions}
    assert shown <= {term for section in JORUNE.reference for term in section.terms}


def test_lasting_harm_grows_with_each_grade_above_superficial():
    grades = ("superficial", "minor", "major", "critical", "death")
    fighters = [named(duel({"state": wounded(f"body {grade}")}, {}), "A") for grade in grades]
    harms = [fighter.lasting_harm() for fighter in fighters]
    assert harms[0] == 0
    assert harms == sorted(set(harms))
