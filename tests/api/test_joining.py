"""A script follows an invitation, and looks after the shared screen's link."""

from django.test import Client

from characters.campaigns.tokens import issue


def join(link, token=None, headers=(), **body):
    headers = dict(headers) | ({"Authorization": f"Bearer {token}"} if token else {})
    client = Client(enforce_csrf_checks=True, headers=headers)
    return client.post("/api/join", {"invitation": link, **body}, "application/json")


def link(gwen, role):
    gwen.post(f"invitations/{role}")
    return f"http://testserver/join/{gwen.member.campaign.invitations.get(role=role).token}/"


def test_a_bot_with_nothing_but_the_link_gets_a_seat_and_a_token(gwen):
    address, once = link(gwen, "player"), {"Idempotency-Key": "once"}
    joined, again = (join(address, headers=once, name="Dicer").json() for _ in range(2))
    assert (joined["seat"]["name"], joined["seat"]["role"], again) == ("Dicer", "player", joined)
    bot = Client(headers={"Authorization": f"Bearer {joined['token']}"})
    assert bot.get(f"/api/campaigns/{joined['campaign']}").json()["seat"] == joined["seat"]
    assert join(address, joined["token"], name="Another").status_code == 409
    assert join(address, "rk_revoked", name="Another").status_code == 401
    assert [join(address, **body).json()["field"] for body in ({}, {"name": "dicer"})] == [
        "name"
    ] * 2
    gwen.do("DELETE", "invitations/player")
    assert join(address, name="Late").json()["field"] == "invitation"


def test_a_seats_link_works_once(gwen, player):
    address = gwen.post(f"members/{player.pk}/link")["address"]
    assert join(address).json()["seat"]["id"] == player.pk
    assert join(address).status_code == 422


def test_only_an_account_joins_as_a_gm(gwen, pat, outsider):
    address = link(gwen, "gm")
    assert [join(address, token, name="X").status_code for token in (None, pat.secret)] == [403] * 2
    joined = join(address, issue(outsider.user, "Bot"), name="Second").json()
    assert (joined["seat"]["role"], joined["token"]) == ("gm", None)
    assert join(address, name="Third").json()["field"] == "invitation"


def test_the_shared_screens_link_is_made_renewed_and_revoked(gwen, client):
    assert gwen.refusal("PATCH", "shared-screen", shows_invitation=True) == 409
    old, new = (gwen.post("shared-screen")["address"] for _ in range(2))
    assert [client.get(each).status_code for each in (old, new)] == [404, 200]
    assert gwen.patch("shared-screen", shows_invitation=True)["shows_invitation"]
    gwen.do("DELETE", "shared-screen")
    assert (client.get(new).status_code, gwen.get("shared-screen")["address"]) == (404, None)
