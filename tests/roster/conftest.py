import pytest
from django.urls import reverse

from characters.roster.characters import stock_bestiary
from combat.rules.registry import SYSTEMS


@pytest.fixture(params=SYSTEMS)
def campaign(request, make_campaign):
    return make_campaign(request.param)


@pytest.fixture
def foes(campaign):
    return stock_bestiary(campaign)


@pytest.fixture
def hero(party, player):
    """The player's own character."""
    party[0].player = player
    party[0].save()
    return party[0]


@pytest.fixture
def at(campaign):
    """The address of one of the roster's pages."""

    def address(name, character=None, *more):
        return reverse(
            f"roster:{name}", args=[campaign.pk, *([character.pk] if character else []), *more]
        )

    return address
