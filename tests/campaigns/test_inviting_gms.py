import logging
import re
from datetime import timedelta

import pytest
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from characters.campaigns.models import AccountInvitation, Invitation, Role, User
from combat.site.logs import DiscreetFormatter
from tests.plumbing import PASSWORD

ACCOUNT = {"name": "Nia", "username": "nia", "password1": PASSWORD, "password2": PASSWORD}


@pytest.fixture
def owner(gm, gm_client):
    User.objects.filter(pk=gm.user_id).update(is_owner=True)
    return gm_client


@pytest.fixture
def link(owner):
    return re.search(r"/welcome/gm/[\w-]{24}/", owner.post("/gms/", follow=True).text)[0]


def test_a_link_makes_one_account_that_founds_campaigns_and_sees_no_others(link, owner, campaign):
    nia = Client()
    assert "You are invited" in nia.get(link).text
    assert nia.post(link, ACCOUNT).url == "/"
    assert nia.post("/new/", {"name": "Mine", "system": "therion"}).status_code == 302
    assert nia.get(f"/c/{campaign.pk}/").status_code == 404
    assert nia.get("/gms/").status_code == 403
    assert Client().post(link, ACCOUNT | {"username": "second"}).status_code == 404
    assert "signs in as <bdi>nia" in owner.get("/gms/").text


def test_a_guest_who_follows_it_keeps_their_seat(link, player, player_client):
    player_client.post(link, ACCOUNT)
    assert list(User.objects.get(username="nia").seats.all()) == [player]


def test_neither_a_mistake_nor_someone_with_an_account_uses_it_up(link, outsider_client):
    assert "username is taken" in Client().post(link, ACCOUNT | {"username": "gwen"}).text
    assert "already have an account" in outsider_client.post(link, ACCOUNT, follow=True).text
    assert Client().post(link, ACCOUNT).status_code == 302


def test_a_link_lasts_a_week(link):
    invitation = AccountInvitation.objects.get()
    assert timedelta(days=6) < invitation.expires - timezone.now() <= timedelta(days=7)
    AccountInvitation.objects.update(expires=timezone.now())
    assert Client().post(link, ACCOUNT).status_code == 404


def test_a_link_can_be_revoked(link, owner):
    owner.post("/gms/", {"revoke": link.split("/")[-2]})
    assert Client().post(link, ACCOUNT).status_code == 404


def test_only_the_owner_invites_and_only_ten_at_once(owner, player_client, outsider_client):
    assert [each.post("/gms/").status_code for each in [player_client, outsider_client]] == [
        403
    ] * 2
    assert ["/gms/" in each.get("/").text for each in [owner, outsider_client]] == [True, False]
    for _ in range(11):
        page = owner.post("/gms/", follow=True)
    assert (AccountInvitation.objects.count(), "Revoke one first" in page.text) == (10, True)


def test_its_token_stays_out_of_the_log(link):
    line = DiscreetFormatter().format(logging.makeLogRecord({"msg": f"Error: {link}"}))
    assert line == "Error: /welcome/gm/[token]/"


def test_a_campaigns_link_makes_a_co_gm_who_founds_nothing_until_the_owner_invites_them(
    link, owner, outsider
):
    nia, new = Client(), {"name": "Mine", "system": "therion"}
    invitation = Invitation.objects.create(campaign=outsider.campaign, role=Role.GM)
    nia.post(f"/join/{invitation.token}/", ACCOUNT)
    assert nia.get(f"/c/{outsider.campaign_id}/people/").status_code == 200
    founding = ["/new/", "/sample/", reverse("transfer:import_campaign")]
    assert [nia.post(path, new).status_code for path in founding] == [403] * 3
    assert nia.post("/api/campaigns", new, "application/json").status_code == 403
    assert not any(f'"{path}"' in nia.get("/").text for path in founding)
    assert "Co-GM</span>" in owner.get("/gms/").text
    nia.get(link)
    assert "ask the site’s owner" in nia.get("/new/").text
    nia.post(link)
    assert (nia.post("/new/", new).status_code, Client().get(link).status_code) == (302, 404)


def test_an_account_keeps_its_powers_on_joining_a_campaign(outsider_client, campaign):
    invitation = Invitation.objects.create(campaign=campaign, role=Role.GM)
    outsider_client.post(f"/join/{invitation.token}/", {"name": "Otto"})
    assert (campaign.members.count(), outsider_client.get("/new/").status_code) == (1, 200)
