"""The house rules page and the rules reference."""

import pytest
from django.urls import reverse
from markupsafe import escape

from combat.rules.registry import SYSTEMS
from tests.forms.browserless import resubmit


@pytest.fixture(params=SYSTEMS)
def campaign(request, make_campaign):
    return make_campaign(request.param)


def test_the_reference_has_every_section_chart_and_switch(campaign, player_client):
    system = campaign.rules
    page = player_client.get(reverse("campaigns:rules", args=[campaign.pk])).text
    assert escape(system.credit) in page
    for section in system.reference:
        assert page.count(f' id="{section.anchor}"') == 1
        assert all(f"<caption>{escape(chart.caption)}" in page for chart in section.charts)
    for field in filter(lambda field: field.title, system.house_rules.model_fields.values()):
        assert f"<dt> {escape(field.title)}: <b>" in page


def test_a_preset_is_one_tap_and_only_differences_are_stored(campaign, gm_client):
    address = reverse("campaigns:house_rules", args=[campaign.pk])
    defaults = campaign.rules.house_rules().model_dump(mode="json")
    for name, preset in campaign.rules.presets.items():
        page = gm_client.post(address, {"preset": name}, follow=True).text
        assert f'value="{escape(name)}" aria-pressed="true"' in page
        resubmit(gm_client, address)
        campaign.refresh_from_db()
        assert campaign.house == campaign.rules.house_rules.model_validate(preset)
        assert all(defaults[key] != value for key, value in campaign.house_rules.items())
    assert gm_client.post(address, {"preset": "No such"}).status_code == 400


@pytest.mark.parametrize("campaign", ["therion"], indirect=True)
def test_a_switch_shows_in_the_section_that_it_bears_on(campaign, gm_client, player_client):
    resubmit(gm_client, reverse("campaigns:house_rules", args=[campaign.pk]), {"mystic_armour": ""})
    campaign.refresh_from_db()
    assert campaign.house_rules == {"mystic_armour": False}
    page = player_client.get(reverse("campaigns:rules", args=[campaign.pk])).text
    section = page.partition('id="damage"')[2].partition("</section>")[0]
    assert "Mystic Armour: <b>No</b>" in section
