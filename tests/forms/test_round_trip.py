"""Whatever a system declares comes back from its form unchanged."""

import pytest

from characters.forms.schema import adapter_of
from characters.forms.schema_form import SchemaForm
from combat.rules.registry import SYSTEMS
from tests.forms.browserless import drawn, submitted
from tests.roster.helpers import WOUNDS

MID_FIGHT = {
    "jorune": {"behind": 5, "ranges": [{"foe": 2, "range": 1}]},
    "wheel": {"first_penalty": 0, "attackers": [2, 5], "unaware": True},
    "stance": {"stance": 0, "retreat": "barred"},
    "chimera": {"wounds": [3, 3], "tried": [2], "condition": "dying"},
    "therion": {"bleeds_from": 0, "doses": [{"effect": "agility"}, {}]},
}

pytestmark = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def round_trip(value, **options):
    declared = type(value)
    initial = adapter_of(declared).dump_python(value, mode="json")
    page = drawn(SchemaForm(declared, initial=initial, prefix="p", **options))
    # With no `initial`, so that every value has to come through the page.
    form = SchemaForm(declared, data=submitted(page), prefix="p", **options)
    assert form.is_valid(), drawn(form)
    return form.value


def test_sample_sheets(system):
    for sample in [*system.samples.party, *system.samples.bestiary]:
        sheet = system.sheet.model_validate(sample.sheet)
        assert round_trip(sheet) == sheet


def test_catalogue_items(system):
    for listing in system.catalogue:
        assert round_trip(listing.item) == listing.item


def test_house_rules(system):
    for preset in [{}, *system.presets.values()]:
        house = system.house_rules.model_validate(preset)
        assert round_trip(house) == house


def test_states(system):
    for stored in [{}, WOUNDS.get(system.key, {}), MID_FIGHT.get(system.key, {})]:
        state = system.states.validate_python(stored)
        assert round_trip(state, fighters={2: "Mira", 5: "Wolf"}) == state
