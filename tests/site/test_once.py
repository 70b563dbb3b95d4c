"""A request counts once, however often it is sent and whichever of its replies arrives."""

import re
import zlib
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.conf import settings
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.db.models import F
from django.http import HttpResponse
from django.test import Client
from django.urls import get_resolver

from characters.campaigns import idempotency, receipts, seats
from characters.campaigns.models import AccountInvitation, Campaign, Invitation, Receipt, User
from combat.site import views
from combat.site.idempotency import is_slow
from combat.transfer.exporting import export_campaign
from tests.api.bots import Bot, Table
from tests.forms.browserless import submitted
from tests.plumbing import ON_POSTGRESQL, PASSWORD
from tests.site.test_access import operations, routes

KEY = {"Idempotency-Key": "one"}
NEW = {"name": "Second Road", "system": "therion"}


def form_at(client, address, **changes):
    return dict(submitted(client.get(address).text, changes).lists())


def twin_of(client):
    """The same browser, as it is if the next reply never reaches it."""
    twin = Client(enforce_csrf_checks=True)
    twin.cookies = deepcopy(client.cookies)
    return twin


@pytest.fixture
def phone(db):
    return Client(enforce_csrf_checks=True)


@pytest.fixture
def sign_in_form(phone, gm):
    User.objects.update(is_owner=True)
    return form_at(phone, "/sign-in/", username="gwen", password=PASSWORD)


class Probe:
    """Middleware that stands in for every view, with one write."""

    def __init__(self, get_response):
        self.get_response = get_response

    def __call__(self, request):
        return self.get_response(request)

    def process_view(self, request, view, args, ids):
        if is_slow(request, view):
            idempotency.begin(request)
        return HttpResponse(AccountInvitation.objects.create().token)


def test_every_address_and_operation_counts_once(settings, gm, client_for):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, f"{__name__}.Probe"]
    client = client_for(gm)
    pages = [re.sub(r"<.+?>", "1", route) for route, _ in routes(get_resolver().url_patterns)]
    changes = [("POST", page) for page in pages if "api/" not in page]
    changes += [(method, path) for method, path, _ in operations() if method != "GET"]
    for method, path in changes:
        first, again = (client.generic(method, path, headers=KEY) for _ in range(2))
        assert (first.status_code, first.content) == (200, again.content), path
    assert AccountInvitation.objects.count() == len(set(changes))


@pytest.mark.django_db(transaction=True)
def test_a_request_holds_no_lock_until_it_writes(gm_client, monkeypatch):
    found, began = views.create_campaign, []

    def note():
        locks = "SELECT 1 FROM pg_locks WHERE pid = pg_backend_pid() AND mode = 'RowExclusiveLock'"
        database = connection.connection
        began.append(
            bool(database.execute(locks).fetchone()) if ON_POSTGRESQL else database.in_transaction
        )

    def founding(*given):
        note()
        gm = found(*given)
        note()
        return gm

    monkeypatch.setattr(views, "create_campaign", founding)
    gm_client.post("/new/", NEW, headers=KEY)
    assert began == [False, True]


def test_no_template_posts_a_form_without_a_key():
    for template in settings.TEMPLATES[0]["DIRS"][0].rglob("*.html"):
        assert "csrfmiddlewaretoken" not in template.read_text(), f"{template}: use csrf_input"


@pytest.mark.parametrize("by_seat_link", [False, True])
@pytest.mark.parametrize("first_reply_arrives", [False, True])
def test_a_second_tap_on_a_link_leaves_the_phone_signed_in(
    phone, campaign, player, by_seat_link, first_reply_arrives
):
    if by_seat_link:
        seats.renew_seat_link(player)
    else:
        Invitation.objects.create(campaign=campaign)
    link = f"/join/{Invitation.objects.get().token}/"
    form = form_at(phone, link, name="Bo")
    first = (phone if first_reply_arrives else twin_of(phone)).post(link, form)
    assert phone.post(link, form).url == first.url
    assert phone.get(first.url).status_code == 200
    assert campaign.members.count() == (1 if by_seat_link else 2)


def test_a_second_tap_on_sign_in_is_no_stale_form(phone, sign_in_form):
    assert [phone.post("/sign-in/", sign_in_form).url for _ in range(2)] == ["/", "/"]
    assert phone.get("/").status_code == 200


def test_save_makes_one_and_an_edited_or_fresh_form_another(gm_client):
    form = form_at(gm_client, "/new/", **NEW)
    assert gm_client.post("/new/", form).url == gm_client.post("/new/", form).url
    assert Campaign.objects.filter(**NEW).count() == 1
    gm_client.post("/new/", form | {"name": "Third Road"})
    gm_client.post("/new/", form_at(gm_client, "/new/", **NEW))
    assert Campaign.objects.count() == 4


