import pytest

from combat.site.new_campaigns import create_campaign


def test_severity_stops_in_a_new_campaign_and_not_in_one_stored_without_the_rule(gm):
    campaign = create_campaign(gm.user, "New", "chimera").campaign
    campaign.refresh_from_db()
    assert campaign.house.severity_stops
    campaign.house_rules = {"knock_out": "reaches"}
    assert not campaign.house.severity_stops


@pytest.mark.parametrize("system", ["jorune", "wheel", "stance"])
def test_a_new_campaign_of_another_system_has_its_default_rules(gm, system):
    assert create_campaign(gm.user, "New", system).campaign.house_rules == {}
