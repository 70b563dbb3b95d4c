"""A hero whose attackers have secret numbers is told that there is a risk, and nothing of it."""

import pytest

from tests.encounters.tables import Table


@pytest.mark.parametrize("system", ["jorune", "wheel"])
def test_a_strangers_attack_is_a_risk_of_unknown_size(db, system):
    table = Table(system)
    pat = table.seat("Pat")
    table.hero("Mira", pat)
    table.foe("Thug")
    table.start()
    fight = f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}"
    address = f"{fight}/prompts/{table.prompts('Mira')[0].id}/odds"
    chosen = pat.client.post(address, {}, "application/json").json()["chosen"]
    assert chosen["taken"] == []
    assert chosen["risk"] == {"hit": "0", "wound": "0", "drop": "0", "at_least": True}
