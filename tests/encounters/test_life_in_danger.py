"""Jorune's last question of a fight is the GM's, even about a player's character."""

import pytest


@pytest.fixture
def table(sit_down):
    table = sit_down("jorune")
    table.pat = table.seat("Pat")
    table.hero("Mira", table.pat)
    table.foe("Thug")
    table.start()
    wound = {"deed": "wound", "values": {"location": "body", "severity": "critical"}}
    assert api(table.gm, f"fighters/{table.fighter('Mira').id}/deeds", wound).status_code == 200
    return table


def api(person, path, body):
    table = person.table
    address = f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}/{path}"
    return person.client.post(address, body, "application/json")


def test_her_player_cannot_say_that_she_is_saved(table):
    assert (table.gm.is_asked("Mira"), table.pat.is_asked("Mira")) == (True, False)
    table.pat.post("answer/", **table.form("Mira", fate="saved"))
    assert (
        api(table.pat, "answers", {"answers": {table.prompts("Mira")[0].id: {}}}).status_code == 409
    )
    assert table.awaited == ["Mira"]


@pytest.mark.parametrize(("fate", "wound"), [("saved", "critical"), ("dies", "death")])
def test_the_fight_ends_once_the_gm_has_said(table, fate, wound):
    assert "in danger" in table.gm.post("end/").text
    table.gm.answers("Mira", fate=fate)
    table.gm.does("end/")
    state = table.campaign.characters.get(name="Mira").state
    assert state["wounds"] == [{"location": "body", "severity": wound}]
