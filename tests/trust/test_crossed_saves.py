"""A form that was opened before someone else's save never undoes it without a word."""

import re
from html import unescape

import pytest

from combat.encounters.preparation import entering
from tests.api.bots import Bot
from tests.forms.browserless import resubmit, submitted

WARNING = "Someone else changed"


def fields(html, changes=()):
    return dict(submitted(html, changes).lists())


def form_in(html, mark):
    (form,) = [form for form in re.findall(r"<form.*?</form>", html, re.DOTALL) if mark in form]
    return form


@pytest.fixture
def table(sit_down):
    return sit_down("wheel")


def test_an_item(table):
    client, sabre = table.gm.client, table.campaign.items.get(name="Sabre")
    address = f"{table.home}armoury/{sabre.pk}/"
    mine = fields(client.get(address).text, {"name": "Cutlass"})
    resubmit(client, address, {"damage": 9})
    mistake = client.post(address, mine | {"damage": "lots"}).text
    refused = client.post(address, fields(mistake, {"damage": mine["damage"]})).text
    sabre.refresh_from_db()
    assert (sabre.name, sabre.figures["damage"]) == ("Sabre", 9)
    assert re.search(f"{WARNING}[^<]+“9”", refused)
    assert client.post(address, fields(refused, {"damage": 9})).status_code == 302
    sabre.refresh_from_db()
    assert (sabre.name, sabre.figures["damage"]) == ("Cutlass", 9)


def test_the_house_rules(sit_down):
    table = sit_down("therion")
    client, address = table.gm.client, f"{table.home}rules/house/"
    mine = fields(client.get(address).text)
    resubmit(client, address, {"mystic_armour": ""})
    refused = client.post(address, mine).text
    table.campaign.refresh_from_db()
    assert table.campaign.house_rules == {"mystic_armour": False}
    assert re.search(f"{WARNING}[^<]+Mystic Armour “No”", refused)
    client.post(address, fields(refused))
    table.campaign.refresh_from_db()
    assert table.campaign.house_rules == {}


def test_a_preset(table):
    client, address = table.gm.client, f"{table.home}rules/house/"
    preset = {"preset": next(iter(table.campaign.rules.presets))}
    mine = fields(form_in(client.get(address).text, "Presets"), preset)
    table.campaign.adopt(theirs := table.campaign.rules.house_rules(low_health=True))
    refused = client.post(address, mine, follow=True).text
    table.campaign.refresh_from_db()
    assert (table.campaign.house, WARNING in refused) == (theirs, True)
    again = client.post(address, fields(form_in(refused, "Presets"), preset), follow=True)
    assert "house rules are saved" in again.text


def test_an_encounters_notes(table):
    page = f"{table.home}encounters/{table.encounter.pk}/"

    def write(html, notes, **more):
        form = fields(form_in(html, 'id="notes-form"'), {"value": notes, **more})
        reply = table.gm.client.post(f"{page}notes/", form).text
        table.encounter.refresh_from_db()
        return reply

    mine = table.gm.get(page).text
    write(write(mine, "Wolves "), "Wolves at dusk")
    for typed in ("Bandit", "Bandits"):  # Typing on is no answer to the warning.
        mine = write(mine, typed)
        assert table.encounter.notes == "Wolves at dusk"
        assert all(words in mine for words in (WARNING, "Wolves at dusk", f">{typed}</textarea>"))
    mine = write(mine, "Bandits", over=re.search(r'name="over" value="(\w+)"', mine)[1])
    assert WARNING not in write(mine, "Bandits and wolves")
    assert table.encounter.notes == "Bandits and wolves"


def test_an_entrants_options_save_only_what_was_changed(table):
    table.foe("Thug")
    thug, gm = table.encounter.entrants.get(), table.gm
    address = f"{table.home}encounters/{table.encounter.pk}/entrants/{thug.pk}/options/"

    def seen(reply):
        return {"seen": unescape(re.search(r'name="seen" value="(.*?)"', reply.text)[1])}

    opened = gm.post(address)
    mine = fields(opened.text.partition(f'<hx-partial id="fields-{thug.pk}"')[2]) | seen(opened)
    entering.arrange(gm.member, table.encounter.pk, thug.pk, {"hidden": True})
    for cover in ("Stranger", ""):
        mine |= seen(gm.post(address, **mine | {f"entrance{thug.pk}.cover": cover}))
        thug.refresh_from_db()
        assert (thug.cover, thug.hidden) == (cover, True)


def test_a_sheets_standing_orders_save_only_what_was_changed(sit_down):
    table = sit_down("jorune")
    pat = table.seat("Pat")
    mira = table.hero("Mira", pat)
    sheet = f"{table.home}characters/{mira.pk}/"
    question = table.campaign.rules.standing_orders[0]
    mine = fields(form_in(pat.get(sheet).text, 'id="orders"'))
    theirs = next(order for order in question.standing_orders() if [order] != mine[question.key])
    table.gm.does(f"{sheet}orders/", **mine | {question.key: theirs})
    pat.does(f"{sheet}orders/", **mine)
    mira.refresh_from_db()
    assert mira.orders == {question.key: theirs}


def test_a_fighters_sheet_and_gear_keep_each_others_changes(skirmish):
    table = skirmish("therion")
    sheet = "fighter/3/edit/sheet/"
    opened = table.gm.filled_in(sheet, {"agility": 3})
    table.gm.edits("Thug", "sheet", hit_points=50)
    table.gm.arms("Thug", "Knife")
    table.gm.does(sheet, **opened)
    thug = table.fighter("Thug").sheet
    assert (thug.hit_points, thug.weapon.name, thug.agility) == (50, "Knife", 3)


def test_a_correction_of_what_has_changed_meanwhile(skirmish):
    table, path = skirmish("wheel"), "fighter/3/edit/state/"
    mine = table.gm.filled_in(path, {"lost": 2})
    table.gm.edits("Thug", "do-damage", damage=9)
    table.gm.edits("Thug", "state", cornered="on")
    refused = table.gm.post(path, **mine).text
    assert (table.fighter("Thug").state.lost, "“9”" in refused) == (9, True)
    table.gm.does(path, **fields(form_in(refused, 'name="step"')))
    state = table.fighter("Thug").state
    assert (state.lost, state.cornered) == (2, True)


@pytest.mark.parametrize(
    ("path", "key", "theirs", "mine"),
    [
        ("items/{item}", "item", {"damage": 9}, {"damage": 8}),
        ("house-rules", "rules", {"low_health": True}, {"low_health": False}),
        ("encounters/{encounter}", "notes", "Wolves", "Bandits"),
    ],
)
def test_the_api_refuses_an_old_revision(table, path, key, theirs, mine):
    sabre, bot = table.campaign.items.get(name="Sabre"), Bot(table.gm.member)
    path = path.format(item=sabre.pk, encounter=table.encounter.pk)
    read = bot.get(path)["revision"]
    changed = bot.patch(path, **{key: theirs}, revision=read)
    assert bot.refusal("PATCH", path, **{key: mine}, revision=read) == 409
    assert bot.get(path) == changed
    assert bot.patch(path, **{key: mine})[key] != changed[key]


def test_an_items_revision_tells_a_player_nothing_of_its_secrecy(table):
    items = Bot(table.seat("Pat").member).get("items")["items"]
    assert {item["revision"] for item in items} == {None}
