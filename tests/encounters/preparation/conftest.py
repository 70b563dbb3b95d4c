"""An encounter to prepare. A module names the `system` in which it does so."""

import pytest

from characters.roster.characters import stock_bestiary
from combat.encounters.preparation import preparing


@pytest.fixture
def campaign(make_campaign, system):
    return make_campaign(system)


@pytest.fixture
def foe(campaign):
    """The second weakest, where there are two."""
    return stock_bestiary(campaign)[:2][-1]


@pytest.fixture
def encounter(gm, party):
    return preparing.create(gm, "The ford")
