"""Answering prompts from the fight page."""

import html
import re

import pytest

from characters.campaigns.models import Role
from combat.rules.registry import SYSTEMS
from tests.encounters.tables import Person
from tests.forms.browserless import submitted


def tap(person, label):
    """What the button with that label posts, with its form's fields or its own values."""
    page = person.get().text
    (button,) = [b for b in re.findall(r"<button.*?</button>", page, re.DOTALL) if label in b]
    forms = [f for f in re.findall(r"<form.*?</form>", page, re.DOTALL) if button in f]
    own = re.findall(r'name="(\w+)" value="(\w+)"', button)
    values = re.findall(r'"(seen)": "?(\d+)', html.unescape(button))
    return dict(submitted("".join(forms), own + values).lists())


@pytest.mark.parametrize("system", SYSTEMS)
def test_each_page_is_filled_in_with_a_legal_answer(skirmish, system):
    table = skirmish(system)
    people = {"Mira": table.pat, "Tam": table.quin, "Thug": table.gm}
    for _ in range(8):
        if table.awaited:
            person, steps = people[table.awaited[0]], table.steps
            forms = re.findall(r"<form.*?</form>", person.get().text, re.DOTALL)
            form = next(form for form in forms if 'name="slots"' in form)
            person.does("answer/", **dict(submitted(form).lists()))
            assert table.steps == steps + 1
    assert any("Mira" in line and "Thug" in line for line in table.pat.log())


def test_only_its_own_player_and_the_gm_can_answer_a_prompt(skirmish, outsider):
    table = skirmish("jorune")
    mira, thug = table.form("Mira"), table.form("Thug")
    assert table.quin.post("answer/", **mira).status_code == 409
    assert table.pat.post("answer/", **thug).status_code == 409
    assert table.pat.post("answer/", **mira | thug | {"slots": ["Mira", "Thug"]}).status_code == 409
    assert Person(table, outsider).post("answer/", **mira).status_code == 404
    assert table.steps == 1
    assert "Answer for Mira" in table.gm.sees(f"prompt/{mira['Mira']}/")
    table.gm.does("answer/", **mira)
    assert table.awaited == ["Tam", "Thug"]


@pytest.mark.parametrize("then", ["run", "defaults"])
def test_only_the_gm_moves_the_fight_on(skirmish, then):
    table = skirmish("jorune")
    assert table.pat.post("answer/", **table.form("Mira"), then=then).status_code == 403
    assert table.pat.post("answer/").status_code == 403
    assert table.steps == 1


def test_a_repeat_changes_nothing_and_a_changed_one_is_late(skirmish):
    table = skirmish("therion")
    form = table.form("Mira", action="wait")
    table.pat.does("answer/", **form)
    table.pat.does("answer/", **form)
    late = table.pat.post("answer/", **form | {"Mira.action.pick": "flee"})
    assert (late.status_code, "Too late" in late.text) == (409, True)
    assert (table.steps, table.pat.log().count("Mira waits.")) == (2, 1)


def test_an_illegal_answer_is_explained_beside_its_control_and_none_is_taken(skirmish):
    table = skirmish("jorune")
    both = table.form("Mira") | table.form("Thug", heavy_hit=6) | {"slots": ["Mira", "Thug"]}
    reply = table.gm.post("answer/", **both)
    assert (reply.status_code, table.steps) == (422, 1)
    assert re.search(r'id="Thug-heavy_hit-error"[^/]*from 0 to 5', reply.text)


def test_a_sealed_choice_can_be_changed_by_its_owner_until_the_reveal(skirmish):
    table = skirmish("jorune")
    first = table.form("Mira", action="flee")
    table.pat.does("answer/", **first)
    change = tap(table.pat, "Change my choice")
    assert table.quin.post("reopen/", **change).status_code == 409
    table.pat.does("reopen/", **change)
    assert table.prompts("Mira")[0].filled_in["action"] == "flee"
    table.pat.does("answer/", **first)
    assert table.pat.is_asked("Mira"), "The old answer, arriving again, must not seal it."
    table.pat.answers("Mira", action="wait")
    change = tap(table.pat, "Change my choice")
    table.go_on()
    assert "revealed" in table.pat.post("reopen/", **change).text
    assert "Mira waits." in table.quin.log()
    assert table.fighter("Mira").presence == "present"


