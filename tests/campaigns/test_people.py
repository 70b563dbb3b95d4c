import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from characters.campaigns.models import Invitation, Member, Role
from characters.campaigns.signals import seats_changed

HTMX = {"HX-Request": "true"}


@pytest.fixture
def people(campaign):
    return f"/c/{campaign.pk}/people/"


@pytest.fixture
def heard():
    campaigns = []

    def hear(campaign_id, **details):
        campaigns.append(campaign_id)

    seats_changed.connect(hear)
    yield campaigns
    seats_changed.disconnect(hear)


@pytest.mark.parametrize("route", ["invite/", "invite-gm/"])
def test_an_invitation_is_made_replaced_and_revoked(gm_client, client, people, route):
    def renew():
        page = gm_client.post(people + route, follow=True).text
        link = f"/join/{Invitation.objects.get().token}/"
        assert link in page
        return link

    first, second = renew(), renew()
    assert (client.get(first).status_code, client.get(second).status_code) == (404, 200)
    gm_client.post(people + route, {"revoke": ""})
    assert client.get(second).status_code == 404


@pytest.mark.parametrize(
    ("host", "lan", "origin", "reachable"),
    [
        ("localhost:8000", "", "http://localhost:8000", False),
        ("127.0.0.1:8000", "http://lan.test:8000", "http://lan.test:8000", True),
        ("testserver", "", "http://testserver", True),
    ],
)
def test_the_link_is_one_that_phones_can_reach_or_says_not(
    gm_client, people, settings, host, lan, origin, reachable
):
    settings.LAN_ORIGIN = lan
    gm_client.post(people + "invite/")
    page = gm_client.get(people, headers={"Host": host}).text
    assert f'value="{origin}/join/' in page
    assert ("QR code" in page, "serve --lan" in page) == (reachable, not reachable)


def test_a_player_with_no_phone_is_added_once(gm_client, campaign, people):
    gm_client.post(people, {"name": "Nell"})
    assert "already has that name" in gm_client.post(people, {"name": "NELL"}).text
    assert not campaign.members.get(role=Role.PLAYER).has_phone


def test_a_name_is_changed_and_stays_text(gm_client, player, people):
    page = gm_client.post(f"{people}{player.pk}/", {"name": "<i>{{x}}"}, follow=True).text
    assert "&lt;i&gt;{{x}}" in page
    assert "<i>" not in page


def test_a_removed_player_is_a_stranger(gm_client, player_client, player, people):
    gm_client.post(f"{people}{player.pk}/remove/")
    assert player_client.get(f"/c/{player.campaign_id}/").status_code == 404


def test_a_removed_player_cannot_come_back_by_the_invitation(
    gm_client, player_client, player, campaign, people
):
    old = Invitation.objects.create(campaign=campaign)
    gm_client.post(f"{people}{campaign.members.create(name='No phone').pk}/remove/")
    assert player_client.get(f"/join/{old.token}/").status_code == 302
    gm_client.post(f"{people}{player.pk}/remove/")
    assert player_client.get(f"/join/{old.token}/").status_code == 404
    assert player_client.get(f"/join/{campaign.invitations.get().token}/").status_code == 200


def test_the_first_gm_stays_and_a_removed_gm_keeps_no_link(
    gm, gm_client, campaign, people, make_member, client_for
):
    second = make_member(campaign, "Sam", Role.GM)
    client = client_for(second)
    client.post(people + "invite-gm/")
    for seat in (gm, second):
        assert client.post(f"{people}{seat.pk}/remove/").status_code == 403
    gm_client.post(f"{people}{second.pk}/remove/")
    assert (campaign.members.get(), campaign.invitations.count()) == (gm, 0)


def test_a_seat_link_is_shown_for_a_player_and_refused_for_a_gm(gm_client, gm, player, people):
    assert gm_client.post(f"{people}{gm.pk}/link/").status_code == 403
    page = gm_client.post(f"{people}{player.pk}/link/", follow=True).text
    assert Invitation.objects.get(seat=player).token in page


@pytest.mark.parametrize("route", ["", "link/", "remove/", "switches/"])
def test_a_gm_cannot_touch_a_seat_in_another_campaign(gm_client, outsider, people, route):
    assert gm_client.post(f"{people}{outsider.pk}/{route}").status_code == 404


def test_each_switch_changes_alone(gm_client, player_client, player, people):
    def switches():
        return Member.objects.values_list("real_dice", "away").get(pk=player.pk)

    own = f"/c/{player.campaign_id}/preferences/"
    assert player_client.post(own, {"real_dice": "true"}, headers=HTMX).status_code == 204
    assert switches() == (True, False)
    gm_client.post(f"{people}{player.pk}/switches/", {"away": "true"})
    assert switches() == (True, True)
    player_client.post(own, {"real_dice": "false"})
    assert player_client.post(own, {"away": "perhaps"}).status_code == 400
    assert switches() == (False, True)


@pytest.mark.parametrize("route", ["", "{}/link/", "{}/remove/", "{}/switches/"])
def test_a_change_of_seats_is_announced_after_the_commit(
    gm_client, player, people, heard, route, django_capture_on_commit_callbacks
):
    with django_capture_on_commit_callbacks(execute=True):
        gm_client.post(people + route.format(player.pk), {"name": "Nell", "away": "true"})
        assert heard == []
    assert heard == [player.campaign_id]


def test_more_people_cost_no_more_queries(gm_client, campaign, people, make_member):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            gm_client.get(people)
        return len(captured)

    few = queries()
    for number in range(5):
        make_member(campaign, f"Player {number}")
    assert queries() == few
