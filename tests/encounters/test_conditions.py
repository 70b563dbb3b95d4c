"""Conditions and counters, through the pages, the API and files."""

import json
import re

import pytest

from characters.equipment.item_changes import redefine
from characters.roster.fight_holds import FightResult, release
from combat.transfer.exporting import export_campaign
from combat.transfer.importing import import_campaign
from tests.forms.browserless import submitted
from tests.transfer.spreadsheets import faults

CURSE = {
    "name": "Cursed",
    "modifiers": [{"to": "Dodge", "by": -7}, {"to": "Damage", "by": -1}],
    "lasts": "rest",
}
ARCHER = {
    "weapon": "Bow",
    "counters": [
        {"name": "Arrows", "most": 12, "left": 10, "weapon": "Bow"},
        {"name": "Luck", "most": 3, "returns": "rest"},
    ],
}


@pytest.fixture
def table(sit_down):
    table = sit_down("therion")
    table.pat, table.quin = table.seat("Pat"), table.seat("Quin")
    table.mira = table.hero("Mira", table.pat, ARCHER)
    return table


def call(person, method, path, **body):
    address = f"/api/campaigns/{person.table.campaign.pk}/{path}"
    return person.client.generic(method, address, json.dumps(body), "application/json")


def send_form(person, address, **changes):
    (form,) = re.findall(
        r'<form method="post" class="card.*?</form>', person.get(address).text, re.DOTALL
    )
    return person.post(address, **dict(submitted(form, changes).lists()))


def listed(table):
    return {each["name"]: each for each in call(table.gm, "GET", "conditions").json()["items"]}


def counts(character):
    character.refresh_from_db()
    return {counter.name: counter.count for counter in character.sheet.counters}


def test_the_gm_adds_changes_deletes_and_restores_a_condition(table):
    gm, pages = table.gm, f"{table.home}rules/conditions/"
    assert "already has" in send_form(gm, f"{pages}edit/", name="PRONE").text
    assert send_form(gm, f"{pages}edit/?like=Stunned", name="Asleep", rounds=9).status_code == 302
    assert send_form(gm, f"{pages}edit/?name=Prone", forbids="acting").status_code == 302
    now = listed(table)
    assert (now["Asleep"]["forbids"], now["Asleep"]["rounds"]) == ("acting", 9)
    assert (now["Prone"]["forbids"], now["Stunned"]["rounds"]) == ("acting", 1)
    for name in ("Held", "Asleep"):
        gm.does(f"{pages}delete/", name=name)
    assert now.keys() - listed(table).keys() == {"Held", "Asleep"}
    gm.does(f"{pages}restore/")
    gm.does(f"{pages}restock/")
    assert listed(table) == now
    assert table.pat.get(pages).status_code == 403


def test_the_list_outlasts_a_change_of_house_rules_and_is_no_switch(table):
    gm, page = table.gm, f"{table.home}rules/house/"
    assert call(gm, "PUT", "conditions", **CURSE).status_code == 200
    gm.does(page, preset="Deadly")
    assert re.search(r'value="Deadly"\s+aria-pressed="true"', gm.sees(page))
    assert call(gm, "PATCH", "house-rules", preset="Standard").status_code == 200
    assert "Cursed" in listed(table)
    assert "conditions" not in call(table.pat, "GET", "house-rules").json()["rules"]
    refused = call(gm, "PUT", "conditions", name="Odd", modifiers=[{"to": "Charm"}])
    assert (refused.status_code, refused.json()["field"]) == (422, "modifiers.0.to")


def test_one_tap_lays_it_on_many_and_one_undo_takes_it_back(table):
    table.foe("Thug", count=2)
    table.start()
    gm, steps = table.gm, table.steps

    def mounted():
        return {name for name, f in table.fighters.items() if f.pace == 4}

    assert (
        'name="lay"'
        in re.search(r'<button[^>]*"Mounted"', gm.sees("conditions/", fighters="2 3"))[0]
    )
    gm.does("conditions/lay/", fighters="2 3", lay="Mounted")
    assert (mounted(), table.steps) == ({"Thug 1", "Thug 2"}, steps + 1)
    assert "Thug 2 is mounted." in table.pat.log()
    assert (
        'name="lift"'
        in re.search(r'<button[^>]*"Mounted"', gm.sees("conditions/", fighters="2"))[0]
    )
    gm.does("conditions/lay/", fighters="1 2", lift="Mounted")
    assert mounted() == {"Thug 2"}
    gm.undoes(2)
    assert not mounted()
    for bad in ({"lay": "Smitten"}, {"lay": "Held", "for": "soon"}, {"lay": "Held", "source": 77}):
        assert gm.post("conditions/lay/", fighters="1", **bad).status_code == 409
    assert table.pat.post("conditions/lay/", fighters="1", lay="Mounted").status_code == 403


