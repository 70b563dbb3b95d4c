import pytest

from characters.equipment.armoury import stock_armoury
from characters.roster.characters import add_sample_party, stock_bestiary
from combat.encounters.models import Entrant
from combat.lab import experiments
from combat.lab.workers import workers


@pytest.fixture(autouse=True, scope="session")
def _no_worker_outlives_the_tests():
    yield
    workers.close()


@pytest.fixture
def few_fights(monkeypatch):
    monkeypatch.setattr(experiments, "WORK", 0)
    monkeypatch.setattr(experiments, "FEWEST_FIGHTS", 40)


@pytest.fixture
def ambush(campaign, gm):
    """The system's sample encounter, prepared."""
    stock_armoury(campaign)
    foes = campaign.rules.samples.foes
    party = [Entrant(character=hero, side=0) for hero in add_sample_party(campaign)]
    others = [
        Entrant(character=foe, side=1, count=foes[foe.name])
        for foe in stock_bestiary(campaign)
        if foe.name in foes
    ]
    encounter = campaign.encounters.create(name="Secret ambush")
    encounter.entrants.add(*party, *others, bulk=False)
    return encounter
