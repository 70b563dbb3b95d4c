"""The list of encounters, the preparation page and the campaign's home."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from django.utils import timezone

from characters.roster.characters import copy_character
from combat.encounters.fight import directing, starting
from combat.encounters.models import Encounter, Status
from combat.encounters.preparation import entering, preparing
from combat.rules.registry import SYSTEMS

HTMX = {"HX-Request": "true"}


@pytest.fixture
def system():
    return "therion"


@pytest.fixture
def group(gm, encounter, foe):
    return entering.enter(gm, encounter.pk, foe.pk, 1, 2)


@pytest.fixture
def home(campaign):
    return reverse("campaign_home", args=[campaign.pk])


def at(name, encounter, *more):
    return reverse(f"encounters:{name}", args=[encounter.campaign_id, encounter.pk, *more])


@pytest.mark.parametrize("system", SYSTEMS)
def test_opening_options_changes_nothing(gm_client, encounter, group):
    assert "×2" in gm_client.get(at("prepare", encounter)).text
    before = list(encounter.entrants.values())
    for entrant in encounter.entrants.all():
        assert "Cover name" in gm_client.post(at("options", encounter, entrant.pk)).text
    assert list(encounter.entrants.values()) == before


def test_bad_input_is_told_beside_its_field_and_kept(gm_client, encounter, group):
    for address, field, typed, message in [
        (at("rename", encounter), "name", "  ", "Give it a name."),
        (at("notes", encounter), "notes", "x" * 10_001, "at most 10000 characters"),
        (at("rename_side", encounter, 1), "side-1", "PARTY", "Another side has that name."),
        (at("count", encounter, group.pk), f"count-{group.pk}", "lots", "from 1 to 200"),
        (at("count", encounter, group.pk), f"count-{group.pk}", "199", "at most 200 fighters"),
    ]:
        page = gm_client.post(address, {"field": field, "value": typed}).text
        beside = page.partition(f'id="{field}-form"')[2].partition("</form>")[0]
        assert message in beside
        assert typed in beside
    encounter.refresh_from_db()
    group.refresh_from_db()
    assert (encounter.name, encounter.notes, encounter.sides[1]) == ("The ford", "", "Foes")
    assert group.count == 2


def test_names_stay_text(gm, gm_client, encounter, group, home):
    markup = '"><i>x'
    preparing.rename(gm, encounter.pk, markup)
    preparing.write_notes(gm, encounter.pk, markup)
    preparing.rename_side(gm, encounter.pk, 0, markup)
    entering.arrange(gm, encounter.pk, group.pk, {"cover": markup})
    for address in (home, f"{home}encounters/", at("prepare", encounter)):
        assert "<i>x" not in gm_client.get(address).text
        assert "&lt;i&gt;x" in gm_client.get(address).text


def test_a_refused_start_says_why_on_the_encounters_page(gm_client, encounter):
    reply = gm_client.post(at("start", encounter), follow=True)
    assert reply.redirect_chain == [(at("prepare", encounter), 302)]
    assert "A fight needs fighters on at least two sides." in reply.text


def test_a_second_start_or_a_late_change_leads_to_the_fight(gm_client, encounter, group):
    fight = at("fight", encounter)
    assert [gm_client.post(at("start", encounter)).url for _ in range(2)] == [fight, fight]
    assert gm_client.post(at("more", encounter, group.pk), headers=HTMX)["HX-Redirect"] == fight
    assert gm_client.get(at("prepare", encounter)).url == fight
    assert encounter.steps.count() == 1


def test_a_rehearsal_is_listed_only_to_resume(gm, gm_client, encounter, group, home):
    rehearsal = starting.start(gm, encounter.pk, rehearsal=True)
    assert "Resume the rehearsal" in gm_client.get(f"{home}encounters/").text
    directing.end(gm, rehearsal.pk)
    assert at("fight", rehearsal) not in gm_client.get(f"{home}encounters/").text
    assert gm_client.get(at("prepare", rehearsal)).status_code == 404


def test_a_players_home_tells_nothing_of_the_preparation(
    gm, gm_client, player_client, outsider_client, encounter, group, foe, home
):
    starting.start(gm, encounter.pk, rehearsal=True)
    for secret in ("The ford", foe.name):
        assert secret in gm_client.get(home).text
        assert secret not in player_client.get(home).text
    assert player_client.get(f"{home}missed/").status_code == 204
    assert outsider_client.get(home).status_code == 404


def test_a_player_is_invited_to_take_a_character(player, player_client, party, home):
    assert "Choose a character" in player_client.get(home).text
    party[2].player = player
    party[2].save()
    own = player_client.get(home).text.partition("Your character")[2].partition("The party")[0]
    assert [hero for hero in party if hero.name in own] == [party[2]]


def test_the_gm_is_prompted_to_invite_until_someone_joins(gm_client, make_member, campaign, home):
    assert "Invite players" in gm_client.get(home).text
    make_member(campaign, "Pat")
    assert "Invite players" not in gm_client.get(home).text


def test_a_waking_phone_is_sent_only_to_a_fight_that_it_missed(gm, player_client, party, foe, home):
    fight = entering.quick_fight(gm, foe, 2)
    assert player_client.get(f"{home}missed/").url == at("fight", fight)
    assert player_client.get(f"{home}missed/?shown={fight.pk}").status_code == 204
    assert "Join the fight" in player_client.get(home).text
    directing.end(gm, fight.pk)
    assert player_client.get(f"{home}missed/?shown={fight.pk}").url == home


def test_a_refused_quick_fight_leaves_nothing_behind(gm_client, campaign, party, foe, home):
    address = f"{home}quick-fight/"
    assert "Choose a foe." in gm_client.post(address, {"foe": party[0].pk, "count": 6}).text
    assert gm_client.post(address, {"foe": foe.pk, "count": 6}).status_code == 302
    assert "End that fight first." in gm_client.post(address, {"foe": foe.pk, "count": 6}).text
    assert [(e.name, e.status) for e in campaign.encounters.all()] == [("Wolf ×6", "running")]


def test_queries_do_not_grow_with_the_campaign(
    gm, gm_client, player_client, campaign, party, encounter, group, foe, home
):
    directing.end(gm, entering.quick_fight(gm, foe, 1).pk)
    preparing.archive(gm, preparing.copy(gm, encounter.pk).pk)
    entering.quick_fight(gm, foe, 1)
    pages = [home, f"{home}encounters/", f"{home}encounters/archived/", at("prepare", encounter)]

    def counts():
        for client, address in [(player_client, home), *((gm_client, page) for page in pages)]:
            with CaptureQueriesContext(connection) as queries:
                assert client.get(address).status_code == 200
            yield len(queries)

    few = list(counts())
    for _ in range(5):
        for original in (party[0], foe):
            entering.enter(gm, encounter.pk, copy_character(original).pk, 1)
        preparing.archive(gm, preparing.copy(gm, preparing.copy(gm, encounter.pk).pk).pk)
    Encounter.objects.bulk_create(
        Encounter(campaign=campaign, name="Old", status=Status.ENDED, started=timezone.now())
        for _ in range(999)
    )
    assert list(counts()) == few
    assert "981–1000 of 1000" in gm_client.get(f"{home}encounters/?page=50").text
