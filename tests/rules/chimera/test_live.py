from random import Random

import pytest

from combat.rules.core.errors import FieldError
from combat.rules.live.corrections import Corrected, Truce
from combat.rules.live.seats import Seating
from combat.rules.systems.chimera.deeds import Cure, Wound
from tests.rules.chimera.cast import (
    CHIMERA,
    DWARF,
    GOBLIN,
    HEALER,
    live,
    play,
    state,
    totals,
    wanted,
    wounded,
)
from tests.rules.playing import fight_of, log_of, referee_for, sample_fight, say

DYING = wounded(DWARF, 10, condition="dying")


def test_the_dwarf_takes_severity_2_then_3_and_10():
    referee = live({"Goblin": GOBLIN}, {"Dwarf": DWARF})
    for wounds in ([2], [2, 3]):
        play(referee, "Goblin", 12, 10)
        assert state(referee, "Dwarf").wounds == wounds
        play(referee, "Dwarf", action="wait")
    play(referee, "Goblin", 12, 10)
    assert state(referee, "Dwarf").wounds == [2, 3, 10]
    assert wanted(referee) == [("Dwarf", "Knock-out save roll")]
    say(referee, "Dwarf", faces=[12])
    assert log_of(referee)[-3:] == [
        "Goblin cuts down Dwarf for 10 against DR 1 (Great sword): a wound of severity 10. "
        "Dwarf is knocked out.",
        "Dwarf makes the save with a boost, and is only stunned.",
        "Dwarf comes round, but is out of this fight.",
    ]
    assert CHIMERA.is_over(referee.now())


def test_initiative_is_one_d20_for_the_fight():
    referee = referee_for(CHIMERA, fight_of(CHIMERA, {"Goblin": GOBLIN}, {"Dwarf": DWARF}))
    say(referee, "Goblin", faces=[4])
    say(referee, "Dwarf", faces=[5])
    for name in ("Dwarf", "Goblin") * 2:
        assert wanted(referee) == [(name, "Your turn")]
        play(referee, name, action="wait")


def test_a_blow_keeps_each_fighters_figures_his_own():
    referee = live({"Goblin": GOBLIN}, {"Dwarf": DWARF})
    play(referee, "Goblin", 12, 10)
    assert [(w.label, w.value, w.who) for w in referee.entries[-1].workings] == [
        ("Target number", 12, 1),
        ("Attack", 12, 1),
        ("Damage", 10, 1),
        ("Damage resistance", 5, 2),
    ]


def test_the_victim_rolls_his_own_save_for_a_wound_by_hand():
    referee = live({"Goblin": GOBLIN}, {"Dwarf": DWARF, "Osk": HEALER})
    referee.do(Wound(amount=35, cause="rockfall"), 2)
    assert wanted(referee) == [("Dwarf", "Knock-out save roll")]
    say(referee, "Dwarf", faces=[8])
    assert state(referee, "Dwarf").condition == "unconscious"
    assert wanted(referee) == [("Goblin", "Your turn")]


def test_a_wound_by_hand_in_the_middle_of_a_blow_loses_no_die():
    referee = live({"Goblin": GOBLIN}, {"Dwarf": DWARF, "Osk": HEALER})
    play(referee, "Goblin", 12, target=2)
    referee.do(Wound(amount=9, counts_as="severity"), 3)
    say(referee, "Goblin", faces=[10])
    say(referee, "Osk", faces=[1])
    assert (state(referee, "Dwarf").wounds, state(referee, "Osk").condition) == ([2], "dying")
    assert wanted(referee) == [("Dwarf", "Your turn")]


def test_he_chooses_again_if_the_gm_takes_his_target_away():
    referee = live({"Goblin": GOBLIN}, {"Dwarf": DWARF, "Osk": HEALER})
    play(referee, "Goblin", target=3)
    referee.correct(Corrected(3, {"presence": "removed"}))
    play(referee, "Goblin", 12, 10)
    assert state(referee, "Dwarf").wounds == [2]


