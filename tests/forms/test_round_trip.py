"""Whatever a system declares comes back from its form unchanged."""

import pytest

from characters.forms.declared import DeclaredForm
from characters.forms.schema import adapter_of
from combat.rules.registry import SYSTEMS
from tests.forms.browserless import drawn, submitted

pytestmark = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def round_trip(value, **options):
    declared = type(value)
    initial = adapter_of(declared).dump_python(value, mode="json")
    page = drawn(DeclaredForm(declared, initial=initial, prefix="p", **options))
    # With no `initial`, so that every value has to come through the page.
    form = DeclaredForm(declared, data=submitted(page), prefix="p", **options)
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


def test_an_unhurt_state(system):
    assert round_trip(system.state()) == system.state()
