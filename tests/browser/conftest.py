"""One site for all of these tests, in which each founds a campaign of its own."""

import pytest

from tests.browser.table import Campaign, Table


@pytest.fixture
def found(shared_site):
    """Founds a campaign with the ready party."""
    return lambda system: Campaign.found(*shared_site, system)


@pytest.fixture
def sit(found, screens):
    """Starts a fight against like foes, and opens it for the GM and for each hero's player."""

    def down(system, foe, count=1, heroes=(), **options):
        campaign = found(system)
        return Table.at(screens, campaign, campaign.against(foe, count, heroes, **options), heroes)

    return down
