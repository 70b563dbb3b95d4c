"""Whose wits a fighter takes into a fight."""

import json


def test_the_party_is_skilled_and_foes_are_simple_unless_told_otherwise(sit_down):
    table = sit_down("therion")
    table.hero("Mira")
    table.foe("Thug")
    table.enter(table.character("Wolf", is_foe=True, wits="beast"))
    table.enter(table.character("Captain", is_foe=True, wits="beast"), wits="skilled")
    table.start()
    wits = {name: fighter.wits for name, fighter in table.fighters.items()}
    assert wits == {"Mira": "skilled", "Thug": "simple", "Wolf": "beast", "Captain": "skilled"}


def test_only_a_player_who_is_away_has_an_absent_character(sit_down):
    table = sit_down("therion")
    table.hero("Mira", table.seat("Pat"))
    table.hero("Tam", table.seat("Quin", away=True))
    table.foe("Thug")
    table.start()
    assert set(table.loaded.seating().absent) == {table.fighter("Tam").id}


def test_wits_are_set_through_the_api_and_kept_in_a_characters_file(sit_down):
    table = sit_down("therion")
    wolf, client = table.character("Wolf", is_foe=True), table.gm.client
    address = f"/api/campaigns/{table.campaign.pk}/characters/{wolf.pk}"
    assert client.get(address).json()["wits"] == "simple"
    assert client.patch(address, {"wits": "sly"}, "application/json").status_code == 422
    assert client.patch(address, {"wits": "beast"}, "application/json").json()["wits"] == "beast"
    assert json.loads(client.get(f"{address}/export").getvalue())["wits"] == "beast"
