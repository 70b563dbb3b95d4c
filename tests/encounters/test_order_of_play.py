"""Effects, rounds and turns keep time, whatever the GM does in between."""

import pytest

from combat.encounters.fight import conditions, directing, playing
from combat.encounters.fight.standing import OneOff
from combat.encounters.models import Entrant
from combat.encounters.recap.summary import recap
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.errors import FieldError
from combat.rules.registry import SYSTEMS

SURE = {"base_chance": 200, "modifiers": {"psyche": 99, "strength": 0}}
FRAIL = {"hit_points": 3, "fortitude": 4, "modifiers": {"agility": 0}}


def gm_does(table, action, *arguments, **options):
    action(table.gm.member, table.encounter.pk, *arguments, **options)


def lay(table, bearer, name="Bless", **condition):
    gm_does(table, conditions.lay_one_off, table.fighter(bearer).id, OneOff(name=name, **condition))


def change(table, name, /, **standing):
    gm_does(table, directing.correct, table.fighter(name).id, standing=standing)


def add_foe(table, name="Latecomer"):
    entrant = Entrant(character=table.character(name, is_foe=True), side=1)
    gm_does(table, directing.add_fighters, [entrant])


def turns_under_effect(table, name, rounds=3):
    turns, last = 0, table.round + rounds
    while table.round <= last:
        if table.awaited[0] == name and table.fighter(name).effects:
            turns += 1
        table.wait()
    return turns


@pytest.fixture
def in_line(sit_down):
    """Ann, Bo and Cy act in that order, and then the thug."""
    table = sit_down("therion")
    for name, psyche in (("Ann", 90), ("Bo", 60), ("Cy", 30)):
        table.hero(name, sheet={"modifiers": {"psyche": psyche}})
    table.foe("Thug")
    table.start()
    return table


@pytest.mark.parametrize("bearer", ["Ann", "Cy"])
@pytest.mark.parametrize(
    "upset",
    [{}, {"initiative": 9000}, {"initiative": -9000}, {"presence": "fled"}],
    ids=["unchanged", "goes first", "goes last", "flees"],
)
def test_an_effect_covers_its_bearers_turns_whatever_becomes_of_the_last_to_act(
    in_line, bearer, upset
):
    in_line.wait(2)
    lay(in_line, bearer, rounds=1)
    change(in_line, "Bo", **upset)
    assert turns_under_effect(in_line, bearer) == 1


@pytest.mark.parametrize("system", SYSTEMS)
def test_an_effect_on_one_yet_to_come_waits_for_his_turns(sit_down, system):
    table = sit_down(system)
    table.hero("Mira")
    table.foe("Thug")
    table.foe("Latecomer", joins=3)
    table.start()
    lay(table, "Latecomer", rounds=2)
    assert turns_under_effect(table, "Latecomer", rounds=5) == 2


def test_laying_an_effect_again_renews_it(in_line):
    lay(in_line, "Cy", rounds=2, to="Dodge", modifier=5)
    in_line.wait(4)
    lay(in_line, "Cy", rounds=2, to="Dodge", modifier=5)
    assert [effect.modifier for effect in in_line.fighter("Cy").effects] == [5]
    assert turns_under_effect(in_line, "Cy") == 2


def test_of_two_effects_of_one_name_the_one_meant_ends(in_line):
    for sum_ in ("Dodge", "Damage"):
        lay(in_line, "Cy", to=sum_, modifier=5)
    gm_does(in_line, conditions.lift, [in_line.fighter("Cy").id], "Bless", "Damage")
    assert [effect.to for effect in in_line.fighter("Cy").effects] == ["Dodge"]


def test_after_the_last_foe_bleeds_out_a_newcomer_begins_the_next_round(sit_down):
    table = sit_down("therion")
    table.hero("Mira", sheet=SURE)
    table.foe("Thug", FRAIL)
    table.start()
    table.gm.answers("Mira", action="attack")
    # He loses 1 at the end of each round after the first, and dies at minus his Fortitude of 4.
    assert table.wait(4) == ["Mira"] * 4
    assert (table.round, table.fighter("Thug").dead, table.awaited) == (5, True, [])
    summary = recap(Viewer(table.loaded, is_gm=True))
    assert summary.outcome == "Victory for Party, in 1 round."
    add_foe(table)
    assert (table.round, table.wait(2)) == (6, ["Mira", "Latecomer"])


@pytest.mark.parametrize("system", ["jorune", "wheel"])
def test_after_the_last_foe_yields_a_newcomer_begins_the_next_round(sit_down, system):
    table = sit_down(system)
    table.hero("Mira")
    table.foe("Thug")
    table.start()
    table.gm.answers("Mira", action="wait")
    table.gm.answers("Thug", action="yield")
    assert (table.round, table.awaited) == (1, [])
    add_foe(table)
    assert (table.round, table.awaited) == (2, ["Mira", "Latecomer"])


def test_a_foe_is_felled_once_in_the_round_that_he_fell(sit_down):
    table = sit_down("therion")
    table.hero("Mira", sheet=SURE)
    table.foe("Thug", FRAIL)
    table.start()
    table.wait(2)
    table.gm.answers("Mira", action="attack")
    table.gm.answers("Mira", action="finish")
    tallies = recap(Viewer(table.loaded, is_gm=True)).blow_counts
    assert table.fighter("Thug").dead
    assert (tallies[1].felled, tallies[2].fell) == (1, 2)


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_hidden_foe_stays_hidden_until_he_is_sprung(sit_down, system):
    table = sit_down(system)
    table.hero("Mira")
    table.foe("Thug")
    table.foe("Lurker", hidden=True)
    table.start()
    table.gm.does("answer/", then="run")
    table.go_on(4)
    assert table.fighter("Lurker").hidden


