from characters.campaigns.house_rules import adopt
from combat.encounters.models import Entrant


def test_a_prepared_wound_keeps_its_share_of_health_even_while_the_foe_is_deleted(sit_down):
    table = sit_down("wheel")
    table.foe("Thug", {"health": 80}, state={"lost": 40})
    table.foe("Troll", {"health": 80}, state={"lost": 40}).discard()
    adopt(table.campaign, table.campaign.rules.house_rules(low_health=True))  # A quarter: 20.
    assert [entrant.state["lost"] for entrant in Entrant.with_deleted.all()] == [10, 10]
