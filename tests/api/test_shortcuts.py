"""What a page does in one tap, a script does in one call."""

from html import unescape

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.api.bots import Bot
from tests.pictures.drawing import quartered


def upload(bot, path, content):
    address = f"/api/campaigns/{bot.member.campaign_id}/{path}"
    return bot.client.post(address, {"file": SimpleUploadedFile("file", content)})


def names_on(fight, side):
    return [each["name"] for each in fight["sides"][side]["fighters"]]


def test_a_sample_campaign_has_a_fight_running(gwen):
    made = gwen.post("/campaigns/sample", system="stance")
    [fight] = gwen.get(f"/campaigns/{made['id']}/fights")["items"]
    assert (made["system"], fight["status"]) == ("stance", "running")


def test_a_quick_fight(table, gwen):
    assert gwen.refusal("POST", "quick-fight", foe=table.hero) == (422, "foe")
    fight = gwen.post("quick-fight", foe=table.thug, count=2)
    assert (names_on(fight, 0), names_on(fight, 1)) == (["Mira"], ["Thug 1", "Thug 2"])


def test_a_boss_enters_with_his_retinue(gwen):
    home = f"/campaigns/{gwen.post('/campaigns', name='Ash', system='therion')['id']}"
    encounter = gwen.post(f"{home}/encounters")
    samples = gwen.member.campaign.rules.samples
    foes = {each["name"]: each["id"] for each in gwen.get(f"{home}/bestiary")["items"]}
    boss = next(name for name in foes if samples.foe_named(name).retinue)
    entered = gwen.post(f"{home}/encounters/{encounter['id']}/retinues", character=foes[boss])
    counts = {each["name"]: each["count"] for each in entered["entrants"]}
    assert counts == {boss: 1, **samples.foe_named(boss).retinue}


def test_a_fighter_is_made_up(table, gwen):
    fighters = f"{table.start().fight}/fighters"
    assert "Cook" in names_on(gwen.post(fighters, made_up="Cook"), 1)
    assert "Cook" in [each["name"] for each in gwen.get("bestiary")["items"]]
    assert gwen.refusal("POST", fighters, made_up="cook") == (422, "made_up")
    assert gwen.refusal("POST", fighters) == (422, "character")


def test_several_are_harmed_or_put_to_flight_in_one_step(table, gwen):
    step = table.start().step()
    gwen.post(f"{table.fight}/deeds", fighters=[2, 3, 3], deed="damage", values={"damage": 1})
    thugs = [gwen.get(f"{table.fight}/fighters/{n}")["particulars"] for n in (2, 3)]
    assert ([each["state"]["lost"] for each in thugs], table.step()) == ([1, 1], step + 1)
    gwen.post(f"{table.fight}/flight", fighters=[3])
    assert gwen.get(f"{table.fight}/fighters/3")["particulars"]["standing"]["presence"] == "fled"


def test_a_tie_is_won(table, gwen):
    fighters = f"{table.start().fight}/fighters"

    def rivals():
        return {n: gwen.get(f"{fighters}/{n}")["particulars"]["rival"] for n in (1, 2, 3)}

    for n in (1, 2, 3):
        gwen.patch(f"{fighters}/{n}", standing={"initiative": 5, "lot": 9 - n})
    assert rivals() == {1: None, 2: 1, 3: 2}
    assert gwen.refusal("POST", f"{fighters}/3/tie", rival=1) == 409
    gwen.post(f"{fighters}/3/tie", rival=2)
    assert rivals() == {1: None, 3: 1, 2: 3}