def test_the_gm_seals_his_own_choices_before_those_of_a_player_with_no_phone(sit_down):
    table = sit_down("jorune")
    table.hero("Mira", table.seat("Pat", phone=False))
    table.foe("Thug")
    table.start()
    assert (table.gm.is_asked("Thug"), table.gm.is_asked("Mira")) == (True, False)
    table.gm.answers("Thug", then="run")
    assert table.gm.is_asked("Mira")


def test_an_away_players_character_is_the_gms_until_he_is_back(skirmish):
    table = skirmish("therion")
    table.pat.switches(away="true")
    assert (table.gm.is_asked("Mira"), table.pat.is_asked("Mira")) == (True, False)
    table.pat.switches(away="false")
    assert (table.gm.is_asked("Mira"), table.pat.is_asked("Mira")) == (False, True)


def test_going_on_with_defaults_keeps_what_was_chosen(skirmish):
    table = skirmish("jorune")
    table.pat.answers("Mira", action="wait")
    table.go_on()
    log = table.pat.log()
    assert (table.round, "Mira waits." in log, "Tam waits." in log) == (2, True, False)


def test_going_on_with_defaults_tapped_twice_plays_one_turn(skirmish):
    table = skirmish("therion")
    form = tap(table.gm, "Go on with defaults")
    table.gm.does("answer/", **form)
    table.gm.post("answer/", **form)
    assert table.awaited == ["Tam"]


def test_playing_a_paused_round_tapped_twice_plays_it_once(sit_down):
    table = sit_down("wheel")
    table.hero("Mira", state={"helpless": True})
    table.foe("Thug", state={"helpless": True})
    table.start()
    form = tap(table.gm, "Play the next round")
    table.gm.does("answer/", **form)
    played = table.round
    table.gm.post("answer/", **form)
    assert (table.round, table.steps) == (played, 2)


def test_a_run_plays_the_gms_fighters_up_to_a_players_turn(skirmish):
    table = skirmish("therion", count=3)
    table.wait(2)
    table.gm.answers(table.awaited[0], then="run")
    assert (table.round, table.awaited, table.steps) == (2, ["Mira"], 4)
    blows = [line for line in table.pat.log() if re.match(r"Thug \d [a-z ]+ (Mira|Tam)", line)]
    assert sorted(blow[:6] for blow in blows) == ["Thug 1", "Thug 2", "Thug 3"]


def test_real_dice_can_be_put_down_in_the_middle_of_a_roll(skirmish):
    table = skirmish("therion")
    table.pat.switches(real_dice="true")
    table.pat.answers("Mira")
    typed = table.form("Mira", faces=[1])
    assert "Roll to hit" in table.pat.sees()
    table.pat.switches(real_dice="false")
    assert table.awaited == ["Tam"]
    assert table.pat.post("answer/", **typed).status_code == 409
    assert len([line for line in table.pat.log() if re.match("Mira (hits|misses)", line)]) == 1


def test_one_roll_can_be_left_to_the_app(skirmish):
    table = skirmish("therion")
    table.pat.switches(real_dice="true")
    table.pat.answers("Mira")
    table.pat.does("answer/", **tap(table.pat, "Let the app roll"))
    assert table.awaited == ["Tam"]


