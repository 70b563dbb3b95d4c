import pytest
from django.core.handlers.wsgi import WSGIRequest

from combat.encounters.live.streams import SCOPE_KEY
from tests.encounters.tables import Table, load_dice


@pytest.fixture
def serverless_streams(db, monkeypatch):
    scope = property(lambda request: {SCOPE_KEY: request.META.get("stream")})
    monkeypatch.setattr(WSGIRequest, "scope", scope, raising=False)


@pytest.fixture
def sit_down(serverless_streams, monkeypatch):
    """Lays a table in any system, with loaded dice."""
    load_dice(monkeypatch)
    tables = []

    def lay(system):
        tables.append(Table(system))
        return tables[-1]

    yield lay
    for ear in (ear for table in tables for ear in table.ears):
        ear.close()


@pytest.fixture
def skirmish(sit_down):
    """Pat's Mira and Quin's Tam against a thug. In Therion and Stance they act in that order."""

    def begin(system, **thug):
        table = sit_down(system)
        table.pat, table.quin = table.seat("Pat"), table.seat("Quin")
        table.hero("Mira", table.pat, _sure_to_lead(system, 99))
        table.hero("Tam", table.quin, _sure_to_lead(system, 50))
        table.foe("Thug", **thug)
        table.start()
        return table

    return begin


def _sure_to_lead(system, modifier):
    return {"modifiers": {"psyche": modifier}} if system == "therion" else {}
