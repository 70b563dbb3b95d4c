"""Campaigns, their people, house rules and armoury."""

import re
from pathlib import Path

import pytest

from combat.rules.registry import SYSTEMS


def test_a_campaign_is_made_renamed_deleted_and_restored(gwen):
    made = gwen.post("/campaigns", name=" Ash ", system="wheel")
    home = f"/campaigns/{made['id']}"
    assert (made["name"], made["seat"]["role"]) == ("Ash", "gm")
    assert gwen.get(f"{home}/bestiary")["count"] == len(SYSTEMS["wheel"].samples.bestiary)
    assert gwen.patch(home, name="Ember")["name"] == "Ember"
    gwen.do("DELETE", home)
    assert gwen.refusal("GET", home) == 404
    assert gwen.post(f"/deleted-campaigns/{made['id']}/restore")["name"] == "Ember"
    assert gwen.refusal("POST", "/campaigns", name="Ash", system="chess") == (422, "system")
    assert gwen.refusal("POST", "/campaigns", name=" ", system="wheel") == (422, "name")


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_system_describes_what_its_campaigns_hold(gwen, system):
    described = gwen.get(f"/systems/{system}")
    hero = gwen.post("party", name="Mira")
    assert hero["sheet"].keys() <= described["sheet"]["properties"].keys()
    assert hero["state"].keys() == described["state"]["properties"].keys()
    assert gwen.get("house-rules")["rules"].keys() == described["house_rules"]["properties"].keys()
    assert set(hero["slots"].values()) <= described["items"].keys()
    assert gwen.get(f"characters/{hero['id']}/deeds")["deeds"].keys() <= described["deeds"].keys()


@pytest.mark.parametrize("system", ["jorune", "wheel", "stance", "chimera", "therion"])
def test_a_system_has_a_schema_for_each_key_of_a_question_in_the_manual(gwen, system):
    described = gwen.get(f"/systems/{system}")
    manual = (Path(__file__).parents[2] / "docs" / "questions.md").read_text(encoding="utf-8")
    table = manual.partition(f"### `{system}`")[2].partition("\n#")[0]
    rows = re.findall(r"^\| (?:(\w+)'s )?(sheet|state|choices) \| (.+?) \|", table, re.MULTILINE)
    assert rows
    for role, part, keys in rows:
        side = described[role or "attacker"]
        name = side["properties"][part]["$ref"].rpartition("/")[2]
        assert set(re.findall(r"\w+", keys)) <= side["$defs"][name]["properties"].keys()


@pytest.mark.parametrize("system", ["jorune"])
def test_house_rules_change_only_as_given(gwen, pat):
    usual = pat.get("house-rules")["rules"]
    gwen.patch("house-rules", rules={"reach": not usual["reach"]})
    gwen.patch("house-rules", rules={"aiming": not usual["aiming"]})
    flipped = {name: not usual[name] for name in ("reach", "aiming")}
    assert pat.get("house-rules")["rules"] == usual | flipped
    assert gwen.refusal("PATCH", "house-rules", rules={"raech": True}) == (422, "rules.raech")
    assert gwen.refusal("PATCH", "house-rules", preset="Mine") == (422, "preset")


def test_members_are_seated_renamed_and_removed(gwen, pat, gm, player, outsider):
    sam = gwen.post("members", name="Sam")
    assert not sam["has_phone"]
    assert gwen.refusal("POST", "members", name="PAT") == (422, "name")
    changed = gwen.patch(f"members/{sam['id']}", name="Sal", away=True)
    assert changed == sam | {"name": "Sal", "away": True}
    assert pat.patch("seat", real_dice=True)["real_dice"]
    assert gwen.refusal("DELETE", f"members/{gm.pk}") == 403
    assert gwen.refusal("DELETE", f"members/{outsider.pk}") == 404
    gwen.do("DELETE", f"members/{player.pk}")
    assert pat.refusal("GET", "") == 404
    assert [each["name"] for each in gwen.get("members")["items"]] == ["Gwen", "Sal"]


def test_links_work_until_they_are_revoked(gwen, pat, gm, player, client):
    link = gwen.post("invitations/player")
    assert gwen.get("invitations")["items"] == [link]
    assert client.get(link["address"]).status_code == 200
    gwen.do("DELETE", "invitations/player")
    assert client.get(link["address"]).status_code == 404
    assert gwen.refusal("POST", f"members/{gm.pk}/link") == 403
    assert gwen.post(f"members/{player.pk}/link")["member"] == player.pk
    assert pat.refusal("GET", "") == 404


def test_a_player_finds_no_secret_item(gwen, pat):
    item = gwen.post("items", item={"kind": "weapon", "name": "Doom"}, secrecy="secret")
    path = f"items/{item['id']}"
    assert (pat.get("items")["count"], pat.refusal("GET", path)) == (0, 404)
    assert gwen.patch(path, item={"name": "Gloom"})["secrecy"] == "secret"
    gwen.patch(path, secrecy="open")
    assert [each["item"]["name"] for each in pat.get("items", q="LOO")["items"]] == ["Gloom"]
    again = {"kind": "weapon", "name": "gloom"}
    assert gwen.refusal("POST", "items", item=again) == (422, "item.name")
    assert gwen.refusal("POST", "items", item={"kind": ["pie"]}) == (422, "item.kind")
    gwen.do("DELETE", path)
    assert gwen.get("items")["count"] == 0


def test_pages_of_a_list_join_up(gwen):
    gwen.post("items/catalogue")
    whole = gwen.get("items", limit=200)
    pages = [gwen.get("items", limit=7, offset=n) for n in range(0, whole["count"], 7)]
    assert len(pages) > 1
    assert [item for page in pages for item in page["items"]] == whole["items"]
    assert gwen.refusal("GET", "items", limit=201) == (422, "limit")
