"""What is deleted vanishes from everywhere, and can be brought back."""

import re
from unittest.mock import Mock

import pytest
from django.urls import reverse

from characters.campaigns.models import Campaign, Invitation, Role
from characters.equipment.armoury import remove
from characters.roster.models import Character
from combat.encounters.fight import directing, steps
from combat.encounters.live.broadcast import subscribe
from combat.encounters.live.listeners import FightPage, Lobby
from combat.encounters.models import Encounter, ScreenLink
from combat.encounters.preparation import entering, preparing
from combat.rules.core.errors import Refused
from combat.transfer.exporting import export_campaign
from tests.transfer.saga import saga

LISTS = ["campaign_home", "roster:party", "roster:bestiary", "encounters:list"]


@pytest.fixture
def table(gm, player):
    return saga(gm.user, "jorune", player.user)


@pytest.fixture
def at(table):
    return lambda name, *ids: reverse(name, args=[table.campaign_id, *ids])


@pytest.fixture
def fights(table):
    return {each.name: each for each in table.campaign.encounters.all()}


@pytest.fixture
def at_rest(table, fights):
    directing.end(table, fights["The bridge"].pk, regardless=True)


@pytest.fixture
def hero(table):
    return table.campaign.characters.get(player__name="Pat")


def delete(client, address):
    """Returns the address that the Undo button posts to."""
    page = client.post(address, follow=True)
    return re.search(r'class="toast undo" method="post" action="(.+?)"', page.text)[1]


def watching(listener, member, *ids):
    stream = Mock()
    subscribe(listener(stream, member, *ids), lambda: None)
    stream.close.side_effect = stream.on_close
    return stream


@pytest.mark.usefixtures("at_rest")
def test_a_character_vanishes_and_comes_back_whole(table, hero, fights, at, gm_client):
    before, ambush = export_campaign(table.campaign).content, fights["The ambush"]
    pages = [*map(at, LISTS), at("encounters:prepare", ambush.pk), at("campaigns:people")]
    undo = delete(gm_client, at("roster:delete", hero.pk))
    assert [page for page in pages if hero.name in gm_client.get(page).text] == []
    assert gm_client.get(at("roster:character", hero.pk)).status_code == 404
    assert hero.name in gm_client.get(at("encounters:fight", fights["The ford"].pk)).text
    assert hero.name in gm_client.get(at("trash:list")).text
    with pytest.raises(Refused, match="A deleted character"):
        steps.undo(table, fights["The bridge"].pk)
    gm_client.post(undo)
    assert export_campaign(table.campaign).content == before


def test_a_restored_foe_keeps_his_side(table, at, gm_client):
    encounter, foe = preparing.create(table), table.campaign.characters.filter(is_foe=True)[0]
    preparing.add_side(table, encounter.pk)
    entering.enter(table, encounter.pk, foe.pk, side=2)
    undo = delete(gm_client, at("roster:delete", foe.pk))
    preparing.remove_side(table, encounter.pk, 1)
    gm_client.post(undo)
    assert encounter.entrants.get(character=foe).side == 1


def test_an_encounter_vanishes_and_comes_back(
    table, fights, at, gm_client, player_client, django_capture_on_commit_callbacks
):
    ford, before = fights["The ford"], export_campaign(table.campaign).content
    its_page, lobby = watching(FightPage, table, ford.pk), watching(Lobby, table)
    with django_capture_on_commit_callbacks(execute=True):
        undo = delete(gm_client, at("trash:encounter", ford.pk))
    assert (its_page.close.called, lobby.close.called) == (True, False)
    lobby.close()
    assert [name for name in LISTS if "The ford" in gm_client.get(at(name)).text] == []
    assert "The ford" not in player_client.get(at("campaign_home")).text
    assert player_client.get(at("encounters:fight", ford.pk)).status_code == 404
    assert gm_client.post(undo, follow=True).status_code == 200
    assert export_campaign(table.campaign).content == before


@pytest.mark.usefixtures("at_rest")
def test_a_campaign_vanishes_with_its_links_and_streams(
    table, at, gm_client, player_client, outsider_client, django_capture_on_commit_callbacks
):
    invitation = Invitation.objects.get(campaign=table.campaign)
    screen = ScreenLink.objects.create(campaign=table.campaign)
    links = [reverse("campaigns:join", args=[invitation.token]), f"/screen/{screen.token}/"]

    def statuses():
        visits = [(player_client, at("campaign_home")), *((outsider_client, x) for x in links)]
        return {client.get(address).status_code for client, address in visits}

    stream = watching(Lobby, table)
    with django_capture_on_commit_callbacks(execute=True):
        undo = delete(gm_client, at("trash:campaign"))
    assert stream.close.called
    assert statuses() == {404}
    assert "Saga" not in gm_client.get("/").text
    assert "Saga" in gm_client.get(reverse("trash:campaigns")).text
    assert "Saga" not in outsider_client.get(reverse("trash:campaigns")).text
    assert (outsider_client.post(undo).status_code, statuses()) == (404, {404})
    gm_client.post(undo)
    assert statuses() == {200}


def test_nothing_is_deleted_from_under_a_running_fight(table, hero, fights, at, gm_client):
    before = export_campaign(table.campaign).content
    for address, reason in {
        at("roster:delete", hero.pk): "is in a fight",
        at("trash:encounter", fights["The bridge"].pk): "End the fight",
        at("trash:campaign"): "End the fight",
    }.items():
        assert reason in gm_client.post(address, follow=True).text
    assert export_campaign(table.campaign).content == before


@pytest.mark.usefixtures("at_rest")
def test_only_what_is_deleted_can_be_deleted_for_good(hero, fights, at, gm_client, outsider):
    for kind, model, thing in (
        ("character", Character, hero),
        ("encounter", Encounter, fights["The ford"]),
    ):
        address = at(f"trash:destroy_{kind}", thing.pk)
        assert gm_client.post(address).status_code == 404
        thing.discard()
        assert "gone for good" in gm_client.post(address, follow=True).text
        assert not model.with_deleted.filter(pk=thing.pk).exists()
    assert hero.name in gm_client.get(at("encounters:fight", fights["The bridge"].pk)).text
    theirs = Character.objects.create(campaign=outsider.campaign, name="Theirs")
    theirs.discard()
    for verb in ("restore", "destroy"):
        assert gm_client.post(at(f"trash:{verb}_character", theirs.pk)).status_code == 404


def test_only_the_first_gm_deletes_a_campaign_for_good(table, gm_client, make_member, client_for):
    second = client_for(make_member(table.campaign, "Sue", Role.GM))
    address = reverse("trash:destroy_campaign", args=[table.campaign_id])
    assert gm_client.post(address).status_code == 404
    table.campaign.discard()
    assert second.post(address).status_code == 403
    gm_client.post(address)
    assert not Campaign.with_deleted.filter(pk=table.campaign_id).exists()


@pytest.mark.usefixtures("at_rest")
def test_deleting_every_item_harms_no_sheet_and_no_past_fight(table, hero, fights, at, gm_client):
    def state():
        sheets = [each.sheet for each in Character.with_deleted.filter(campaign=table.campaign)]
        return sheets, steps.load_fight(table, fights["The ford"].pk).sheets

    hero.discard()
    before = state()
    for item in table.campaign.items.all():
        remove(item)
    assert state() == before
    assert gm_client.get(at("encounters:fight", fights["The ford"].pk)).status_code == 200
