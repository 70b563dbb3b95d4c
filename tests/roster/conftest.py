import pytest

from characters.roster.characters import add_sample_party, stock_bestiary
from combat.rules.registry import SYSTEMS


@pytest.fixture(params=SYSTEMS)
def campaign(request, make_campaign):
    return make_campaign(request.param)


@pytest.fixture
def party(campaign):
    return add_sample_party(campaign)


@pytest.fixture
def foes(campaign):
    return stock_bestiary(campaign)
