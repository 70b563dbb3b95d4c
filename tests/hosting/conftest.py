"""These tests start real servers, and each chooses its own database."""

import pytest

from tests.hosting.evening import Evening


@pytest.fixture
def begin():
    """Makes the owner's account on a site, and starts a sample fight."""
    evenings = []

    def begin(site, **options):
        evenings.append(Evening(site, site.client(**options)))
        return evenings[-1]

    yield begin
    for evening in evenings:
        evening.gm.close()


@pytest.fixture
def on_sqlite(start_site, begin):
    return begin(start_site(DATABASE_URL=""))


@pytest.fixture
def on_postgresql(postgres_url, start_site, begin):
    return begin(start_site(DATABASE_URL=postgres_url))


@pytest.fixture(params=["sqlite", "postgresql"])
def evening(request):
    return request.getfixturevalue(f"on_{request.param}")