def test_delete_ends_on_the_list_with_its_undo(gm_client, campaign, party):
    address = f"/c/{campaign.pk}/characters/{party[0].pk}/delete/"
    form = {"idempotency_key": "one"}
    lost = Client()
    lost.cookies = deepcopy(gm_client.cookies)
    lost.post(address, form)
    assert ">Undo<" in gm_client.post(address, form, follow=True).text


def test_a_free_roll_whose_reply_is_lost_is_rolled_once(gm, player, player_client):
    table = Table(Bot(gm), Bot(player)).start()
    before, tray = table.step(), f"/c/{gm.campaign_id}/{table.fight}/tray/"
    for key, rolls in [("one", 1), ("one", 1), ("two", 2)]:
        player_client.post(tray, {"dice": "1d20"}, headers={"Idempotency-Key": key})
        assert table.step() == before + rolls


def test_a_key_belongs_to_its_sender(gm, outsider):
    made = [
        Bot(each).client.post("/api/campaigns", NEW, "application/json", headers=KEY).json()
        for each in (gm, outsider)
    ]
    assert [each["seat"]["name"] for each in made] == ["Gwen", "Otto"]


def test_the_api_repeats_a_reply_until_it_expires_or_its_token_is_revoked(gm):
    client = Bot(gm).client

    def send():
        return client.post("/api/campaigns", NEW, "application/json", headers=KEY)

    first, again = send(), send()
    assert (again.status_code, again.json()) == (201, first.json())
    assert "Idempotent-Replayed" in set(again.headers) - set(first.headers)
    Receipt.objects.update(made=F("made") - receipts.LIFETIME)
    assert send().json()["id"] != first.json()["id"]
    assert Receipt.objects.count() == 1
    gm.user.tokens.all().delete()
    assert send().status_code == 401


def test_a_refused_request_can_be_sent_again(gm_client, campaign, player):
    people, form = f"/c/{campaign.pk}/people/", {"name": "Pat", "idempotency_key": "one"}
    assert "already has that name" in gm_client.post(people, form).text
    player.delete()
    assert gm_client.post(people, form).url == people
    assert campaign.members.filter(name="Pat").exists()


def test_a_request_that_fails_halfway_leaves_nothing(gm_client, monkeypatch):
    form = form_at(gm_client, "/new/", **NEW)
    gm_client.raise_request_exception = False
    with monkeypatch.context() as broken:
        broken.setattr(views, "redirect", None)
        assert gm_client.post("/new/", form).status_code == 500
    assert (Campaign.objects.count(), Receipt.objects.count()) == (1, 0)
    assert gm_client.post("/new/", form).status_code == 302


def test_a_stored_reply_gives_nothing_away(gm_client):
    form = form_at(gm_client, "/tokens/", name="Bot")
    secret = re.search(r"rk_[\w-]{43}", gm_client.post("/tokens/", form).text)[0]
    assert secret in gm_client.post("/tokens/", form).text
    stored = bytes(Receipt.objects.get().reply)
    assert secret.encode() not in stored
    with pytest.raises(zlib.error):
        zlib.decompress(stored)


def test_a_password_is_checked_outside_any_transaction(phone, sign_in_form, monkeypatch):
    depths, around_the_test = [], len(connection.atomic_blocks)
    monkeypatch.setattr(
        User, "check_password", lambda *_: depths.append(len(connection.atomic_blocks))
    )
    phone.post("/sign-in/", sign_in_form)
    assert depths == [around_the_test]


def test_repeats_at_once_and_after_a_restart_count_once(site):
    with site.client(follow_redirects=False) as gm:
        gm.become_owner(site)
        form = form_at(gm, "/new/", **NEW)
        with ThreadPoolExecutor(6) as pool:
            replies = list(pool.map(lambda _: gm.post("/new/", data=form), range(6)))
        site.restart()
        replies.append(gm.post("/new/", data=form))
        assert len({reply.headers["Location"] for reply in replies}) == 1
        assert gm.get("/api/campaigns").text.count(NEW["name"]) == 1


def test_a_second_tap_on_import_makes_one_campaign_and_leaves_no_draft(gm, gm_client, monkeypatch):
    content, begin = export_campaign(gm.campaign).content, idempotency.begin

    def send():
        return gm_client.post(
            "/import/", {"file": SimpleUploadedFile("a.json", content)}, headers=KEY
        )

    def overtaken(request):
        monkeypatch.setattr(idempotency, "begin", begin)
        replies.append(send())
        begin(request)

    replies = []
    monkeypatch.setattr(idempotency, "begin", overtaken)
    replies.append(send())
    assert replies[0].url == replies[1].url
    assert Campaign.with_deleted.count() == 2
