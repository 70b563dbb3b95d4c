import logging

import pytest
from django.core.management import call_command

from characters.campaigns.models import Campaign, Invitation
from combat.rules.registry import SYSTEMS


def test_the_front_page_lists_only_your_campaigns(gm_client, campaign, outsider):
    page = gm_client.get("/").text
    assert campaign.name in page
    assert outsider.campaign.name not in page


def test_a_player_with_one_campaign_goes_straight_to_it(player_client, campaign):
    assert player_client.get("/").url == f"/c/{campaign.pk}/"
    assert campaign.name in player_client.get("/?all").text


def test_a_player_with_no_seat_is_told_what_to_do(player_client, player):
    player.delete()
    assert "Ask your GM for a link" in player_client.get("/").text


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_new_campaign_has_its_gm_an_invitation_and_default_rules(gm_client, gm, system):
    assert gm_client.post("/new/", {"name": "Second", "system": system}).status_code == 302
    campaign = Campaign.objects.get(name="Second")
    seat = campaign.members.get()
    assert (seat.user, seat.name, seat.is_gm) == (gm.user, "Gwen", True)
    assert campaign.invitations.get().role == "player"
    assert campaign.house == SYSTEMS[system].house_rules(
        **SYSTEMS[system].presets.get("Standard", {})
    )


def test_a_campaign_needs_a_known_system(gm_client):
    page = gm_client.post("/new/", {"name": "Second", "system": "chess"}).text
    assert 'id="id_system_error"' in page
    assert 'value="Second"' in page


def test_a_campaign_is_renamed(gm_client, campaign):
    path = f"/c/{campaign.pk}/rename/"
    assert 'id="id_name_error"' in gm_client.post(path, {"name": ""}).text
    assert "<h1>Shorter</h1>" in gm_client.post(path, {"name": "Shorter"}, follow=True).text


def test_only_a_gm_sees_the_gms_links(gm_client, player_client, campaign):
    home = f"/c/{campaign.pk}/"
    assert f"{home}people/" in gm_client.get(home).text
    assert f"{home}people/" not in player_client.get(home).text


def test_an_unknown_host_is_told_about_the_setting(client):
    response = client.get("/healthz", headers={"Host": "other.test"})
    assert response.status_code == 400
    assert "ROUNDKEEPER_HOSTS" in response.text


def test_a_fault_shows_a_plain_page_and_is_logged_without_its_token(
    client, db, monkeypatch, caplog
):
    monkeypatch.setattr(Invitation.objects, "live", lambda: 1 / 0)
    client.raise_request_exception = False
    response = client.get("/join/very-secret/")
    assert (response.status_code, "A fumble" in response.text) == (500, True)
    assert "ZeroDivisionError" not in response.text
    console = next(each for each in logging.root.handlers if each.name == "console")
    logged = console.format(caplog.records[0])
    assert "ZeroDivisionError" in logged
    assert "very-secret" not in logged


def test_the_migrations_match_the_models(db):
    call_command("makemigrations", check=True, dry_run=True)