def test_heal_as_a_turn_gets_one_try_at_each_wound():
    referee = live({"Osk": HEALER, "Dwarf": wounded(DWARF, 1, 3)}, {"Goblin": GOBLIN})
    play(referee, "Osk", 14, action="heal", target=2, wound=2)
    assert state(referee, "Dwarf").wounds == [1, 1]
    with pytest.raises(FieldError):
        say(referee, "Dwarf", action="heal", target=2, wound=2)
    play(referee, "Dwarf", 18, action="heal", target=2, wound=1)
    assert (state(referee, "Dwarf").wounds, state(referee, "Dwarf").tried) == ([1], [1])
    play(referee, "Goblin", action="wait")
    assert referee.record.prompts[0].default["action"] == "attack"


def test_only_his_own_wounds_are_offered_by_number():
    referee = live({"Osk": wounded(HEALER, 1), "Dwarf": wounded(DWARF, 3)}, {"Goblin": GOBLIN})
    (option,) = referee.record.prompts[0].controls[-1].options
    assert option.notes == {"1": "severity 1", "2": "serious"}


def test_the_unconscious_who_are_treated_stay_out_of_this_fight():
    dwarf = wounded(DWARF, 7, condition="unconscious")
    referee = live({"Osk": HEALER, "Dwarf": dwarf}, {"Goblin": GOBLIN})
    play(referee, "Osk", 13, action="heal")
    assert (state(referee, "Dwarf").wounds, state(referee, "Dwarf").condition) == ([6], "woken")
    assert wanted(referee) == [("Goblin", "Your turn")]


def test_healing_by_hand_can_put_him_back_in_the_fight():
    referee = live({"Osk": HEALER, "Dwarf": DYING}, {"Goblin": GOBLIN})
    referee.do(Cure(points=8), 2)
    play(referee, "Osk", action="wait")
    assert (wanted(referee), state(referee, "Dwarf").wounds) == ([("Dwarf", "Your turn")], [2])


@pytest.mark.parametrize(("roll", "fate"), [(5, "dead"), (6, "unconscious")])
def test_after_the_fight_the_best_healer_makes_the_one_roll(roll, fate):
    referee = live({"Goblin": GOBLIN}, {"Wren": {}, "Osk": HEALER, "Dwarf": DYING})
    play(referee, "Goblin", action="flee")
    assert not CHIMERA.is_over(referee.now())
    assert wanted(referee) == [("Osk", "Heal roll")]
    say(referee, "Osk", faces=[roll])
    assert state(referee, "Dwarf").condition == fate
    assert CHIMERA.is_over(referee.now())


@pytest.mark.parametrize(("roll", "fate"), [(5, "dead"), (6, "unconscious")])
def test_the_one_roll_can_be_a_turn_and_is_not_made_again(roll, fate):
    referee = live({"Osk": HEALER, "Dwarf": DYING}, {"Goblin": GOBLIN})
    play(referee, "Osk", roll, action="tend")
    assert state(referee, "Dwarf").condition != "dead"
    play(referee, "Goblin", action="yield")
    assert (state(referee, "Dwarf").condition, wanted(referee)) == (fate, [])


def test_the_stunned_wake_to_tend_their_own_and_do_not_restart_the_fight():
    osk = wounded(HEALER, 5, condition="stunned")
    referee = live({"Goblin": GOBLIN}, {"Wren": {}, "Osk": osk, "Dwarf": DYING})
    referee.correct(Corrected(2, {"presence": "fled"}))
    say(referee, "Osk", faces=[11])
    assert state(referee, "Dwarf").condition == "unconscious"
    assert CHIMERA.is_over(referee.now())


def test_the_victors_may_save_those_who_have_nobody():
    referee = live({"Osk": HEALER}, {"Goblin": GOBLIN, "Dwarf": DYING, "Wren": DYING})
    referee.correct(Corrected(2, {"presence": "fled"}))
    assert referee.record.prompts[0].default == {"patients": []}
    play(referee, "Osk", 6, patients=[4])
    assert [state(referee, name).condition for name in ("Dwarf", "Wren")] == ["dead", "unconscious"]


def test_a_truce_settles_the_fallen_too():
    referee = live({"Osk": HEALER, "Dwarf": DYING}, {"Goblin": GOBLIN})
    referee.correct(Truce(0, called=True))
    assert wanted(referee) == [("Osk", "Heal roll")]


