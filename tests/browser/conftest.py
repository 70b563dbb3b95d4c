"""One site for all of these tests, in which each founds a campaign of its own."""

import pytest

from tests.browser.table import Campaign, Table
from tests.plumbing import ON_POSTGRESQL
from tests.plumbing.server import Site

OFTEN = "100000"


@pytest.fixture(scope="session")
def owner(request, chromium, tmp_path_factory):
    """The shared site, and its owner's client."""
    database = request.getfixturevalue("postgres").new_database() if ON_POSTGRESQL else ""
    site = Site(
        tmp_path_factory.mktemp("site"),
        DATABASE_URL=database,
        ROUNDKEEPER_REQUESTS_A_MINUTE=OFTEN,
        ROUNDKEEPER_JOINS_A_MINUTE=OFTEN,
    )
    try:
        site.start()
        with site.client() as client:
            client.become_owner(site)
            yield site, client
    finally:
        site.stop()


@pytest.fixture
def found(owner):
    """Founds a campaign with the ready party."""
    return lambda system: Campaign.found(*owner, system)


@pytest.fixture
def sit(found, screens):
    """Starts a fight against like foes, and opens it for the GM and for each hero's player."""

    def down(system, foe, count=1, heroes=(), **options):
        campaign = found(system)
        return Table.at(screens, campaign, campaign.against(foe, count, heroes, **options), heroes)

    return down
