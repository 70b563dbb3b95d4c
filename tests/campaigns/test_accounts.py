import time
from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.test import Client
from django.utils import timezone

from characters.campaigns import links
from characters.campaigns.models import User
from tests.plumbing import PASSWORD

pytestmark = pytest.mark.django_db
ACCOUNT = {"name": "Gwen", "username": "Gwen", "password1": PASSWORD, "password2": PASSWORD}


def sign_in(client, username="gwen", password=PASSWORD, query=""):
    return client.post(f"/sign-in/{query}", {"username": username, "password": password})


def test_the_owner_link_makes_one_account_and_signs_it_in(client):
    path = links.owner_path()
    assert client.post(path, ACCOUNT).url == "/"
    assert "Signed in as gwen" in client.get("/").text
    assert Client().post(path, ACCOUNT | {"username": "late"}).status_code == 404
    assert [(user.name, user.is_owner) for user in User.objects.all()] == [("Gwen", True)]


def test_a_made_up_or_old_owner_link_is_refused(client, monkeypatch):
    path, tomorrow = links.owner_path(), time.time() + 25 * 60 * 60
    assert client.post(path[:-2] + "/", ACCOUNT).status_code == 404
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    assert client.post(path, ACCOUNT).status_code == 404
    assert not User.objects.exists()


@pytest.mark.parametrize(
    ("change", "field"),
    [
        ({"name": " "}, "name"),
        ({"username": "guest:1"}, "username"),
        ({"username": "ß" * 40}, "username"),
        ({"password2": "something else"}, "password2"),
        ({"password1": "short", "password2": "short"}, "password2"),
        ({"password1": "qwertyuiop", "password2": "qwertyuiop"}, "password2"),
    ],
)
def test_a_bad_account_gets_a_message_and_keeps_what_was_typed(client, change, field):
    typed = ACCOUNT | change
    page = client.post(links.owner_path(), typed).text
    assert f'id="id_{field}_error"' in page
    assert all(f'value="{value}"' in page for value in typed.values())
    assert not User.objects.exists()


def test_sign_in_says_how_to_become_the_owner_until_there_is_one(client):
    assert "no owner yet" in client.get("/sign-in/").text
    Client().post(links.owner_path(), ACCOUNT)
    assert 'name="password"' in client.get("/sign-in/").text


def test_signing_in_ignores_case_and_goes_only_to_this_site(client, gm):
    assert sign_in(client, "GWEN", query="?next=/new/").url == "/new/"
    assert sign_in(client, query="?next=//elsewhere.test/").url == "/"


def test_a_guest_has_no_password_to_sign_in_with(client, player):
    assert sign_in(client, player.user.username, player.user.password).status_code == 200
    assert client.get("/").status_code == 302


@pytest.mark.parametrize("username", ["", "a\0b", "x" * 500])
def test_a_malformed_username_is_refused(client, username):
    assert sign_in(client, username).status_code == 200


def test_ten_wrong_passwords_lock_an_address_out_for_a_quarter_of_an_hour(client, gm):
    statuses = [sign_in(client, password="wrong").status_code for _ in range(10)]
    assert statuses == [200] * 9 + [429]
    assert "Wait 15 minutes" in sign_in(client).text
    AccessAttempt.objects.update(attempt_time=timezone.now() - timedelta(minutes=16))
    assert sign_in(client).status_code == 302


def test_signing_out_needs_a_post_and_keeps_a_gms_seat(gm_client, gm):
    assert gm_client.get("/sign-out/").status_code == 405
    gm_client.post("/sign-out/")
    gm.refresh_from_db()
    assert gm_client.get("/").status_code == 302
    assert gm.has_phone


def test_a_guest_who_signs_out_becomes_a_player_with_no_phone(player_client, player):
    player_client.post("/sign-out/")
    player.refresh_from_db()
    assert not player.has_phone


@pytest.fixture
def a_week_passes(monkeypatch):
    later = time.time() + timedelta(days=8).total_seconds()
    return lambda: monkeypatch.setattr(time, "time", lambda: later)


def test_a_visit_after_a_week_renews_each_browser_for_a_year(client_for, gm, a_week_passes):
    browsers = [client_for(gm), client_for(gm)]
    assert "roundkeeper" not in browsers[0].get("/").cookies
    a_week_passes()
    for browser in browsers:
        assert browser.get("/").cookies["roundkeeper"]["max-age"] == 365 * 24 * 60 * 60
        assert "roundkeeper" not in browser.get("/").cookies


def test_a_stream_leaves_the_renewal_to_a_page(player_client, campaign, a_week_passes):
    a_week_passes()
    player_client.get(f"/c/{campaign.pk}/lobby/", headers={"Accept": "text/event-stream"})
    assert "roundkeeper" in player_client.get("/").cookies
