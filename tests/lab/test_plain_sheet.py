"""The calculator's blank sheet is the one that a new character would get."""

import pytest

from characters.equipment.armoury import stock_armoury
from tests.lab.pages import lab, words_of


@pytest.fixture
def campaign(make_campaign):
    return make_campaign("therion")


def test_a_blank_sheet_strikes_with_the_armourys_bare_hands(gm, gm_client):
    stock_armoury(gm.campaign)
    hands = gm.campaign.items.get(name=gm.campaign.rules.sheet().weapon.name)
    hands.figures["damage"] = 17
    hands.save()
    page = gm_client.get(f"{lab(gm, 'odds')}?attacker-who=0&defender-who=0")
    assert "Hit for 19 " in words_of(page.text)  # Strength 3 adds 2.
