import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from markupsafe import escape
from pydantic import model_validator

from characters.campaigns.models import Campaign
from characters.roster.characters import add_sample_party, stock_bestiary
from combat.rules.registry import SYSTEMS
from tests.forms.browserless import resubmit
from tests.roster.helpers import stored

every_system = pytest.mark.parametrize("campaign", SYSTEMS, indirect=True)


@pytest.fixture
def campaign(request, make_campaign):
    campaign = make_campaign(getattr(request, "param", "therion"))
    stock_bestiary(campaign)
    return campaign


@pytest.fixture
def at(campaign):
    def address(page, item=None):
        more = [campaign.items.get(name=item).pk] if item else []
        return reverse(f"equipment:{page}", args=[campaign.pk, *more])

    return address


def add(client, campaign, kind, changes):
    return resubmit(client, reverse("equipment:add", args=[campaign.pk, kind]), changes)


@pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)
def test_a_new_campaign_is_stocked(gm_client, system):
    gm_client.post(reverse("new_campaign"), {"name": "Fresh", "system": system.key})
    campaign = Campaign.objects.get(name="Fresh")
    public = {item.name for item in campaign.items.public()}
    assert public == {listing.item.name for listing in system.catalogue}
    assert campaign.characters.filter(is_foe=True).count() == len(system.samples.bestiary)


@every_system
def test_players_see_the_catalogue_and_nothing_of_the_foes(campaign, player_client, gm_client, at):
    players, gms = player_client.get(at("armoury")).text, gm_client.get(at("armoury")).text
    for item in campaign.items.listed():
        assert f">{escape(item.name)}</a>" in gms
        in_catalogue = campaign.rules.catalogue.find(item.name) is not None
        assert (f"<b>{escape(item.name)}</b>" in players) == in_catalogue


@every_system
def test_the_gm_adds_an_item_of_each_kind(campaign, gm_client, player_client, at):
    for kind in campaign.rules.items:
        named = {"name": f"New <{kind}>", "shelving.secrecy": "open"}
        assert add(gm_client, campaign, kind, named).status_code == 302
        assert f"New &lt;{kind}&gt;" in player_client.get(at("armoury")).text


def test_what_only_foes_use_is_hidden_until_the_party_has_one(
    campaign, gm_client, player_client, at
):
    def found():
        return "<b>Stinger" in player_client.get(at("armoury"), {"q": "STING"}).text

    add(gm_client, campaign, "weapon", {"name": "Stinger", "shelving.secrecy": "foes"})
    assert found()
    stinger = campaign.items.get(name="Stinger")
    campaign.characters.get(name="Wolf").gear.create(item=stinger)
    assert not found()
    add_sample_party(campaign)[0].gear.create(item=stinger)
    assert found()
    resubmit(gm_client, at("item", "Stinger"), {"shelving.secrecy": "secret"})
    assert not found()


def test_a_players_sheet_suggests_no_secret(campaign, player, player_client):
    mira = add_sample_party(campaign)[0]
    player.characters.add(mira)
    for page in ("roster:character", "roster:edit"):
        text = player_client.get(reverse(page, args=[campaign.pk, mira.pk])).text
        assert ("Shortsword" in text, "Cold touch" in text) == (True, False)


def test_an_edit_reaches_sheets_and_can_be_restored(campaign, gm_client, at):
    chief = campaign.characters.get(name="Bandit chief")
    resubmit(gm_client, at("item", "Axe"), {"damage": "+9"})
    assert stored(chief).sheet.weapon.damage == 9
    assert "this campaign’s" in gm_client.get(at("armoury"), {"q": "axe"}).text
    gm_client.post(at("restore", "Axe"))
    assert stored(chief).sheet.weapon.damage == 8
    assert "this campaign’s" not in gm_client.get(at("armoury"), {"q": "axe"}).text


def test_an_edit_that_would_spoil_a_sheet_is_refused(campaign, gm_client, at, monkeypatch):
    class Fussy(campaign.rules.sheet):
        @model_validator(mode="after")
        def _can_lift(self):
            if self.weapon.damage > 20:
                raise ValueError("it is too heavy")
            return self

    monkeypatch.setattr(type(campaign.rules), "sheet", Fussy)
    refused = resubmit(gm_client, at("item", "Axe"), {"damage": 21}).text
    assert "Bandit chief could not use it so. It is too heavy." in refused
    assert campaign.items.get(name="Axe").figures["damage"] == 8


def test_a_copy_needs_a_name_of_its_own(campaign, gm_client, at):
    resubmit(gm_client, at("copy", "Axe"), {"name": "Épée"})
    refused = resubmit(gm_client, at("copy", "Axe"), {"name": " éPÉE ", "damage": 77}).text
    assert "already has something of that name" in refused
    assert 'value="77"' in refused
    assert campaign.items.get(folded_name="épée").figures["damage"] == 8


def test_a_deleted_item_stays_on_sheets_and_can_be_restocked(
    campaign, gm_client, player_client, at
):
    chief = campaign.characters.get(name="Bandit chief")
    before = chief.sheet
    gm_client.post(at("delete", "Axe"))
    assert "<b>Axe" not in player_client.get(at("armoury")).text
    assert stored(chief).sheet == before
    gm_client.post(at("restock"))
    assert "<b>Axe" in player_client.get(at("armoury")).text


def test_another_campaigns_gm_finds_no_item(campaign, outsider, outsider_client):
    axe = campaign.items.get(name="Axe")
    for page in ("item", "copy", "restore", "delete"):
        address = reverse(f"equipment:{page}", args=[outsider.campaign_id, axe.pk])
        assert outsider_client.post(address).status_code == 404


def test_queries_do_not_grow_with_the_armoury(campaign, gm_client, at):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            gm_client.get(at("armoury"))
        return len(captured)

    before = queries()
    for number in range(5):
        add(gm_client, campaign, "charm", {"name": f"Ring {number}"})
    assert queries() == before
