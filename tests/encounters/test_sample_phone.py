"""The player's phone that a GM can put beside his own screen."""

import pytest
from django.test import TestCase

from characters.campaigns.models import Member, User
from characters.campaigns.sample_player import NAME
from characters.campaigns.seats import seat_user

AS_THE_PHONE = {"Sample-Player": "true"}


@pytest.fixture
def table(sit_down):
    table = sit_down("therion")
    table.pat = table.seat("Pat")
    table.hero("Mira", table.pat)
    table.hero("Tam")
    table.foe("Thug")
    table.foe("Lurker", hidden=True)
    table.start()
    return table


def show(table):
    table.gm.does("phone/switch/", shown="true")
    return Member.objects.get(name=NAME)


def as_the_phone(person, path):
    return person.client.get(person.table.address + path, headers=AS_THE_PHONE)


def test_only_the_sample_fight_offers_a_phone_and_only_until_it_is_declined(gm_client, table):
    offer = "Show a player’s phone"
    address = gm_client.post("/sample/", {"system": "jorune"}).url
    assert offer in gm_client.get(address).text
    assert offer not in table.gm.sees()
    gm_client.post(f"{address}phone/switch/", {"shown": "false"})
    assert offer not in gm_client.get(address).text


def test_the_phone_takes_one_free_hero_however_often_it_is_asked_for(table):
    show(table)
    assert [hero.name for hero in show(table).characters.all()] == ["Tam"]
    assert "<iframe" in table.gm.sees()
    assert "<iframe" not in table.pat.sees()


def test_the_phone_knows_only_what_its_player_may(table):
    show(table)
    lurker = f"fighter/{table.fighter('Lurker').id}/"
    assert "Lurker" in table.gm.sees()
    assert "Lurker" in table.gm.sees("log/")
    assert "Lurker" not in table.gm.sees("phone/")
    assert "Lurker" not in as_the_phone(table.gm, "log/").text
    assert as_the_phone(table.gm, lurker).status_code == 404
    assert as_the_phone(table.gm, "add/").status_code == 403


def test_only_the_phone_can_be_framed_and_only_by_this_site(table):
    show(table)
    for path, ancestors, option in [("phone/", "'self'", "SAMEORIGIN"), ("", "'none'", "DENY")]:
        reply = table.gm.get(path)
        assert f"frame-ancestors {ancestors}" in reply["Content-Security-Policy"]
        assert "default-src 'self'" in reply["Content-Security-Policy"]
        assert reply["X-Frame-Options"] == option


def test_no_player_borrows_the_seat_and_no_gm_keeps_it_from_a_real_one(table):
    seat = show(table)
    assert as_the_phone(table.pat, "log/").status_code == 403
    with TestCase.captureOnCommitCallbacks(execute=True):
        seat_user(seat, User.objects.create_guest())
    assert table.gm.get("phone/").url == table.address
    assert as_the_phone(table.gm, "log/").status_code == 404


def test_putting_it_away_gives_the_hero_back_to_the_gm(table):
    guest = show(table).user_id
    table.gm.does("phone/switch/", shown="false")
    assert table.loaded.player_of(table.fighter("Tam").id) is None
    assert not User.objects.filter(pk=guest).exists()
    assert "<iframe" not in table.gm.sees()


def test_with_no_free_hero_it_says_so(table):
    table.campaign.characters.filter(name="Tam").update(player=table.pat.member)
    table.gm.does("phone/switch/", shown="true")
    assert "whom nobody plays" in table.gm.sees()
