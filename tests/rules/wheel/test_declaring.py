"""What is declared, what its defaults are, and what the GM's changes do to it."""

from dataclasses import replace
from random import Random

import pytest

from combat.rules.live.corrections import Corrected, Enters
from combat.rules.live.seats import Answerer, Seating
from tests.rules.playing import fight_of, log_of, prompts_of, referee_for, say
from tests.rules.wheel.cast import ARCHER, JAIN, TROLLOC, WHEEL, duel, keep

TOUGH = {"health": 9999}
CUTPURSE = TROLLOC | TOUGH | {"carried": ["Sling"]}


def seated(fight):
    """A player runs Jain, the GM runs the rest, and the app rolls."""
    return referee_for(WHEEL, fight, Seating(Answerer(), {1: Answerer(player=True)}, Random(1)))


def finish_round(referee):
    now = referee.record.now.round
    while referee.record.now.round == now:
        referee.answer({prompt.id: {} for prompt in referee.record.prompts})


def asked(referee, name="Jain"):
    (prompt,) = prompts_of(referee, name)
    return prompt


def shares(referee, name="Jain"):
    return [(share.label, share.fighter) for share in asked(referee, name).controls[0].shares]


@pytest.mark.parametrize(
    ("foe", "guards"),
    [
        (TROLLOC, False),
        (ARCHER, True),
        (CUTPURSE, True),
        (ARCHER | {"also": {"hidden": True}}, False),
        (ARCHER | {"also": {"presence": "waiting"}}, False),
        (ARCHER | {"state": {"lost": 100}}, False),
    ],
)
def test_he_guards_by_default_when_a_foe_in_sight_carries_a_missile_weapon(foe, guards):
    fight = fight_of(WHEEL, {"Jain": JAIN, "Elwy": ARCHER}, {"Narg": TROLLOC, "Grub": foe})
    assert asked(seated(fight)).default["guard"] == guards


def test_he_guards_against_an_archer_who_appears_later_and_after_he_has_shot_and_hidden():
    foes = {"Narg": TROLLOC | TOUGH, "Grub": ARCHER | {"also": {"hidden": True}}}
    referee = seated(fight_of(WHEEL, {"Jain": JAIN | TOUGH}, foes))
    say(referee, "Grub", action="attack")
    finish_round(referee)
    assert asked(referee).default["guard"]
    say(referee, "Jain", guard=False)
    referee.correct(Corrected(3, {"hidden": True}))
    say(referee, "Grub", action="wait")
    finish_round(referee)
    assert asked(referee).default["guard"]


def test_jain_learns_that_the_trollocs_do_not_defend_before_he_splits_his_points():
    referee = seated(keep())
    say(referee, "Narg", no_defence=True)
    say(referee, "Grub", no_defence=True)
    assert not log_of(referee)
    say(referee, "Jain", target=2)
    assert log_of(referee) == [f"{name} attacks and does not defend." for name in ("Narg", "Grub")]
    assert shares(referee) == [("Attack undefended", 2), *[("Defend against", n) for n in (2, 3)]]
    assert not prompts_of(referee, "Narg")


def test_everyone_defends_unless_he_says_otherwise():
    referee = seated(duel())
    say(referee, "Narg")
    say(referee, "Jain")
    assert shares(referee) == [("Attack", 2), ("Defend against", 2)]


def test_with_the_sources_stage_each_says_whom_he_defends_against_once_he_knows_who_attacks():
    referee = seated(keep(JAIN | TOUGH, TROLLOC | TOUGH, defence_stage=True))
    for name in ("Narg", "Grub", "Jain"):
        say(referee, name)
    assert [(prompt.who, prompt.title) for prompt in referee.record.prompts] == [
        (who, "Announce your defence") for who in (1, 2)
    ]
    say(referee, "Narg", ignored=[1])
    say(referee, "Jain", ignored=[3])
    assert shares(referee) == [("Attack undefended", 2), ("Defend against", 2)]

    finish_round(referee)
    for name in ("Narg", "Grub", "Jain"):
        say(referee, name)
    assert not prompts_of(referee, "Jain")
    say(referee, "Narg")
    assert not prompts_of(referee, "Jain")


