"""Whoever loses the right to watch loses the stream that they already have open."""

import pytest
from django.test import Client

from characters.campaigns.tokens import issue
from combat.encounters.live import broadcast
from combat.encounters.views import fight
from tests.encounters.tables import Person
from tests.plumbing import PASSWORD


@pytest.mark.parametrize("how", ["remove", "link"])
def test_a_player_who_is_removed_or_whose_seat_gets_a_new_link_hears_no_more(skirmish, how):
    table = skirmish("therion")
    streams = ["stream/", f"{table.home}lobby/", f"/api/campaigns/{table.campaign.pk}/events"]
    pats, quins = [table.pat.listens(stream) for stream in streams], table.quin.listens()
    table.gm.does(f"{table.home}people/{table.pat.member.pk}/{how}/")
    table.gm.does("tray/", dice="d6", purpose="afterwards")
    assert [(ear.closed, "afterwards" in ear.heard) for ear in pats] == [(True, False)] * 3
    assert (quins.closed, "afterwards" in quins.heard) == (False, True)
    assert table.pat.listens().reply.status_code == 404
    assert table.gm.is_asked("Mira")


@pytest.mark.parametrize("form", [{"revoke": ""}, {}], ids=["revoked", "renewed"])
def test_a_shared_screen_whose_link_is_gone_hears_no_more(skirmish, form):
    table = skirmish("therion")
    screen, stream = Person(table), f"{table.share_screen()}stream/?fight={table.encounter.pk}"
    ear = screen.listens(stream)
    table.gm.does("tray/", dice="d6", purpose="before")
    table.gm.does(f"{table.home}shared-screen/", **form)
    table.gm.does("tray/", dice="d6", purpose="afterwards")
    assert (ear.closed, "for before" in ear.heard, "afterwards" in ear.heard) == (True, True, False)
    assert screen.listens(stream).reply.status_code == 404


def set_password(user):
    user.set_password(PASSWORD)
    user.save()


@pytest.fixture
def table(skirmish):
    """Its GM has an account."""
    table = skirmish("therion")
    set_password(table.gm.member.user)
    table.gm = Person(table, table.gm.member)
    return table


def bot_of(person, name="Bot"):
    bot, secret = Person(person.table), issue(person.member.user, name)
    bot.client = Client(headers={"Authorization": f"Bearer {secret}"})
    return bot


def events(table):
    return f"/api/campaigns/{table.campaign.pk}/events"


def test_a_new_password_ends_the_accounts_tokens_and_streams(
    table, django_capture_on_commit_callbacks
):
    bot, pats_bot = bot_of(table.gm), bot_of(table.pat)
    ears = [table.gm.listens(), table.gm.listens(events(table)), bot.listens(events(table))]
    others = [table.pat.listens(), pats_bot.listens(events(table))]
    with django_capture_on_commit_callbacks(execute=True):
        set_password(table.gm.member.user)
    assert [ear.closed for ear in ears + others] == [True, True, True, False, False]
    assert [each.get("/api/campaigns").status_code for each in (bot, pats_bot)] == [401, 200]


def test_a_gms_new_password_stops_every_link_that_a_thief_could_have_seen(
    table, django_capture_on_commit_callbacks
):
    table.gm.does(f"{table.home}people/invite-gm/")
    screen, stream = Person(table), f"{table.share_screen()}stream/?fight={table.encounter.pk}"
    ear = screen.listens(stream)
    with django_capture_on_commit_callbacks(execute=True):
        set_password(table.gm.member.user)
    assert (ear.closed, screen.listens(stream).reply.status_code) == (True, 404)
    assert not table.campaign.invitations.exists()


def test_a_guests_first_password_keeps_their_tokens(table):
    bot = bot_of(table.pat)
    set_password(table.pat.member.user)
    assert bot.get("/api/campaigns").status_code == 200


def test_signing_out_ends_that_browsers_streams_alone(table):
    ears = [table.gm.listens(path) for path in ("stream/", f"{table.home}lobby/", events(table))]
    others = [Person(table, table.gm.member).listens(), bot_of(table.gm).listens(events(table))]
    table.gm.does("/sign-out/")
    assert [ear.closed for ear in ears + others] == [True, True, True, False, False]


def test_revoking_a_token_ends_its_streams_alone(table):
    ears = [bot_of(table.gm, name).listens(events(table)) for name in ("Old", "New")]
    ears.append(table.gm.listens())
    table.gm.does(f"/tokens/{table.gm.member.user.tokens.get(name='Old').pk}/revoke/")
    assert [ear.closed for ear in ears] == [True, False, False]


def test_a_stream_that_was_on_its_way_as_the_password_changed_is_refused(table, monkeypatch):
    def subscribe_late(*arguments):
        set_password(table.gm.member.user)
        broadcast.subscribe(*arguments)

    monkeypatch.setattr(fight, "subscribe", subscribe_late)
    ear = table.gm.listens()
    assert (ear.reply.status_code, ear.heard) == (404, "")


@pytest.mark.parametrize("api", [False, True])
def test_the_oldest_of_thirteen_streams_is_told_why_it_ends(table, api):
    oldest, *rest = [table.pat.listens(events(table) if api else "stream/") for _ in range(13)]
    assert (oldest.closed, "more than 12" in oldest.heard.partition("event:crowded")[2]) == (
        True,
        True,
    )
    assert not any(ear.closed or "event:crowded" in ear.heard for ear in rest)
