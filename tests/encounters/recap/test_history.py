"""A character's history of wounds, and encounter cards."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from combat.encounters.fight import steps
from combat.encounters.recap.cards import cards
from combat.encounters.recap.character_history import account_for, wound_histories_of
from combat.encounters.recap.summary import recap
from combat.encounters.visibility.viewer import Viewer
from tests.encounters.recap.fights import Fought

ONE_SYSTEM = pytest.mark.parametrize("campaign", ["therion"], indirect=True)


def test_history_has_every_wound_and_follows_undo_and_redo(gm, party, foes, at, player_client):
    fight, hero = Fought(gm, party[:1], foes(6)).play(), party[0]
    assert not wound_histories_of(gm, hero)
    fight.end()
    account = account_for(gm, wound_histories_of(gm, hero).get())
    taken = recap(Viewer(fight.loaded, is_gm=True)).blow_counts[1].taken
    assert len(account.mishaps) >= taken > 0
    assert all(hero.name in mishap.text for mishap in account.mishaps)
    assert account.mishaps[0].text in player_client.get(at("history", hero)).text
    steps.undo(gm, fight.pk)
    assert "No fights yet" in player_client.get(at("history", hero)).text
    steps.redo(gm, fight.pk)
    assert account_for(gm, wound_histories_of(gm, hero).get()) == account


@ONE_SYSTEM
def test_a_rehearsal_leaves_no_history(gm, party, foes):
    Fought(gm, party, foes(), rehearsal=True).play().end()
    assert not wound_histories_of(gm, party[0])


@ONE_SYSTEM
def test_only_his_player_learns_of_a_fight_in_disguise(gm, player, make_member, party, foes):
    fight = Fought(gm, party, foes())
    fight.correct(1, cover="A masked rider")
    fight.end()
    members = gm, player, make_member(gm.campaign, "Quin")
    assert [wound_histories_of(member, party[0]).count() for member in members] == [1, 1, 0]


@ONE_SYSTEM
def test_the_sheet_leads_to_a_history_whose_queries_do_not_grow(
    gm, party, foes, at, player_client, outsider_client, gm_client, bestiary
):
    history, counts = at("history", party[0]), []
    sheet = reverse("roster:character", args=[gm.campaign_id, party[0].pk])
    assert history in player_client.get(sheet).text
    for fights in (1, 21):
        for _ in range(fights):
            Fought(gm, party[:1], foes(joins=None)).end()
        with CaptureQueriesContext(connection) as queries:
            page = player_client.get(history)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert "1–20 of 22" in page.text
    assert outsider_client.get(history).status_code == 404
    assert gm_client.get(at("history", bestiary["Wolf"])).status_code == 404


@pytest.mark.parametrize("campaign", ["jorune"], indirect=True)
def test_a_creatures_card_has_all_its_attacks_and_its_chart(gm, party, foes, at, gm_client):
    page = gm_client.get(at("cards", Fought(gm, party, foes(kind="Ridgeback")))).text
    assert all(f"<td>{name}</td>" in page for name in ("Claws", "Bite", "Tail", "Belly"))


def test_each_kind_of_fighter_gets_one_card(
    gm, party, foes, bestiary, at, gm_client, player_client
):
    encounter = gm.campaign.encounters.create(name="Everything", notes="<i>At dusk</i>")
    assert "Nobody to print" in gm_client.get(at("cards", encounter)).text
    waves = [foes(2, kind, joins=joins) for kind in bestiary for joins in (1, 3)]
    encounter.entrants.add(*waves, bulk=False)
    assert [(card.name, len(card.fighters), card.notes) for card in cards(encounter)] == [
        (foe.name, 4, foe.notes) for foe in bestiary.values()
    ]
    assert "&lt;i&gt;At dusk" in gm_client.get(at("cards", encounter)).text
    assert player_client.get(at("cards", encounter)).status_code == 403
    running = Fought(gm, party, foes(3)).play(2)
    assert gm_client.get(at("cards", running)).text.count("<article") == len(party) + 1


def test_a_card_has_its_own_fighters_notes_whatever_he_is_called(sit_down):
    table = sit_down("therion")
    table.enter(table.character("Mira", notes="Owes money"))
    table.enter(table.character("Mira", is_foe=True, notes="A double"))
    table.enter(table.character("Mark 2", is_foe=True, notes="Rusty"))
    wanted = ["A double", "Rusty", "Owes money"]
    assert [card.notes for card in cards(table.encounter)] == wanted
    table.start()
    table.gm.edits("Mark 2", "standing", name="Old Faithful")
    assert [card.notes for card in cards(table.encounter)] == wanted
