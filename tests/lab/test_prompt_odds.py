from combat.encounters.fight import playing
from combat.rules import SealedChoice, TooLargeError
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


def test_a_risk_that_is_past_counting_does_not_cost_him_his_other_odds(db, monkeypatch):
    def past_counting(*_):
        raise TooLargeError

    monkeypatch.setattr(SealedChoice, "risk", past_counting)
    table = Table("jorune")
    table.hero("Mira", table.seat("Pat"))
    table.foe("Thug", opened=True)
    table.start()
    fight = f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}"
    address = f"{fight}/prompts/{table.prompts('Mira')[0].id}/odds"
    chosen = table.gm.client.post(address, {}, "application/json").json()["chosen"]
    assert [blow["foe"] for blow in chosen["dealt"] + chosen["taken"]] == ["Thug", "Thug"]
    assert chosen["risk"]["at_least"]
