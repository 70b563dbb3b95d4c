import pytest
from django.urls import reverse

from characters.equipment.armoury import stock_armoury
from characters.roster.characters import stock_bestiary
from combat.encounters.models import Entrant
from combat.rules.registry import SYSTEMS
from tests.encounters.recap.fights import seed_dice


@pytest.fixture(params=SYSTEMS)
def campaign(request, make_campaign):
    campaign = make_campaign(request.param)
    stock_armoury(campaign)
    return campaign


@pytest.fixture(autouse=True)
def _seeded(monkeypatch):
    seed_dice(monkeypatch)


@pytest.fixture
def party(party, player):
    """The first is the player's."""
    party[0].player = player
    party[0].save()
    return party


@pytest.fixture
def bestiary(campaign):
    return {foe.name: foe for foe in stock_bestiary(campaign)}


@pytest.fixture
def foes(campaign, bestiary):
    """Makes an entrant on the second side: the system's usual foe, unless another is named."""

    def entrant(count=1, kind=None, **options):
        kind = kind or next(iter(campaign.rules.samples.foes))
        return Entrant(character=bestiary[kind], side=1, count=count, **options)

    return entrant


@pytest.fixture
def at(campaign):
    return lambda name, row, *more: reverse(f"encounters:{name}", args=[campaign.pk, row.pk, *more])
