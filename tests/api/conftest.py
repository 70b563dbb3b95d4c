import random

import pytest

from tests.api.bots import Bot, Table


@pytest.fixture(autouse=True)
def seeded_dice(monkeypatch):
    dice = random.Random(1)
    monkeypatch.setattr(random.SystemRandom, "random", lambda _: dice.random())
    monkeypatch.setattr(random.SystemRandom, "getrandbits", lambda _, bits: dice.getrandbits(bits))


@pytest.fixture
def system():
    """Parametrize this to play in another."""
    return "therion"


@pytest.fixture
def campaign(make_campaign, system):
    return make_campaign(system)


@pytest.fixture
def gwen(gm):
    return Bot(gm)


@pytest.fixture
def pat(player):
    return Bot(player)


@pytest.fixture
def table(gwen, pat):
    return Table(gwen, pat)
