"""Undo and redo, what a fight leaves on the sheets, and what can never change it."""

import pytest

from characters.roster.characters import store_sheet
from characters.roster.models import Character
from combat.encounters.fight import directing
from combat.encounters.models import WoundHistory
from combat.rules.prompts.questions import ASK_ME
from combat.rules.registry import SYSTEMS
from tests.forms.browserless import resubmit


def moment(table):
    record = table.loaded.record
    log = [
        line for line in table.pat.log() if not line.startswith(("The GM undoes", "The GM redoes"))
    ]
    return record.now, record.exchange, [prompt.key for prompt in record.prompts], log


def on_the_roster(name):
    return Character.objects.get(name=name)


def end(table):
    table.gm.does("end/", regardless="true")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_step_to_the_end_is_undone_and_redone_exactly(skirmish, system):
    table = skirmish(system)
    wolf = table.character("Wolf", is_foe=True)
    moments = [moment(table)]
    for act in [
        lambda: table.gm.does("add/", who=wolf.pk, count=1, side=1),
        table.go_on,
        lambda: table.gm.edits("Mira", "effects", name="Dazzled", rounds=1),
        table.go_on,
        lambda: end(table),
    ]:
        act()
        moments.append(moment(table))
    for earlier in reversed(moments[:-1]):
        table.gm.undoes()
        assert moment(table) == earlier
    assert "nothing to undo" in table.gm.post("undo/").text
    assert on_the_roster("Mira").held_by == table.encounter.pk
    for later in moments[1:]:
        table.gm.redoes()
        assert moment(table) == later
    assert "nothing to redo" in table.gm.post("redo/").text
    assert on_the_roster("Mira").held_by is None


def test_everyone_sees_an_undo_and_a_new_step_leaves_nothing_to_redo(skirmish):
    table = skirmish("therion")
    table.pat.answers("Mira", action="flee")
    ear = table.quin.listens()
    assert "Mira flees" in ear.news()
    assert table.pat.post("undo/").status_code == 403
    table.gm.undoes()
    news = ear.news()
    assert ("The GM undoes what" in news, "Mira flees" in news) == (True, False)
    table.pat.answers("Mira", action="wait")
    assert table.gm.post("redo/").status_code == 409


def test_undo_tapped_twice_undoes_one_step(skirmish):
    table = skirmish("therion")
    table.wait(2)
    assert [table.gm.post("undo/", seen=3).status_code for _ in range(2)] == [204, 409]
    assert table.awaited == ["Tam"]


def test_an_undone_answer_arriving_again_stays_undone(skirmish):
    table = skirmish("therion")
    form = table.form("Mira", action="flee")
    table.pat.does("answer/", **form)
    table.gm.undoes()
    table.pat.post("answer/", **form)
    assert table.awaited == ["Mira"]


def test_wounds_and_gear_carry_into_the_next_fight(skirmish):
    table = skirmish("therion")
    table.gm.edits("Mira", "do-damage", damage=5)
    table.gm.arms("Mira", "Knife")
    assert on_the_roster("Mira").fighter().hit_points == 200
    end(table)
    table.prepare("The Bridge")
    table.enter(on_the_roster("Mira"))
    table.enter(on_the_roster("Thug"))
    table.start()
    assert (table.fighter("Mira").hit_points, table.fighter("Mira").weapon.name) == (195, "Knife")


def test_a_fight_ended_again_leaves_only_the_wounds_that_still_stand(skirmish):
    table = skirmish("therion")
    table.gm.does("add/", who=table.character("Ona").pk, count=1, side=0)
    table.gm.edits("Mira", "do-damage", damage=5)
    table.gm.edits("Ona", "do-damage", damage=5)
    end(table)
    table.gm.undoes(4)
    end(table)
    for character in map(on_the_roster, ["Mira", "Ona"]):
        assert (character.fighter().hit_points, character.held_by) == (200, None)


def test_a_latecomer_added_again_has_none_of_the_undone_ends_wounds(skirmish):
    table = skirmish("therion")
    ona = table.character("Ona", state={"lost": 1})
    table.gm.does("add/", who=ona.pk, count=1, side=0)
    table.gm.edits("Ona", "do-damage", damage=5)
    table.gm.arms("Ona", "Knife")
    end(table)
    table.gm.undoes(4)
    table.gm.does("add/", who=ona.pk, count=1, side=0)
    again = table.fighter("Ona")
    assert (again.hit_points, again.weapon.name) == (199, "Shortsword")


