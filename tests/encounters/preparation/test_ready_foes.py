"""The ready foes in a campaign: their marks, their retinues, and taking in those that it lacks."""

import pytest
from django.urls import reverse

from characters.roster import saving
from characters.roster.characters import stock_bestiary, store_sheet
from characters.roster.sheet_changes import SheetChange
from combat.encounters.preparation import preparing


@pytest.fixture
def system():
    return "wheel"


@pytest.fixture
def bestiary(campaign):
    return {foe.name: foe for foe in stock_bestiary(campaign)}


def with_retinue(client, gm, boss):
    encounter = preparing.create(gm)
    page = client.get(reverse("encounters:prepare", args=[gm.campaign_id, encounter.pk]))
    address = reverse("encounters:enter_with_retinue", args=[gm.campaign_id, encounter.pk, boss.pk])
    assert address in page.text
    reply = client.post(address, headers={"HX-Request": "true"})
    return reply.text, dict(
        encounter.entrants.filter(side=1).values_list("character__name", "count")
    )


def test_one_tap_enters_a_boss_and_his_retinue(gm, gm_client, bestiary):
    _, entered = with_retinue(gm_client, gm, bestiary["Myrddraal"])
    assert entered == {"Myrddraal": 1, "Trolloc": 2}


def test_with_a_follower_deleted_nobody_enters(gm, gm_client, bestiary):
    bestiary["Trolloc"].delete()
    text, entered = with_retinue(gm_client, gm, bestiary["Myrddraal"])
    assert "The bestiary has no Trolloc" in text
    assert entered == {}


def test_lacking_foes_are_taken_in_and_an_edited_one_keeps_his_edit_but_not_his_mark(
    campaign, gm_client, bestiary
):
    address, trolloc = reverse("roster:bestiary", args=[campaign.pk]), bestiary["Trolloc"]
    assert "Add the ready foes" not in gm_client.get(address).text
    store_sheet(trolloc, trolloc.sheet.changed(health=71))
    bestiary["Grolm"].delete()
    assert "The bestiary lacks 1 of them" in gm_client.get(address).text
    page = gm_client.post(reverse("roster:sample_foes", args=[campaign.pk]), follow=True).text
    assert campaign.characters.get(name="Trolloc").sheet.health == 71
    assert campaign.characters.count() == len(bestiary)
    assert page.count(">house</span>") == len(bestiary) - 1


def test_any_boss_has_the_retinue_on_his_sheet_whoever_is_renamed(gm, gm_client, bestiary):
    boss, follower = bestiary["Grolm"], bestiary["Trolloc"]
    own = boss.sheet.changed(boss=True, retinue={"trolloc": 4})
    saving.change(gm, boss, SheetChange(own), {"name": "Old Three-eyes"})
    saving.change(gm, follower, SheetChange(follower.sheet), {"name": "Beastman"})
    assert with_retinue(gm_client, gm, boss)[1] == {"Old Three-eyes": 1, "Beastman": 4}
    assert with_retinue(gm_client, gm, bestiary["Myrddraal"])[1] == {"Myrddraal": 1, "Beastman": 2}


def test_a_deleted_boss_comes_back_to_his_renamed_retinue(gm, gm_client, bestiary):
    boss, follower = bestiary["Myrddraal"], bestiary["Trolloc"]
    boss.discard()
    saving.change(gm, follower, SheetChange(follower.sheet), {"name": "Beastman"})
    boss.restore()
    assert with_retinue(gm_client, gm, boss)[1] == {"Myrddraal": 1, "Beastman": 2}
