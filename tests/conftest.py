"""A campaign with a GM and a player, an outsider who runs another, and a client for each."""

import gc
import os

import pytest
from django.test import Client

from characters.campaigns.models import Campaign, Member, Role, User
from characters.roster.characters import add_sample_party
from combat.rules.registry import SYSTEMS
from tests.plumbing import PASSWORD
from tests.rules.playing import DICE

pytest_plugins = [
    "tests.encounters.fixtures",
    "tests.plumbing.browser",
    "tests.plumbing.durations",
    "tests.plumbing.engines",
    "tests.plumbing.postgres",
    "tests.plumbing.selection",
    "tests.plumbing.sites",
]


def pytest_collection_finish():
    """As the server does. The collector would otherwise take a tenth of the run."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs everything, so there a skipped test is a failed one."""
    report = yield
    if report.skipped and not hasattr(report, "wasxfail") and os.environ.get("CI") == "true":
        report.outcome, report.longrepr = "failed", report.longrepr[-1]
    return report


@pytest.fixture(autouse=True)
def same_dice_each_run():
    DICE.seed(0)


@pytest.fixture
def make_campaign(db):
    def make(system=None, name="The Long Road"):
        return Campaign.objects.create(name=name, system=system or next(iter(SYSTEMS)))

    return make


@pytest.fixture
def make_member(db):
    """Seats a GM with an account, whose username is the name in lower case, or a guest player."""

    def make(campaign, name, role=Role.PLAYER):
        user = User.objects.create_guest()
        if role == Role.GM:
            user.username, user.name = name.lower(), name
            user.set_password(PASSWORD)
            user.save()
        return Member.objects.create(campaign=campaign, user=user, name=name, role=role)

    return make


@pytest.fixture
def client_for(db):
    def sign_in(member):
        client = Client()
        client.force_login(member.user)
        return client

    return sign_in


@pytest.fixture
def campaign(make_campaign):
    """Override this in a test module to seat `gm` and `player` in another system."""
    return make_campaign()


@pytest.fixture
def gm(make_member, campaign):
    return make_member(campaign, "Gwen", Role.GM)


@pytest.fixture
def player(make_member, campaign):
    return make_member(campaign, "Pat")


@pytest.fixture
def outsider(make_member, make_campaign, campaign):
    return make_member(make_campaign(campaign.system, "Another Table"), "Otto", Role.GM)


@pytest.fixture
def party(campaign):
    return add_sample_party(campaign)


@pytest.fixture
def gm_client(client_for, gm):
    return client_for(gm)


@pytest.fixture
def player_client(client_for, player):
    return client_for(player)


@pytest.fixture
def outsider_client(client_for, outsider):
    return client_for(outsider)
