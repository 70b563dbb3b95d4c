import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from combat.rules.registry import SYSTEMS
from combat.site.new_campaigns import create_campaign
from tests.encounters.tables import load_dice
from tests.transfer.saga import saga


@pytest.fixture(autouse=True)
def same_fights_every_time(monkeypatch):
    load_dice(monkeypatch)


@pytest.fixture(params=SYSTEMS)
def system(request):
    return request.param


@pytest.fixture
def found(gm):
    """Makes a campaign with its system's own armoury and bestiary."""
    return lambda system: create_campaign(gm.user, "Stocked", system).campaign


@pytest.fixture
def played(gm, player, system):
    return saga(gm.user, system, player.user)


@pytest.fixture
def upload():
    def post(client, address, content):
        return client.post(address, {"file": SimpleUploadedFile("file", content)}, follow=True)

    return post