def test_he_starts_under_those_of_his_sheet_and_his_entrance_and_they_stay_ended(table):
    gm, troll = table.gm, table.foe("Troll")
    gm.does(f"{table.home}characters/{troll.pk}/conditions/", lay="Regenerating")
    entrant = table.encounter.entrants.get(character=table.mira).pk
    path = f"encounters/{table.encounter.pk}/entrants/{entrant}"
    assert call(gm, "PATCH", path, conditions=["Muonted"]).status_code == 422
    gm.post(f"{table.home}{path}/options/", **{f"entrance{entrant}.conditions": ["", "Mounted"]})
    table.start()
    assert table.fighter("Mira").is_under("Mounted")
    assert table.fighter("Troll").is_under("Regenerating")
    gm.does("conditions/lay/", fighters="2", lift="Regenerating")
    gm.arms("Troll", "Knife")
    assert not table.fighter("Troll").effects
    gm.does("end/")
    table.mira.refresh_from_db()
    assert table.mira.sheet.conditions == ()


def test_what_outlasts_the_fight_is_there_in_the_next_until_he_rests(table):
    gm, pat, mira = table.gm, table.pat, table.mira
    call(gm, "PUT", "conditions", **CURSE)
    table.foe("Thug")
    table.start()
    for name in ("Cursed", "Blinded"):
        gm.does("conditions/lay/", fighters="1", lay=name)
    assert pat.post("fighter/1/count/", counter="Luck", way="less", by="2").status_code == 200
    while table.awaited != ["Mira"]:
        table.wait()
    pat.answers("Mira", action="attack")
    gm.does("end/")
    assert counts(mira) == {"Arrows": 9, "Luck": 1}
    assert mira.fighter().modifiers("Dodge") == {"Cursed": -7}
    assert "−7 Dodge, −1 Damage" in pat.sees(f"{table.home}characters/{mira.pk}/")
    told = call(gm, "POST", "party/deeds", deed="rest", characters=[mira.pk]).json()["told"]
    assert "Mira is no longer cursed." in [line["sentence"] for line in told]
    assert counts(mira) == {"Arrows": 9, "Luck": 3}
    assert not mira.fighter().effects


def test_a_player_changes_only_his_own_counters_and_only_within_their_limits(table):
    pat, quin, address = table.pat, table.quin, f"{table.home}characters/{table.mira.pk}/count/"
    pat.does(address, counter="Arrows", way="more", by="2")
    pat.does(address, counter="Arrows", way="more")
    assert "there is room for 12 at most" in pat.sees(f"{table.home}party/")
    assert quin.post(address, counter="Arrows", way="less").status_code == 403
    assert counts(table.mira)["Arrows"] == 12
    table.gm.does(f"{table.home}party/edits/{table.mira.edits.get().pk}/take-back/")
    table.foe("Thug", ARCHER)
    table.start()
    for person, fighter in ((quin, 1), (pat, 2), (pat, 9)):
        assert person.post(f"fighter/{fighter}/count/", counter="Arrows").status_code == 403
    path = f"fights/{table.encounter.pk}/fighters/1/counters"
    assert call(pat, "POST", path, name="arrows", by=-11).json()["field"] == "by"
    assert call(pat, "POST", path, name="arrows", by=-4).status_code == 200
    table.gm.arms("Mira", "Knife")
    assert table.fighter("Mira").left("Arrows") == 6
    table.gm.undoes(2)
    assert table.fighter("Mira").left("Arrows") == 10


def test_a_table_that_counts_nothing_is_shown_no_counter(sit_down):
    table = sit_down("stance")
    pat = table.seat("Pat")
    hero = table.hero("Mira", pat)
    table.foe("Thug")
    sheet = pat.sees(f"{table.home}characters/{hero.pk}/")
    table.start()
    assert not re.search("(?i)counter[^s]|counters|pick up", sheet.replace("encounter", ""))
    assert 'class="counter' not in pat.sees() + pat.sees("fighter/1/")


def test_a_quiver_follows_its_bow_to_a_new_name(table):
    bow = table.mira.gear.get(slot="weapon").item_id
    assert call(table.gm, "PATCH", f"items/{bow}", item={"name": "Yew bow"}).status_code == 200
    table.mira.refresh_from_db()
    assert [counter.name for counter in table.mira.sheet.ammunition_for("Yew bow")] == ["Arrows"]


def looted(table):
    """Mira takes all that she can of a thug's 10 arrows and 7 coin."""
    table.foe("Thug", ARCHER | {"counters": [*ARCHER["counters"], {"name": "Coin", "left": 7}]})
    table.start()
    call(
        table.gm,
        "PATCH",
        f"fights/{table.encounter.pk}/fighters/2",
        standing={"presence": "yielded"},
    )
    table.gm.does("end/")
    finds = re.findall(r'name="find"\s+value="(2 500 [^"]+)"', table.gm.sees("loot/"))
    assert finds == ["2 500 Arrows", "2 500 Coin"]
    for find in finds * 2:
        table.gm.does("loot/", find=find, to=table.mira.pk)


def test_loot_gives_as_much_as_he_has_room_for_and_can_be_taken_back(table):
    looted(table)
    assert counts(table.mira) == {"Arrows": 12, "Luck": 3, "Coin": 7}
    assert "Arrows ×8" in table.gm.sees("loot/")
    assert table.gm.post("loot/", find="2 501 Arrows", to=table.mira.pk).status_code == 409
    for gift in table.encounter.gifts.all():
        table.gm.does("loot/", take_back=gift.pk)
    assert counts(table.mira) == {"Arrows": 10, "Luck": 3, "Coin": 0}