def test_undoing_to_when_a_player_was_away_offers_him_his_own_last_choice(skirmish):
    table = skirmish("jorune")
    table.go_on()
    while table.round == 1:
        table.go_on()
    own = table.prompts("Mira")[0]
    table.pat.switches(away="true")
    tactics = table.prompts("Mira")[0]
    table.gm.answers("Thug")
    table.pat.switches(away="false")
    table.gm.undoes(2)
    restored = table.prompts("Mira")[0]
    assert (restored.default, restored.advised, tactics.advised) == (own.default, True, False)
    table.gm.redoes(2)
    assert table.awaited == ["Mira", "Tam"]


def test_a_player_who_returns_while_a_result_waits_gets_no_tactics_default(sit_down):
    table = sit_down("jorune")
    pat = table.seat("Pat", away=True)
    for name in ("Mira", "Tam"):
        table.enter(table.character(name, player=pat.member, orders={"aim": ASK_ME}))
    table.foe("Thug", count=2)
    table.start()
    gm, fight = table.gm.member, table.encounter.pk
    directing.vet_results(gm, fight, wanted=True)
    for _ in range(30):
        if not table.loaded.record.proposal:
            table.gm.answers(table.awaited[-1])
        elif table.prompts("Mira"):
            break
        else:
            directing.confirm(gm, fight, None)
    pat.switches(away="false")
    assert table.loaded.record.proposal
    assert [prompt.advised for prompt in table.prompts("Mira")] == [True]


@pytest.mark.parametrize("since", ["rested", "fights elsewhere"])
def test_the_end_cannot_be_undone_once_a_character_has_moved_on(skirmish, since):
    table = skirmish("therion")
    table.gm.edits("Mira", "do-damage", damage=5)
    end(table)
    ended, steps, mira = table.encounter, table.steps, on_the_roster("Mira")
    if since == "rested":
        resubmit(table.gm.client, f"{table.home}characters/{mira.pk}/deeds/rest/")
    else:
        table.prepare()
        table.enter(mira)
        table.enter(on_the_roster("Thug"))
        table.start()
    table.encounter = ended
    assert "cannot be undone. Mira" in table.gm.post("undo/").text
    assert (table.steps, on_the_roster("Tam").held_by) == (steps, None)


def test_a_rehearsal_leaves_nothing(sit_down):
    table = sit_down("therion")
    pat = table.seat("Pat")
    table.hero("Mira", pat)
    table.foe("Thug")
    prepared, lobby = table.encounter, pat.listens(f"{table.home}lobby/")
    roster = list(Character.objects.values())
    table.start("rehearse")
    assert table.gm.is_asked("Mira") or table.gm.is_asked("Thug")
    assert pat.get().status_code == 404
    table.gm.edits("Mira", "do-damage", damage=5)
    end(table)
    table.gm.undoes()
    end(table)
    assert list(Character.objects.values()) == roster
    assert (lobby.news(), WoundHistory.objects.count()) == ("", 0)
    table.encounter = prepared
    table.start()
    assert table.address in lobby.news()
    assert table.fighter("Mira").hit_points == 200


@pytest.mark.parametrize("ended", [False, True])
def test_editing_the_bestiary_armoury_or_house_rules_changes_no_fight(skirmish, ended):
    table = skirmish("wheel")
    table.go_on(2)
    if ended:
        end(table)

    def shown():
        return [table.gm.sees(path) for path in ("log/", "log.md", "fighter/1/", "fighter/3/")]

    before, thug = shown(), on_the_roster("Thug")
    store_sheet(thug, thug.sheet.changed(health=1))
    sabre = table.campaign.items.get(name="Sabre")
    resubmit(table.gm.client, f"{table.home}armoury/{sabre.pk}/", {"damage": 9})
    table.campaign.house_rules = {"low_health": True}
    table.campaign.save()
    assert on_the_roster("Mira").sheet.weapon.damage == 9
    assert shown() == before
    table.gm.post("house-rules/")
    assert table.fighter("Thug").full_health == (900 if ended else 225)
