"""A player who has lost his seat asks for it, and only the GM can give it."""

import re
from copy import deepcopy

import pytest
from django.db import connection
from django.test import Client
from django.utils import timezone

from characters.campaigns import accounts, seat_requests
from characters.campaigns.models import Member, Role, SeatRequest, User
from tests.api.bots import Bot
from tests.campaigns.test_joining import ACCOUNT, invite, seat_link, status
from tests.encounters.tables import Person
from tests.forms.browserless import submitted

WAIT = "/seat/waiting/"


def ask(phone, name="pat", **fields):
    """Returns the number that the phone shows."""
    page = phone.post("/seat/", {"name": name, **fields}, follow=True).text
    return re.search(r'id="code">(\d{4})<', page)[1]


def answer(gm_client, campaign, code, verdict="allow"):
    page = gm_client.get(f"/c/{campaign.pk}/people/asking/").text
    (form,) = [form for form in page.split("</form>") if f"<b>{code}</b>" in form]
    return gm_client.post(re.search(rf'action="([^"]+/{verdict}/)"', form)[1], follow=True)


@pytest.fixture(autouse=True)
def distinct_codes(monkeypatch):
    numbers = iter(range(99))
    monkeypatch.setattr(seat_requests.secrets, "randbelow", lambda _: next(numbers))


def test_one_tap_lets_the_new_phone_in_and_the_old_one_out(
    client, gm_client, player_client, campaign
):
    code = ask(client)
    assert (status(client, campaign), status(player_client, campaign)) == (302, 200)
    for page in ("", "people/"):
        assert f"<b>{code}</b>" in gm_client.get(f"/c/{campaign.pk}/{page}").text
    answer(gm_client, campaign, code)
    reply_lost = Client()
    reply_lost.cookies = deepcopy(client.cookies)
    reply_lost.get(WAIT)
    assert client.get(WAIT).url == f"/c/{campaign.pk}/"
    assert (status(client, campaign), status(player_client, campaign)) == (200, 404)


def test_asking_tells_nothing_and_gives_no_account(player, campaign):
    def seen(name):
        phone = Client()
        code = ask(phone, name)
        assert phone.get("/tokens/").status_code == 302
        return phone.get(WAIT).text.replace(code, "").replace(name, "")

    assert seen("Pat") == seen("Zed")
    assert User.objects.count() == 1


def test_of_two_askers_only_the_one_allowed_comes_in(gm_client, player, campaign):
    stranger, pat = Client(), Client(headers={"User-Agent": "Mozilla/5.0 (iPhone; like Mac OS X)"})
    ask(stranger)
    code = ask(pat)
    assert gm_client.get(f"/c/{campaign.pk}/people/").text.count("on an iPhone") == 1
    answer(gm_client, campaign, code)
    assert "did not allow" in stranger.get(WAIT).text
    pat.get(WAIT)
    assert (status(stranger, campaign), status(pat, campaign)) == (302, 200)


def test_a_refusal_changes_no_seat(client, gm_client, player_client, campaign):
    answer(gm_client, campaign, ask(client), "refuse")
    assert "did not allow" in client.get(WAIT).text
    assert (status(client, campaign), status(player_client, campaign)) == (302, 200)


def test_an_expired_request_cannot_be_allowed(client, gm_client, player_client, campaign):
    ask(client)
    SeatRequest.objects.update(expires=timezone.now())
    allow = (
        f"/c/{campaign.pk}/people/asking/{SeatRequest.objects.exclude(seat=None).get().pk}/allow/"
    )
    assert "has expired" in gm_client.post(allow, follow=True).text
    assert "has expired" in client.get(WAIT).text
    assert status(player_client, campaign) == 200


def test_only_the_seats_own_gm_can_allow_it(client, gm, player, outsider):
    ask(client)
    (asking,) = Bot(gm).get("seat-requests")["items"]
    allow = f"seat-requests/{asking['id']}/allow"
    assert Bot(outsider).get("seat-requests")["items"] == []
    assert Bot(outsider).refusal("POST", allow) == 409
    assert Bot(gm).post(allow)["name"] == "Pat"
    assert client.get(WAIT).status_code == 302


def test_nobody_asks_for_a_seated_gms_seat_and_no_gm_for_a_players(client, gm_client, player):
    ask(client, "Gwen")
    ask(gm_client, "Pat")
    assert not seat_requests.waiting_in(player.campaign).exists()


def test_requests_are_limited(player, campaign, monkeypatch):
    monkeypatch.setattr(seat_requests, "MOST_FROM_AN_ADDRESS", 4)
    codes = [ask(Client()) for _ in range(4)]
    assert [each.code for each in seat_requests.waiting_in(campaign)] == codes[1:]
    assert "Too many" in Client().post("/seat/", {"name": "Pat"}).text
    assert ask(Client(REMOTE_ADDR="192.0.2.1"))


def test_a_taken_name_on_the_invitation_asks_that_campaign_alone(
    client, player, campaign, outsider, make_member
):
    make_member(outsider.campaign, "Pat")
    page = client.post(invite(campaign), {"name": "PAT"}).text
    client.post("/seat/", submitted(page[: page.index("Ask for my seat")]).dict())
    assert [each.seat for each in SeatRequest.objects.exclude(seat=None)] == [player]


@pytest.mark.parametrize("by_link", [False, True])
def test_a_second_seat_made_by_mistake_is_left_for_the_first(
    client, gm_client, player, campaign, by_link
):
    client.post(invite(campaign), {"name": "Pat 2"})
    if by_link:
        client.post(seat_link(player))
    else:
        answer(gm_client, campaign, ask(client))
    assert client.get(f"/api/campaigns/{campaign.pk}").json()["seat"]["id"] == player.pk
    assert not campaign.members.get(name="Pat 2").has_phone


@pytest.mark.parametrize("way", ["seat link", "invitation", "request"])
def test_a_co_gm_comes_into_the_seat_that_an_import_left_empty(client, gm_client, campaign, way):
    seat = Member.objects.create(campaign=campaign, name="Sam", role=Role.GM)
    if way == "request":
        answer(gm_client, campaign, ask(client, "Sam"))
        link = client.get(WAIT).url
    else:
        link = seat_link(seat) if way == "seat link" else invite(campaign, Role.GM)
    assert status(client, campaign) == 302
    client.post(link, ACCOUNT)
    assert status(client, campaign, "people/") == 200
    assert User.objects.get(username="sam").seats.get() == seat
    assert not campaign.invitations.exists()


def test_a_new_password_is_hashed_outside_any_transaction(client, campaign, monkeypatch):
    depths, around_the_test = [], len(connection.atomic_blocks)
    monkeypatch.setattr(
        accounts, "make_password", lambda _: depths.append(len(connection.atomic_blocks)) or "hash"
    )
    client.post(invite(campaign, Role.GM), ACCOUNT | {"idempotency_key": "one"})
    assert (depths, User.objects.get().password) == ([around_the_test], "hash")


def test_removing_a_co_gm_stops_the_shared_screen(skirmish, make_member):
    table = skirmish("therion")
    sam = make_member(table.campaign, "Sam", Role.GM)
    screen, stream = Person(table), f"{table.share_screen()}stream/?fight={table.encounter.pk}"
    ear = screen.listens(stream)
    table.gm.does(f"{table.home}people/{sam.pk}/remove/")
    assert ear.closed
    assert screen.listens(stream).reply.status_code == 404
