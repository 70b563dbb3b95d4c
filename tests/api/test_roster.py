"""The party and the bestiary."""

import pytest

from tests.api.bots import Bot


def test_a_player_changes_only_his_own_character(table, gwen, pat, make_member, campaign):
    sam, hero = Bot(make_member(campaign, "Sam")), f"characters/{table.hero}"
    assert sam.get(hero)["player"] == pat.member.pk
    assert sam.refusal("PATCH", hero, name="Mine") == 403
    assert sam.refusal("POST", f"{hero}/gear", to="weapon") == 403
    assert sam.refusal("POST", f"{hero}/take") == 409
    assert sam.refusal("GET", f"characters/{table.thug}") == 404
    assert sam.refusal("PATCH", f"characters/{table.thug}", name="Mine") == 404
    gwen.do("PUT", f"{hero}/player", member=None)
    assert sam.post(f"{hero}/take")["player"] == sam.member.pk
    assert sam.patch(hero, name="Mine")["name"] == "Mine"


def test_a_sheet_changes_only_as_given_and_takes_the_armourys_items(table, gwen, pat):
    hero = f"characters/{table.hero}"
    before = pat.patch(hero, notes="Tall")
    item = gwen.post("items", item={"kind": "weapon", "name": "Gloom"}, secrecy="open")
    after = pat.patch(hero, sheet={"weapon": "gloom"}, revision=before["revision"])
    assert after["sheet"] == before["sheet"] | {"weapon": item["item"]}
    assert after["notes"] == "Tall"
    assert after["gear"] == [{"item": item["id"], "name": "Gloom", "slot": "weapon"}]
    assert pat.refusal("PATCH", hero, name="Old", revision=before["revision"]) == 409
    assert pat.refusal("PATCH", hero, name="New", sheet={"wepon": 1}) == (422, "sheet.wepon")
    assert pat.get(hero)["name"] == "Mira"


def test_a_player_can_neither_invent_an_item_nor_take_a_secret_one(table, gwen, pat):
    hero = f"characters/{table.hero}"
    doom = gwen.post("items", item={"kind": "weapon", "name": "Doom"}, secrecy="secret")
    for weapon in ("Doom", doom["item"], {"name": "Win"}):
        assert pat.refusal("PATCH", hero, sheet={"weapon": weapon}) == (422, "sheet.weapon")
    assert pat.refusal("POST", f"{hero}/gear", item=doom["id"], to="weapon") == 422
    gwen.post(f"{hero}/gear", item=doom["id"], to="carry")
    wielding = pat.post(f"{hero}/gear", item=doom["id"], to="weapon")["sheet"]
    assert (wielding["weapon"]["name"], wielding["carried"]) == ("Doom", [])


@pytest.mark.parametrize("system", ["jorune"])
def test_wounds_go_only_on_parts_that_he_has(table, gwen):
    path, wound = f"characters/{table.hero}/wounds", {"location": "head", "severity": "minor"}
    assert gwen.patch(path, state={"wounds": [wound]})["appearance"]["words"] == "hurt"
    stray = {"wounds": [wound | {"location": "tail"}]}
    assert gwen.refusal("PATCH", path, state=stray) == (422, "state.wounds.location")
    assert gwen.refusal("PATCH", path, state={"behind": 2}) == (422, "state.behind")


@pytest.mark.parametrize("system", ["jorune"])
def test_standing_orders_are_those_that_the_system_offers(table, pat):
    path = f"characters/{table.hero}/orders"
    question = next(iter(pat.get("/systems/jorune")["standing_orders"]))
    assert pat.patch(path, orders={question: "ask"})["orders"][question] == "ask"
    assert pat.refusal("PATCH", path, orders={question: "win"}) == (422, f"orders.{question}")


def test_rest_heals_the_party(table, gwen):
    hero = f"characters/{table.hero}"
    gwen.patch(f"{hero}/wounds", state={"lost": 1})
    told = gwen.post("party/deeds", deed="rest", characters=[table.hero])["told"]
    assert "Mira" in told[0]["sentence"]
    assert gwen.get(hero)["state"]["lost"] == 0
    assert gwen.refusal("POST", "party/deeds", deed="nap", characters=[table.hero]) == (422, "deed")
    foe = {"deed": "rest", "characters": [table.thug]}
    assert gwen.refusal("POST", "party/deeds", **foe) == (422, "characters")


def test_a_character_in_a_fight_is_changed_only_there(table, gwen):
    table.start()
    hero = f"characters/{table.hero}"
    assert gwen.get(hero)["fight"] == table.id
    assert gwen.refusal("PATCH", f"{hero}/wounds", state={"lost": 1}) == 409
    assert gwen.refusal("POST", "party/deeds", deed="rest", characters=[table.hero]) == 409
    assert gwen.refusal("DELETE", hero) == 409
    gwen.patch(f"{table.fight}/fighters/1", state={"lost": 2})
    gwen.post(f"{table.fight}/end")
    assert gwen.get(hero)["state"]["lost"] == 2


def test_a_foe_is_copied_deleted_and_restored(table, gwen):
    thug = f"characters/{table.thug}"
    gwen.post(f"{thug}/copy")
    gwen.do("DELETE", thug)
    assert [foe["name"] for foe in gwen.get("bestiary", q="thug")["items"]] == ["Thug (copy)"]
    assert gwen.post(f"{thug}/restore")["name"] == "Thug"