def test_a_field_is_put_back_and_saved_with_its_map(table, gwen, pat):
    field = f"{table.encounter}/field"
    assert gwen.refusal("POST", f"{field}/put-back") == 409
    gwen.do("PUT", field, ready="ambush")
    upload(gwen, f"{table.encounter}/map", quartered())
    before = gwen.get(table.encounter)
    gwen.patch(table.encounter, field=None)
    assert gwen.post(f"{field}/put-back") == before
    assert gwen.post(f"{field}/save", name="Road")["map"] == before["map"]
    assert gwen.refusal("POST", f"{field}/save", name="Road") == (422, "name")

    table.start()
    assert (gwen.get(table.fight)["map"], pat.get(table.fight)["map"]) == (before["map"], "")
    gwen.patch(f"{table.encounter}/map", shown=True)
    assert pat.client.get(pat.get(table.fight)["map"])["Content-Type"] == "image/webp"


def test_a_condition_is_renamed_and_the_list_restocked(table, gwen):
    first = gwen.get("conditions")["items"][0]
    gwen.patch(f"characters/{table.thug}", sheet={"conditions": [first["name"]]})
    gwen.do("PUT", f"conditions?replaces={first['name']}", **first | {"name": "Other"})
    assert gwen.get(f"characters/{table.thug}")["sheet"]["conditions"] == ["Other"]
    assert gwen.refusal("PUT", "conditions?replaces=None", **first) == (422, "replaces")
    gwen.post("conditions/restock")
    listed = gwen.get("conditions")["items"]
    assert (listed[0]["name"], listed[-1]) == ("Other", first)


def test_an_item_gets_the_catalogues_figures_again(table, gwen):
    [sword] = gwen.get("items", q="Longsword")["items"]
    gwen.patch(f"items/{sword['id']}", item={"damage": sword["item"]["damage"] + 1})
    assert gwen.post(f"items/{sword['id']}/catalogue") == sword


@pytest.mark.parametrize("system", ["own"])
def test_a_game_passes_to_another_table(gwen, make_campaign):
    gwen.do("PUT", "conditions", name="Cursed")
    rules = gwen.patch("house-rules", preset=[*gwen.member.campaign.rules.presets][-1])
    other = Bot(make_campaign("own").members.create(user=gwen.member.user, name="G", role="gm"))
    assert other.get("house-rules") != rules
    assert upload(other, "game/import", gwen.send("GET", "game/export").content).json() == rules
    assert other.get("conditions")["items"][-1]["name"] == "Cursed"
    assert upload(other, "game/import", b"{}").json()["field"] == "file"


def test_a_side_and_part_of_a_group_are_placed_and_follow_a_renaming(table, gwen):
    field = {"places": [{"name": "Yard"}, {"name": "Hall"}, {"name": "Loft", "room": 1}]}
    thugs = gwen.patch(table.encounter, field=field)["entrants"][-1]["id"]
    moves, rename = f"{table.encounter}/moves", f"{table.encounter}/field/rename"
    assert gwen.refusal("POST", moves, place="Moon", side=1) == (422, "place")
    assert gwen.refusal("POST", moves, place="Hall") == (422, "entrant")
    assert gwen.refusal("POST", moves, place="Loft", entrant=thugs) == (422, "place")
    gwen.post(moves, place="Hall", side=1)
    gwen.post(moves, place="Loft", entrant=thugs, count=1)
    assert gwen.refusal("POST", rename, place="Hall", name="Yard") == 409
    now = gwen.post(rename, place="Hall", name="Nave")
    placed = [(each["name"], each["count"], each["place"]) for each in now["entrants"]]
    assert placed == [("Mira", 1, "Yard"), ("Thug", 1, "Nave"), ("Thug", 1, "Loft")]
    assert now["starts"] == ["Yard", "Nave"]


@pytest.mark.parametrize("system", ["stance"])
def test_a_player_reads_the_rules_that_his_page_has(pat, player_client):
    page = unescape(player_client.get(f"/c/{pat.member.campaign_id}/rules/").text)
    sections = pat.get("/systems/stance/rules")["items"]
    assert len(sections) == page.count('<section class="card stack" id=')
    assert all(words in page for section in sections for words in section["paragraphs"])
    assert any(chart["rows"] for section in sections for chart in section["charts"])