def test_all_of_it_survives_export_and_import(table, outsider):
    call(table.gm, "PUT", "conditions", **CURSE)
    table.encounter.entrants.update(conditions=["Cursed"])
    looted(table)
    copy = import_campaign(outsider.user, export_campaign(table.campaign).content).campaign
    mira, encounter = copy.characters.get(name="Mira"), copy.encounters.get()
    assert mira.fighter().modifiers("Dodge") == {"Cursed": -7}
    assert counts(mira) == {"Arrows": 12, "Luck": 3, "Coin": 7}
    assert sorted(gift.amount for gift in encounter.gifts.all()) == [2, 7]
    assert encounter.entrants.get(character=mira).conditions == ["Cursed"]


def test_a_sheet_names_only_conditions_on_the_list_and_only_by_the_gm(table):
    path = f"characters/{table.mira.pk}"
    refused = call(table.gm, "PATCH", path, sheet={"conditions": ["Exhuasted"]})
    assert (refused.status_code, refused.json()["field"]) == (422, "sheet.conditions")
    assert call(table.gm, "PATCH", path, sheet={"conditions": ["exhausted"]}).status_code == 200
    assert call(table.pat, "PATCH", path, sheet={"conditions": []}).status_code == 422
    (fault,) = faults(table.campaign, "bestiary", "Name,Conditions\nTroll,Regenrating\n")
    assert "Conditions" in fault
    assert "“Regenrating” is not on offer" in fault


def test_sheets_powers_and_entrants_follow_a_condition_to_its_new_name(table):
    grip = {"kind": "power", "name": "Grip", "does": "lay", "condition": "held"}
    ogre = table.foe("Ogre", {"conditions": ["Held"], "carried": [grip]})
    table.encounter.entrants.update(conditions=["Held", "Mounted"])
    page = f"{table.home}rules/conditions/edit/?name="
    assert "already has" in send_form(table.gm, f"{page}Held", name="Prone").text
    assert send_form(table.gm, f"{page}Held", name="Gripped").status_code == 302
    assert ("Held" in listed(table), listed(table)["Gripped"]["forbids"]) == (False, "moving")
    sheet = table.campaign.characters.get(pk=ogre.pk).sheet
    assert (sheet.conditions, sheet.powers["Grip"].condition) == (("Gripped",), "Gripped")
    assert table.encounter.entrants.get(character=ogre).conditions == ["Gripped", "Mounted"]
    table.start()
    assert "in a fight" in send_form(table.gm, f"{page}Gripped", name="Held").text


def test_a_quiver_feeds_a_bow_that_was_renamed_during_the_fight(table):
    table.foe("Ogre")
    table.start()
    bow = table.mira.gear.get(slot="weapon").item
    redefine(bow, bow.declared.model_copy(update={"name": "Longbow"}), bow.secrecy)
    release(table.encounter.pk, {table.mira.pk: FightResult(table.fighter("Mira").sheet, {}, {})})
    sheet = table.campaign.characters.get(pk=table.mira.pk).sheet
    assert (sheet.weapon.name, sheet.counters[0].weapon) == ("Longbow", "Longbow")


def test_a_healing_power_works_between_fights_and_is_paid_for(table):
    page = f"{table.home}characters/{table.mira.pk}/"
    assert "Use a power" not in table.gm.get(page).text
    mend = {"kind": "power", "name": "Mend", "does": "heal", "whom": "ally", "heal": 3}
    mend |= {"cost": "counter", "counter": "Grace"}
    ilo = table.hero(
        "Ilo", table.quin, {"carried": [mend], "counters": [{"name": "Grace", "left": 1}]}
    )
    table.campaign.characters.filter(pk=table.mira.pk).update(state={"lost": 5})
    assert "Use a power" in table.gm.get(page).text
    assert "Ilo: Mend (1 Grace of 1)" in table.gm.get(f"{page}deeds/power/").text
    deed = {"deed": "power", "values": {"power": f"{ilo.pk}:Mend"}, "characters": [table.mira.pk]}
    assert call(table.gm, "POST", "party/deeds", **deed).status_code == 200
    assert call(table.gm, "POST", "party/deeds", **deed).status_code == 422
    mira, ilo = (table.campaign.characters.get(pk=each.pk).fighter() for each in (table.mira, ilo))
    assert (mira.state.lost, ilo.left("Grace")) == (2, 0)


def test_jorunes_surprise_is_prepared_in_one_place(sit_down):
    table = sit_down("jorune")
    table.foe("Thug")
    entrant = table.encounter.entrants.get()
    page = table.gm.post(
        f"{table.home}encounters/{table.encounter.pk}/entrants/{entrant.pk}/options/"
    ).text
    assert f'name="state{entrant.pk}.surprised"' in page
    assert ('value="Surprised"' in page, 'value="Mounted"' in page) == (False, True)
