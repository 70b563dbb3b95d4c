import re
from base64 import urlsafe_b64decode

from django.test import Client

from characters.campaigns import tokens
from characters.campaigns.models import PersonalToken
from characters.campaigns.token_views import MOST_TOKENS


def bearing(secret):
    return Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {secret}"})


def test_a_guest_makes_a_token_that_is_shown_once_and_never_stored(player_client, campaign):
    assert 'href="/tokens/"' in player_client.get("/?all").text
    made = player_client.post("/tokens/", {"name": "Dice bot"})
    secret = re.search(r'value="rk_(.+?)"', made.text)[1]
    assert len(urlsafe_b64decode(secret + "==")) * 8 >= 128
    assert "no-store" in made["Cache-Control"]
    assert secret not in player_client.get("/tokens/").text
    assert secret not in str(list(PersonalToken.objects.values()))
    [mine] = bearing(f"rk_{secret}").get("/api/campaigns").json()["items"]
    assert (mine["id"], mine["seat"]["role"]) == (campaign.pk, "player")
    assert "Last used" in player_client.get("/tokens/").text


def test_reloading_the_page_makes_no_second_token(gm_client):
    gm_client.post("/tokens/", {"name": "Bot"})
    assert "of that name" in gm_client.post("/tokens/", {"name": "Bot"}).text
    assert PersonalToken.objects.count() == 1


def test_there_is_a_limit_to_tokens(gm, gm_client):
    for number in range(MOST_TOKENS):
        tokens.issue(gm.user, str(number))
    assert "Revoke one first" in gm_client.post("/tokens/", {"name": "Another"}).text


def test_only_its_owner_revokes_a_token(pat, player_client, gm_client):
    revoke = f"/tokens/{PersonalToken.objects.get().pk}/revoke/"
    assert gm_client.post(revoke).status_code == 404
    assert pat.get("")["name"] == "The Long Road"
    player_client.post(revoke)
    assert pat.refusal("GET", "") == 401


def test_a_wrong_token_does_not_fall_back_on_the_session(gm_client):
    response = gm_client.get("/api/campaigns", headers={"Authorization": "Bearer wrong"})
    assert (response.status_code, response["WWW-Authenticate"]) == (401, "Bearer")


def test_a_token_opens_no_page(gwen):
    assert gwen.client.get("/tokens/").url == "/sign-in/?next=/tokens/"