def test_a_further_target_is_not_carried_into_the_next_round():
    referee = seated(keep(JAIN | TOUGH, TROLLOC | TOUGH))
    say(referee, "Jain", target=2, further=[3])
    finish_round(referee)
    for name in ("Narg", "Grub"):
        say(referee, name)
    say(referee, "Jain", target=2)
    assert [foe for label, foe in shares(referee) if label == "Attack"] == [2]


def test_the_default_weapon_is_the_one_in_hand_and_not_the_last_one_used():
    referee = seated(duel(JAIN | TOUGH | {"carried": ["Scimitar"]}, TROLLOC | TOUGH))
    finish_round(referee)
    referee.correct(Corrected(1, state={"weapon": "Scimitar"}))
    assert asked(referee).default["weapon"] == "Scimitar"


def test_the_gm_is_asked_for_a_foe_added_after_he_has_sealed():
    referee = seated(duel())
    referee.answer({asked(referee, "Narg").id: {}}, run=True)
    referee.correct(Enters(3, replace(referee.record.now.combatants[2], id=3, name="Grub")))
    assert [prompt.who for prompt in referee.record.prompts] == [1, 3]


@pytest.mark.parametrize(
    "correction",
    [
        Corrected(2, {"presence": "removed"}),
        Corrected(2, {"presence": "yielded"}),
        Corrected(2, {"hidden": True}),
        Corrected(2, {"side": 0}),
        Corrected(2, {"out_of_melee": True}),
        Corrected(2, state={"lost": 9999}),
        Corrected(1, state={"weapon": "Scimitar"}),
    ],
)
def test_one_whose_attack_the_gm_thwarts_declares_again(correction):
    referee = seated(keep(JAIN | TOUGH | {"carried": ["Scimitar"]}, TROLLOC | TOUGH))
    for name in ("Narg", "Grub"):
        say(referee, name)
    say(referee, "Jain", target=2)
    referee.correct(correction)
    assert asked(referee).title == "Declare your action"
    say(referee, "Jain", target=3)
    if prompts_of(referee, "Narg") and asked(referee, "Narg").title == "Declare your action":
        say(referee, "Narg", action="wait")
    assert ("Attack", 3) in shares(referee)
    assert ("Defend against", 1) in shares(referee, "Grub")


def test_a_sealed_split_is_asked_for_again_when_a_new_attacker_turns_on_him():
    fight = fight_of(
        WHEEL, {"Jain": JAIN, "Dan": JAIN, "Ban": JAIN}, {"Narg": TROLLOC, "Grub": TROLLOC}
    )
    referee = seated(fight)
    for name, target in {"Jain": 4, "Dan": 4, "Ban": 4, "Narg": 1, "Grub": 2}.items():
        say(referee, name, target=target)
    say(referee, "Jain")
    referee.correct(Corrected(2, {"presence": "removed"}))
    say(referee, "Grub", target=1)
    assert ("Defend against", 5) in shares(referee)


def test_one_who_is_cornered_after_declaring_flight_declares_again():
    referee = seated(keep())
    for name in ("Narg", "Grub"):
        say(referee, name)
    say(referee, "Jain", action="flee")
    referee.correct(Corrected(1, state={"cornered": True}))
    assert asked(referee).title == "Declare your action"


def test_only_a_foe_whom_some_weapon_cannot_reach_has_a_condition():
    jain = JAIN | {"skills": {"Blades": 40, "Bow": 9}, "carried": ["Scimitar", "Bow", "Axe"]}
    far = ARCHER | {"also": {"out_of_melee": True}}
    referee = seated(fight_of(WHEEL, {"Jain": jain}, {"Narg": TROLLOC, "Grub": far}))
    (targets,) = [control for control in asked(referee).controls if control.name == "target"]
    assert [option.when[0].get("weapon") for option in targets.options] == [None, ["Bow"]]


@pytest.mark.parametrize("action", ["flee", "yield"])
def test_one_who_is_made_helpless_after_declaring_does_not_leave(action):
    referee = seated(keep(JAIN | TOUGH))
    for name in ("Narg", "Grub"):
        say(referee, name)
    say(referee, "Jain", action=action)
    referee.correct(Corrected(1, state={"helpless": True}))
    assert referee.record.now.round == 2
    assert referee.now().fighters[1].presence == "present"


def test_not_defending_is_not_carried_into_the_next_round():
    referee = seated(duel(JAIN | TOUGH, TROLLOC | TOUGH))
    say(referee, "Jain", no_defence=True)
    finish_round(referee)
    assert not asked(referee).default["no_defence"]
