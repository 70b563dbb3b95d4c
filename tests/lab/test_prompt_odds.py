from combat.encounters.fight import playing
from tests.encounters.tables import Table


def test_the_odds_of_a_reopened_choice_are_its_owners_alone(db):
    table = Table("jorune")
    pat = table.seat("Pat")
    table.hero("Mira", pat)
    table.foe("Thug", opened=True)
    table.start()
    pat.answers("Mira", action="wait")
    [sealed] = table.loaded.record.sealed
    playing.reopen(pat.member, table.encounter.pk, [sealed.id])
    fight = f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}"
    address = f"{fight}/prompts/{table.prompts('Mira')[0].id}/odds"

    def dealt(person):
        return person.client.post(address, {}, "application/json").json()["chosen"]["dealt"]

    assert dealt(pat) == []
    assert [blow["foe"] for blow in dealt(table.gm)] == ["Thug"]