def test_a_standing_order_answers_the_open_prompt_and_is_its_owners_to_give(skirmish):
    table = skirmish("stance")
    table.gm.switches(real_dice="true")
    table.wait(2)
    table.gm.answers("Thug", target="Mira", attack="standard", lunge=False)
    table.gm.answers("Thug", faces=[5, 6])
    assert table.prompts("Mira")[0].title == "Defend against"
    assert table.quin.post("fighter/1/orders/", defend="keep").status_code == 403
    assert table.pat.post("fighter/3/orders/", defend="keep").status_code == 403
    assert table.pat.post("fighter/1/orders/", defend="dance").status_code == 409
    table.pat.does("fighter/1/orders/", defend="keep")
    assert (table.round, table.fighter("Mira").stance) == (2, 3)


def test_an_ally_is_handed_to_a_player_and_taken_back(skirmish):
    table = skirmish("jorune", count=2)
    table.gm.edits("Thug 2", "standing", side=0, player=table.pat.member.pk)
    table.pat.answers("Mira")
    assert (table.pat.is_asked("Thug 2"), table.gm.is_asked("Thug 2")) == (True, False)
    assert table.quin.post("answer/", **table.form("Thug 2")).status_code == 409
    table.gm.edits("Thug 2", "standing", player="")
    assert table.pat.post("answer/", **table.form("Thug 2")).status_code == 409
    assert table.gm.is_asked("Thug 2")


def test_of_two_gms_the_first_to_answer_counts_and_neither_undoes_unseen(skirmish):
    table = skirmish("jorune")
    second = table.seat("Greg", Role.GM)
    ear, form = second.listens(), table.form("Thug", action="wait")
    assert second.is_asked("Thug")
    ear.news()
    table.gm.does("answer/", **form)
    assert "Change my orders" in ear.news()
    assert second.post("answer/", **form).status_code == 409
    assert second.post("undo/", seen=1).status_code == 409
    second.undoes()
    assert table.gm.is_asked("Thug")


def test_a_result_waits_for_the_gm_who_can_change_its_dice(skirmish):
    table = skirmish("therion")
    table.gm.does("vetting/", wanted="true")
    table.pat.switches(real_dice="true")
    table.pat.answers("Mira")
    table.pat.answers("Mira", faces=[100])
    assert "Mira misses Thug" in table.gm.sees()
    assert "Mira misses" not in table.pat.sees()
    (throw,) = table.loaded.record.proposal.throws
    dice = {"slots": "die", "die": throw.id, "seen": table.steps}
    assert table.pat.post("confirm/", **dice).status_code == 403
    assert table.gm.post("confirm/", **dice, **{"die.faces.faces": 101}).status_code == 422
    table.gm.does("confirm/", **dice, **{"die.faces.faces": 1})
    assert table.fighter("Thug").state.lost == 0
    confirm = tap(table.gm, ">Confirm<")
    table.gm.does("confirm/", **confirm)
    assert table.gm.post("confirm/", **confirm).status_code == 409
    assert (table.fighter("Thug").state.lost, table.awaited) == (8, ["Tam"])


def test_odds_are_given_for_ones_own_prompt_against_an_opened_foe(skirmish):
    table = skirmish("therion", sheet={"agility": 2, "skills": {"Dodge": 2}})
    form = table.form("Mira")
    assert "%" not in table.pat.sees("odds/", **form)
    # The author's example: a chance of 70% against a Dodge of 15%.
    assert "55%" in table.gm.sees("odds/", **form)
    table.gm.marks("open", "Thug")
    assert "55%" in table.pat.sees("odds/", **form)
    assert table.quin.get("odds/", **form).json() == {}
    assert table.steps == 2


@pytest.mark.parametrize("system", SYSTEMS)
def test_opening_a_fight_and_undoing_never_run_the_rules(skirmish, system, monkeypatch):
    table = skirmish(system)
    table.go_on(2)
    monkeypatch.setattr(type(SYSTEMS[system]), "exchange", lambda *_: pytest.fail("It ran."))
    for person in (table.gm, table.pat):
        assert "Mira" in person.listens().news()
        for path in ("", "log/", "fighter/1/", "recap/", "replay/1/"):
            assert "Mira" in person.sees(path)
    table.gm.undoes(2)
    table.gm.redoes(2)