def test_every_label_shown_has_its_rule():
    referee = referee_for(CHIMERA, sample_fight(CHIMERA), Seating(dice=Random(2)))
    while not CHIMERA.is_over(referee.now()):
        referee.answer({prompt.id: {} for prompt in referee.record.prompts}, run=True)
    shown = [working for entry in referee.entries for working in entry.workings]
    shown += [t.working for f in referee.now().fighters.values() for t in totals(f).values()]
    labels = {part.label for working in shown for part in (working, *working.terms)}
    assert {"Knock-out save roll", "minimum"} <= labels
    assert labels <= {term for section in CHIMERA.reference for term in section.terms}


def test_severity_stops_at_one_past_the_limit_under_the_house_rule():
    referee = live({"Goblin": GOBLIN}, {"Dwarf": wounded(DWARF, 2, 3)}, severity_stops=True)
    play(referee, "Goblin", 12, 10)
    assert state(referee, "Dwarf").wounds == [2, 3, 7]
    assert wanted(referee) == [("Dwarf", "Knock-out save roll")]
    referee.do(Wound(amount=30, counts_as="severity"), 1)
    assert state(referee, "Goblin").wounds == [5]


@pytest.mark.parametrize(("wounds", "bedridden"), [((6, 5), False), ((6, 6), True)])
def test_at_movement_0_he_is_bedridden_and_cannot_flee(wounds, bedridden):
    referee = live({"Dwarf": wounded(DWARF, *wounds)}, {"Goblin": GOBLIN})
    dwarf = referee.now().fighters[1]
    assert dwarf.bedridden == ("bedridden" in dwarf.appearance().signs) == bedridden
    actions = [option.value for option in referee.record.prompts[0].controls[0].options]
    assert ("flee" in actions) != bedridden


@pytest.mark.parametrize(("action", "target"), [("attack", 4), ("heal", 2)])
def test_he_chooses_again_if_his_target_is_removed_before_the_roll(action, target):
    referee = live({"Healer": HEALER, "Dwarf": wounded(DWARF, 1)}, {"Goblin": GOBLIN, "Last": {}})
    say(referee, "Healer", action=action, target=target)
    referee.correct(Corrected(target, {"presence": "removed"}))
    assert wanted(referee) == [("Healer", "Your turn")]


def test_with_a_wave_uncalled_the_one_roll_for_the_dying_waits_for_the_gm():
    wave = {"also": {"presence": "waiting"}}
    referee = live({"Healer": HEALER, "Dwarf": DYING}, {"Goblin": GOBLIN, "Wave": wave})
    say(referee, "Healer", action="wait")
    say(referee, "Goblin", action="yield")
    assert (referee.record.lull, wanted(referee)) == (True, [])
    assert state(referee, "Dwarf").condition == "dying"
    referee.answer({})
    assert wanted(referee) == [("Healer", "Heal roll")]


def test_in_a_lull_a_save_is_rolled_and_nothing_more():
    wave = {"also": {"presence": "waiting"}}
    referee = live({"Goblin": GOBLIN}, {"Dwarf": wounded(DWARF, 2, 3), "Wave": wave})
    play(referee, "Goblin", 12, 10)
    say(referee, "Dwarf", faces=[1])
    assert (referee.record.lull, wanted(referee)) == (True, [])
    assert state(referee, "Dwarf").condition == "dying"


@pytest.mark.parametrize(("face", "result"), [(12, "stunned"), (8, "unconscious"), (7, "dying")])
def test_every_save_waits_to_be_confirmed(face, result):
    referee = live({"Goblin": GOBLIN, "Other": {}}, {"Dwarf": wounded(DWARF, 2, 3), "Last": {}})
    play(referee, "Goblin", 12, 10, target=3)
    referee.record.vetting = True
    say(referee, "Dwarf", faces=[face])
    assert state(referee, "Dwarf").condition == "felled"
    referee.confirm({})
    assert state(referee, "Dwarf").condition == result


def test_unarmed_is_as_the_campaign_has_it():
    sheet = CHIMERA.sheet(**GOBLIN, innate_versions={"Unarmed": {"name": "Fists", "die": 6}})
    assert {name: w.die for name, w in sheet.weapons.items()} == {"Great sword": 12, "Fists": 6}
