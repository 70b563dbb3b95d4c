"""The rules reference agrees with the data that it describes."""

import pytest

from combat.rules.registry import SYSTEMS
from tests.rules.playing import FIVE

every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


@every_system
def test_a_table_of_items_shows_their_own_origin(system):
    rows = [
        (listing.item.name, listing.origin, chart.origin)
        for section in system.reference
        for chart in section.charts
        for row in chart.rows
        if (listing := system.catalogue.find(str(row[0])))
    ]
    assert rows or system.key not in FIVE
    assert [name for name, own, shown in rows if own != shown] == []


@every_system
def test_every_house_rule_is_shown_beside_its_rule(system):
    placed = {switch for section in system.reference for switch in section.switches}
    assert placed == set(system.house_rules.model_json_schema()["properties"])
