"""Tokens, the owner's links for GMs, and asking for a lost seat."""

from django.test import Client

from characters.campaigns.models import User
from tests.api.bots import Bot


def sent(path, token="", **body):
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    return Client().post(f"/api/{path}", body, "application/json", headers=headers).json()


def campaigns_of(token):
    return Client().get("/api/campaigns", headers={"Authorization": f"Bearer {token}"})


def test_a_token_revokes_only_its_owners(gwen, pat):
    spare = Bot(gwen.member)
    other, own = gwen.get("/tokens")["items"]
    assert (other["is_this_one"], own["is_this_one"]) == (False, True)
    assert pat.refusal("DELETE", f"/tokens/{other['id']}") == 404
    gwen.do("DELETE", f"/tokens/{other['id']}")
    assert spare.refusal("GET", "/campaigns") == 401


def test_only_the_owner_invites_a_gm(gwen, client):
    users = User.objects.filter(pk=gwen.member.user_id)
    users.update(is_owner=False)
    assert gwen.refusal("POST", "/accounts/invitations") == gwen.refusal("GET", "/accounts") == 403
    users.update(is_owner=True)
    link = gwen.post("/accounts/invitations")
    assert gwen.get("/accounts/invitations")["items"] == [link]
    assert client.get(link["address"]).status_code == 200
    gwen.do("DELETE", f"/accounts/invitations/{link['id']}")
    assert client.get(link["address"]).status_code == 404
    assert [each["username"] for each in gwen.get("/accounts")["items"]] == [users.get().username]


def test_a_lost_seat_is_collected_once_the_gm_allows_it(gwen, pat):
    asked, nobodys = (sent("seat", name=name) for name in (pat.member.name, "Nobody"))
    waiting = sent("seat/collect", secret=asked["secret"])
    assert (waiting["verdict"], waiting["token"]) == ("waiting", None)
    assert sent("seat/collect", secret=nobodys["secret"]) == waiting
    [request] = gwen.get("seat-requests")["items"]
    assert (request["code"], request["device"]) == (asked["code"], "a script")
    gwen.post(f"seat-requests/{request['id']}/allow")
    lost, kept = (sent("seat/collect", secret=asked["secret"])["token"] for _ in range(2))
    assert campaigns_of(lost).status_code == 401
    assert campaigns_of(kept).json()["items"][0]["seat"]["id"] == pat.member.pk
    assert pat.refusal("GET", "party") == 404
    assert "expired" in sent("seat/collect", secret="guess")["detail"]


def test_a_refused_asker_gets_nothing(gwen, pat):
    asked = sent("seat", name=pat.member.name)
    gwen.post(f"seat-requests/{gwen.get('seat-requests')['items'][0]['id']}/refuse")
    found = sent("seat/collect", secret=asked["secret"])
    assert found == {"verdict": "refused", "campaign": None, "token": None, "invitation": None}


def test_asking_gives_no_token_for_an_account(gwen, pat, outsider):
    account = Bot(outsider).secret
    asked = sent("seat", account, name=pat.member.name)
    gwen.post(f"seat-requests/{gwen.get('seat-requests')['items'][0]['id']}/allow")
    found = sent("seat/collect", secret=asked["secret"])
    assert (found["verdict"], found["token"]) == ("allowed", None)
