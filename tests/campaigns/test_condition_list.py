"""The GM's list of conditions."""

from characters.campaigns import conditions
from combat.rules.conditions.condition import Condition


def test_a_refused_undo_can_be_tried_again(campaign, gm_client):
    pages = f"/c/{campaign.pk}/rules/conditions/"
    conditions.add(campaign, Condition(name="Cursed", harm=3))
    gm_client.post(f"{pages}delete/", {"name": "Cursed"})
    conditions.add(campaign, Condition(name="Cursed", harm=1))
    assert conditions.TAKEN in gm_client.post(f"{pages}restore/", follow=True).text

    conditions.replace(campaign, "Cursed", Condition(name="Hexed", harm=1))
    gm_client.post(f"{pages}restore/")
    campaign.refresh_from_db()
    assert campaign.conditions["cursed"].harm == 3
