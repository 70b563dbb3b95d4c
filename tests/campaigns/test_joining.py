import pytest
from django.test import Client
from django.utils import timezone

from characters.campaigns import forms, seats
from characters.campaigns.models import Invitation, Role, User
from tests.plumbing import PASSWORD

ACCOUNT = {"name": "Sam", "username": "sam", "password1": PASSWORD, "password2": PASSWORD}


def invite(campaign, role=Role.PLAYER):
    return f"/join/{Invitation.objects.create(campaign=campaign, role=role).token}/"


def seat_link(seat):
    seats.renew_seat_link(seat)
    return f"/join/{Invitation.objects.get(seat=seat).token}/"


def status(client, campaign, page=""):
    return client.get(f"/c/{campaign.pk}/{page}").status_code


def test_opening_a_link_changes_nothing(client, campaign):
    assert campaign.name in client.get(invite(campaign)).text
    assert not User.objects.exists()


def test_players_join_by_one_link_with_just_a_name(campaign):
    link = invite(campaign)
    for name in ["  Ann  Lee ", "Bo"]:
        phone = Client()
        assert phone.post(link, {"name": name, "role": "gm"}).url.startswith(f"/c/{campaign.pk}/")
        assert (status(phone, campaign), status(phone, campaign, "people/")) == (200, 403)
    assert [seat.name for seat in campaign.members.all()] == ["Ann Lee", "Bo"]


@pytest.mark.parametrize("name", ["Éowyn", "éOWYN", "E\u0301owyn", "", "x" * 41, "a\0"])
def test_a_taken_or_bad_name_gets_no_seat(client, campaign, make_member, name):
    make_member(campaign, "Éowyn")
    assert 'id="id_name_error"' in client.post(invite(campaign), {"name": name}).text
    assert (campaign.members.count(), User.objects.count()) == (1, 1)


def test_a_full_campaign_seats_nobody_else(client, campaign, player, monkeypatch):
    monkeypatch.setattr(forms, "MOST_SEATS", 1)
    assert "is full" in client.post(invite(campaign), {"name": "Bo"}).text


def test_an_expired_link_is_refused(client, campaign):
    link = invite(campaign)
    Invitation.objects.update(expires=timezone.now())
    assert client.post(link, {"name": "Bo"}).status_code == 404


def test_a_member_gets_no_second_seat(player_client, campaign):
    player_client.post(invite(campaign), {"name": "Twin"})
    assert campaign.members.count() == 1


def test_one_phone_can_sit_at_two_tables(player_client, campaign, outsider):
    player_client.post(invite(outsider.campaign), {"name": "Pat"})
    assert status(player_client, campaign) == status(player_client, outsider.campaign) == 200


def test_a_seat_link_moves_the_seat_once(client, player, player_client, campaign):
    link = seat_link(player)
    assert status(player_client, campaign) == 404
    assert "I am Pat" in client.get(link).text
    client.post(link)
    assert status(client, campaign) == 200
    assert player_client.post(link).status_code == 404
    assert campaign.members.get().pk == player.pk


def test_a_new_seat_link_replaces_the_last(client, player):
    old = seat_link(player)
    seat_link(player)
    assert client.post(old).status_code == 404


def test_a_seat_link_opens_nothing_else_of_its_holders(client, campaign, outsider, outsider_client):
    outsider_client.post(invite(campaign), {"name": "Otto"})
    client.post(seat_link(campaign.members.get()))
    assert (status(client, campaign), status(client, outsider.campaign)) == (200, 404)
    assert client.get("/new/").status_code == 403
    assert status(outsider_client, outsider.campaign, "people/") == 200


def test_a_gm_who_tries_a_link_does_not_use_it_up(gm_client, campaign, player):
    gm_client.post(seat_link(player))
    gm_client.post(invite(campaign, Role.GM), ACCOUNT)
    assert campaign.invitations.count() == 2


def test_a_second_gm_sets_a_password_and_the_link_is_spent(client, campaign):
    link = invite(campaign, Role.GM)
    client.post(link, ACCOUNT)
    assert status(client, campaign, "people/") == 200
    assert User.objects.get(username="sam").check_password(PASSWORD)
    assert Client().get(link).status_code == 404


def test_a_second_gm_cannot_take_a_username(client, campaign, gm):
    page = client.post(invite(campaign, Role.GM), ACCOUNT | {"username": "GWEN"}).text
    assert "That username is taken" in page
    assert campaign.members.count() == campaign.invitations.count() == 1


def test_a_player_made_gm_keeps_the_seat(player_client, player, campaign):
    link = invite(campaign, Role.GM)
    assert "guest:" not in player_client.get(link).text
    player_client.post(link, ACCOUNT | {"name": "Pat"})
    assert status(player_client, campaign, "people/") == 200
    assert campaign.members.get().pk == player.pk


def test_a_gm_from_another_campaign_keeps_their_account(outsider_client, outsider, campaign):
    outsider_client.post(invite(campaign, Role.GM), ACCOUNT)
    seat = campaign.members.get()
    assert (seat.is_gm, seat.user.username) == (True, "otto")