def test_one_who_is_sprung_takes_the_turn_that_he_held(in_line):
    change(in_line, "Bo", hidden=True)
    assert in_line.wait(2) == ["Ann", "Cy"]
    change(in_line, "Bo", hidden=False)
    assert in_line.wait(4) == ["Bo", "Thug", "Ann", "Bo"]


@pytest.mark.parametrize("system", SYSTEMS)
def test_with_no_foe_in_sight_and_a_wave_due_the_gm_says_whether_to_go_on(sit_down, system):
    table = sit_down(system)
    table.hero("Mira")
    table.foe("Thug")
    table.foe("Latecomer", joins=3)
    table.start()
    change(table, "Thug", presence="yielded")
    assert (table.awaited, table.round) == ([], 1)
    table.gm.does("answer/")
    assert table.wait(2) == ["Mira", "Mira"]
    assert (table.round, table.fighter("Latecomer").presence) == (3, "present")


@pytest.mark.parametrize("system", ["jorune", "wheel"])
def test_the_gm_is_asked_for_a_foe_added_after_he_has_sealed(skirmish, system):
    table = skirmish(system)
    table.gm.answers("Thug", then="run")
    add_foe(table)
    assert table.awaited == ["Mira", "Tam", "Latecomer"]


@pytest.mark.parametrize("standing", [{"name": "ann"}, {"cover": "Ann"}])
def test_two_fighters_cannot_be_given_one_name(in_line, standing):
    with pytest.raises(FieldError, match="already called"):
        change(in_line, "Thug", **standing)


def test_undo_offers_the_same_choices_again(skirmish):
    table = skirmish("jorune")
    table.gm.answers("Thug", action="wait")
    table.quin.answers("Tam", action="wait")
    table.pat.answers("Mira", action="yield")
    table.gm.undoes()
    (prompt,) = table.loaded.record.prompts
    assert (prompt.filled_in["action"], prompt.default["action"]) == ("yield", "attack")


def test_a_roll_from_the_tray_disturbs_neither_undo_nor_redo(skirmish):
    table = skirmish("therion")
    table.pat.answers("Mira", action="wait")
    table.gm.undoes()
    seen = table.loaded.step.number
    playing.roll_freely(table.pat.member, table.encounter.pk, "1d6")
    table.gm.does("redo/", seen=seen)
    assert table.awaited == ["Tam"]
    playing.roll_freely(table.pat.member, table.encounter.pk, "1d8")
    table.gm.undoes()
    assert table.awaited == ["Mira"]
    assert sum(line.startswith("Pat rolls") for line in table.gm.log()) == 2


def test_a_roll_from_the_tray_moves_to_the_round_that_undo_or_redo_restores(skirmish):
    table = skirmish("therion")
    table.wait(3)
    playing.roll_freely(table.pat.member, table.encounter.pk, "1d6")
    table.gm.undoes()
    assert "Round 2" not in table.gm.sees("log.md")
    table.gm.redoes()
    assert "Pat rolls 1d6" in table.gm.sees("log.md").partition("## Round 2")[2]


@pytest.fixture
def half_landed(sit_down):
    """Mira has wounded the thug, and Tam has yet to say where his own blow lands."""
    table = sit_down("jorune")
    for name in ("Mira", "Tam"):
        table.hero(name, table.seat(name, real_dice=True), {"skills": {"Sword": 40}})
    table.foe("Thug")
    table.start()
    table.go_on()
    for name in ("Mira", "Tam"):
        table.gm.answers(name, faces=[5])
    while table.prompts("Mira"):
        table.gm.answers("Mira", faces=[5])
    assert set(table.awaited) == {"Tam"}
    return table


def test_a_wound_shows_on_the_card_as_soon_as_it_is_in_the_log(half_landed):
    assert len(half_landed.fighter("Thug").state.wounds) == 1


def test_a_correction_in_the_middle_of_a_round_holds(half_landed):
    table = half_landed
    gm_does(table, directing.correct, table.fighter("Thug").id, state={"wounds": []})
    assert table.fighter("Thug").state.wounds == []
    while table.prompts("Tam") and table.prompts("Tam")[0].is_roll:
        table.gm.answers("Tam", faces=[5])
    assert len(table.fighter("Thug").state.wounds) == 1


def test_a_waiting_result_keeps_its_dice_when_something_else_happens(skirmish):
    table = skirmish("therion")
    gm_does(table, directing.vet_results, wanted=True)
    table.pat.answers("Mira", action="attack")
    throws = table.loaded.record.proposal.throws
    change(table, "Tam", tactic="cautious")
    assert throws
    assert table.loaded.record.proposal.throws == throws


def test_an_effect_is_not_spent_on_an_attack_whose_dice_are_fixed(skirmish):
    table = skirmish("stance")
    table.pat.switches(real_dice="true")
    table.pat.answers("Mira", action="attack")
    lay(table, "Mira", rounds=1, to="Dice", modifier=-1)
    table.pat.answers("Mira", faces=[1, 2])
    while table.awaited[0] != "Tam":
        table.go_on()
    assert turns_under_effect(table, "Mira") == 1


def test_an_effect_laid_on_a_waiting_result_is_spent_on_it(skirmish):
    table = skirmish("therion")
    gm_does(table, directing.vet_results, wanted=True)
    table.pat.answers("Mira", action="attack")
    lay(table, "Mira", rounds=1, to="Chance to hit", modifier=-999)
    gm_does(table, directing.vet_results, wanted=False)
    assert table.gm.log()[-1].startswith("Mira misses")
    assert turns_under_effect(table, "Mira") == 0
