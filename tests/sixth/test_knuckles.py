"""A system that the product has never heard of needs only its line in the registry."""

import json
import re

import pytest
from django.urls import reverse

from characters.campaigns.models import Member
from combat.encounters.models import Encounter
from combat.rules.queries.answers import answer_odds
from combat.rules.registry import SYSTEMS
from tests.rules import test_random_play as random_play
from tests.rules.playing import fight_of
from tests.sixth.knuckles.system import Knuckles

KNUCKLES = Knuckles()


@pytest.fixture(autouse=True)
def registered(monkeypatch):
    monkeypatch.setitem(SYSTEMS, "knuckles", KNUCKLES)


def answer(client, address, **fields):
    """Posts the first prompt on the page, as its form would."""
    page = client.get(address).text
    slot, prompt = re.search(
        r'name="slots" value="([^"]+)"><input [^>]*value="(\w+)"', page
    ).groups()
    given = {f"{slot}.{name.replace('_', '.')}": value for name, value in fields.items()}
    response = client.post(f"{address}answer/", {"slots": slot, slot: prompt, **given})
    assert response.status_code == 204


def test_it_is_played_through_the_ordinary_pages(gm, gm_client):
    address = gm_client.post(reverse("sample_fight"), {"system": "knuckles"}).url
    fight = Encounter.objects.get(name="Closing time")
    Member.objects.filter(campaign=fight.campaign).update(real_dice=True)

    # Bess has +3, so her 2 lands. A drunk needs a 5, and throws one only on his first swing.
    drunks_throws = iter([5])
    while "The fighting is done" not in (page := gm_client.get(address).text):
        hers = "<b>Bess</b> ·" in page
        answer(gm_client, address)
        answer(gm_client, address, faces_faces=2 if hers else next(drunks_throws, 4))
    assert page.count("Bess bruises Drunk") == 6
    assert page.count("bruises Bess.") == 1

    assert gm_client.post(f"{address}end/").status_code == 204
    bess = fight.campaign.characters.get(name="Bess")
    assert bess.state == {"bruises": 1}
    ids = [fight.campaign_id]
    assert "bruised" in gm_client.get(reverse("roster:character", args=[*ids, bess.pk])).text
    assert "Stool" in gm_client.get(reverse("equipment:armoury", args=ids)).text
    assert "leave a bruise" in gm_client.get(reverse("campaigns:rules", args=ids)).text
    assert "How many it takes" in gm_client.get(reverse("campaigns:house_rules", args=ids)).text
    assert "Bess" in gm_client.get(f"{address}recap/").text
    rest = reverse("roster:party_deed", args=[*ids, "rest"])
    seen = re.search(r'name="seen" value="([^"]+)"', gm_client.get(rest).text)[1]
    gm_client.post(rest, {"seen": seen, "who": bess.pk})
    bess.refresh_from_db()
    assert bess.state == {"bruises": 0}


def test_its_odds_come_from_its_rule():
    question = {"system": "knuckles", "attacker": {"sheet": {"brawn": 1, "weapon": "stool"}}}
    assert answer_odds(json.dumps(question).encode()) == {
        "outcomes": {"miss": "1/3", "bruise": "2/3"}
    }


def test_four_short_methods_give_it_powers_and_their_odds():
    table_flip = {"kind": "power", "name": "Flip", "harm": 2, "whom": "place", "lands": "resisted"}
    drunks = {"Big": {"brawn": 2}, "Sore": {"state": {"bruises": 1}}}
    fight = fight_of(KNUCKLES, {"Bess": {"carried": [table_flip]}}, drunks)
    turn = KNUCKLES.question(fight.fighters[1], KNUCKLES)
    odds = turn.power_chances(fight, turn.tactic(fight))
    assert [(str(each.wound), str(each.drop)) for each in odds] == [("1/6", "0"), ("1/2", "1/2")]


@pytest.mark.parametrize("seed", range(3))
def test_it_survives_random_play(seed, monkeypatch):
    random_play.test_random_play(KNUCKLES, seed, monkeypatch)
