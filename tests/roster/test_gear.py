"""Gear is moved in one way, on a sheet or in a fight, and is never lost or doubled."""

import re
from collections import Counter

import pytest

from characters.equipment.item_changes import redefine
from characters.roster.edits.versions import possessions
from combat.encounters.fight import directing
from combat.transfer.exporting import export_campaign
from combat.transfer.importing import import_campaign
from tests.api.bots import Bot
from tests.encounters.tables import Table, load_dice
from tests.forms.browserless import resubmit
from tests.roster.helpers import stored

pytestmark = pytest.mark.django_db

ARMS = {
    "therion": ("Longsword", "Axe"),
    "jorune": ("Sword", "Mace"),
    "wheel": ("Sabre", "Axe"),
    "stance": ("Spear", "Axe"),
    "chimera": ("Sword", "Mace"),
}
BARE = {"therion": "Bare hands", "jorune": "Fist", "wheel": "Unarmed", "chimera": "Unarmed"}


def item(table, name):
    return table.campaign.items.get(name=name, listed=True)


def edit_item(table, called, **changes):
    row = item(table, called)
    redefine(row, row.declared.model_validate(row.definition | changes), row.secrecy)


def gear_of(sheet):
    return sheet.weapon.name, sorted(each.name for each in sheet.carried)


def tab(table, name="Mira"):
    return f"fighter/{table.fighter(name).id}/edit/gear/"


def button(page, label):
    return re.search(rf'value="([^"]+)"[^>]*>(Use<span[^>]*> )?{label}<', page)[1]


def duel(system, **sheet):
    table = Table(system)
    first, second = ARMS[system]
    mira = table.hero("Mira", sheet={"weapon": first, "carried": [second]} | sheet)
    table.foe("Thug")
    table.start()
    return table, mira


@pytest.mark.parametrize("system", ARMS)
def test_the_gear_tab_swaps_weapons_as_the_sheet_does(system):
    (table, mira), (first, second) = duel(system), ARMS[system]
    reply = table.gm.post(tab(table), item=button(table.gm.sees(tab(table)), second), to="weapon")
    assert reply.status_code == 200
    assert second in table.fighter("Mira").appearance().holds
    table.gm.does("end/")
    assert gear_of(stored(mira).sheet) == (second, [first])


@pytest.mark.parametrize("system", ARMS)
def test_a_players_default_keeps_the_weapon_that_the_gm_has_put_in_her_hand(system, monkeypatch):
    load_dice(monkeypatch)
    table, (first, second) = Table(system), ARMS[system]
    skills = {"wheel": {"skills": {"Blades": 10, "Axes": 10}}}.get(system, {})
    table.hero("Mira", table.seat("Pat"), {"weapon": first, "carried": [second]} | skills)
    table.foe("Thug")
    table.start()
    while table.round < 2:
        table.go_on()
    table.gm.arms("Mira", second)
    while table.round < 3 and table.awaited:
        table.go_on()
    assert gear_of(table.fighter("Mira").sheet_now()) == (second, [first])


def test_the_gear_tab_starts_from_what_she_has_drawn():
    table, mira = duel("therion")
    opened = table.gm.sees(tab(table))
    directing.correct(
        table.gm.member, table.encounter.pk, table.fighter("Mira").id, state={"weapon": "Axe"}
    )
    assert re.search(r"Weapon</span>\s*<span>\s*<b>Axe", table.gm.sees(tab(table)))
    assert table.gm.post(tab(table), item=button(opened, "Axe"), to="drop").status_code == 422
    table.gm.post(tab(table), item=button(opened, "Axe"), to="weapon")
    assert gear_of(table.fighter("Mira").sheet_now()) == ("Axe", ["Longsword"])
    table.gm.post(tab(table), item=item(table, "Longsword").pk, to="weapon")
    table.gm.does("end/")
    assert gear_of(stored(mira).sheet) == ("Longsword", ["Axe"])


def test_the_api_moves_gear_in_a_fight_and_restores_an_item():
    table, _ = duel("therion")
    bot, axe = Bot(table.gm.member), item(table, "Axe")
    fighter = f"fights/{table.encounter.pk}/fighters/{table.fighter('Mira').id}"
    bot.do("DELETE", f"items/{axe.pk}")
    bot.post(f"{fighter}/gear", item=axe.pk, to="weapon")
    assert gear_of(table.fighter("Mira").sheet_now()) == ("Axe", ["Longsword"])
    assert bot.refusal("POST", f"{fighter}/gear", item=axe.pk, to="carry") == 409
    twin = bot.post("items", item={"kind": "weapon", "name": "Axe"})
    assert bot.refusal("POST", f"items/{axe.pk}/restore") == 409
    bot.do("DELETE", f"items/{twin['id']}")
    assert bot.post(f"items/{axe.pk}/restore")["item"] == axe.definition


def test_naming_a_carried_weapon_in_a_sheet_by_the_api_swaps_it():
    table, mira = duel("therion")
    bot, fighter = Bot(table.gm.member), table.fighter("Mira").id
    bot.patch(f"fights/{table.encounter.pk}/fighters/{fighter}", sheet={"weapon": "Axe"})
    table.gm.does("end/")
    assert gear_of(stored(mira).sheet) == ("Axe", ["Longsword"])
    bot.patch(f"characters/{mira.pk}", sheet={"weapon": "Longsword"})
    assert gear_of(stored(mira).sheet) == ("Longsword", ["Axe"])


def test_an_old_offer_of_what_she_has_dropped_makes_no_new_one():
    table, _ = duel("therion")
    axe = button(table.gm.sees(tab(table)), "Axe")
    table.gm.post(tab(table), item=axe, to="drop")
    assert "no longer to be had" in table.gm.post(tab(table), item=axe, to="weapon").text
    assert gear_of(table.fighter("Mira").sheet_now()) == ("Longsword", [])


def test_choosing_an_edited_item_in_a_fight_edits_her_own():
    table, _ = duel("therion")
    edit_item(table, "Longsword", damage=9)
    table.gm.post(tab(table), item=item(table, "Longsword").pk, to="weapon")
    sheet = table.fighter("Mira").sheet_now()
    assert (sheet.weapon.damage, gear_of(sheet)) == (9, ("Longsword", ["Axe"]))


@pytest.mark.parametrize("system", ARMS)
def test_no_form_offers_the_weapon_in_hand_beside_the_gear(system):
    table, _ = duel(system)
    assert "Weapon in hand" not in table.gm.sees(f"fighter/{table.fighter('Mira').id}/edit/state/")


@pytest.mark.parametrize("system", BARE)
def test_the_unarmed_hold_the_weapon_that_they_are_given(system):
    table, (first, second) = Table(system), ARMS[system]
    foe = table.character("Thug", {"weapon": BARE[system]}, is_foe=True)
    for name in first, second:
        table.gm.does(
            f"{table.home}characters/{foe.pk}/gear/", item=item(table, name).pk, to="carry"
        )
    assert gear_of(stored(foe).sheet) == (first, [second])


@pytest.mark.parametrize("system", BARE)
def test_bare_hands_are_the_armourys_even_when_renamed_and_put_by(system):
    table = Table(system)
    mira = table.hero("Mira")
    table.foe("Thug")
    figure = "die" if system == "chimera" else "damage"
    edit_item(table, BARE[system], name="Knuckles", **{figure: 12})
    table.gm.does(f"{table.home}armoury/restock/")
    table.start()
    table.gm.post(tab(table), item="", to="weapon")
    assert "Knuckles" in table.fighter("Mira").appearance().holds
    table.gm.does("end/")
    assert getattr(stored(mira).sheet.weapon, figure) == 12
    assert sum(possessions(table.campaign, stored(mira).sheet).values()) == 1
    assert not table.campaign.items.filter(name=BARE[system]).exists()


def test_an_edited_kick_is_what_a_swordsman_kicks_with():
    table = Table("jorune")
    mira = table.hero("Mira")
    edit_item(table, "Kick", damage=7)
    assert stored(mira).fighter().arsenal.profiles["Kick"].damage == 7


def chance(character):
    return int(stored(character).fighter().figures().totals[0])


@pytest.mark.parametrize("system", ["therion", "jorune"])
def test_her_skill_follows_a_weapon_that_is_renamed_or_copied(system):
    table, name = Table(system), ARMS[system][0]
    mira = table.hero("Mira", sheet={"weapon": name, "skills": {name: 9}})
    before, address = chance(mira), f"{table.home}armoury/{item(table, name).pk}/"
    resubmit(table.gm.client, address + "copy/", {"name": f"{name} +1"})
    resubmit(table.gm.client, address, {"name": "Old faithful"})
    assert (stored(mira).sheet.weapon.name, chance(mira)) == ("Old faithful", before)
    copy = item(table, f"{name} +1")
    table.gm.does(f"{table.home}characters/{mira.pk}/gear/", item=copy.pk, to="weapon")
    assert (stored(mira).sheet.weapon.name, chance(mira)) == (copy.name, before)


def test_a_new_plus_one_weapon_is_used_with_the_plain_ones_skill():
    table = Table("therion")
    for name in "Envenomed knife +2", "Mark-2":
        resubmit(table.gm.client, f"{table.home}armoury/new/weapon/", {"name": name})
    assert item(table, "Envenomed knife +2").declared.skill_used == "Knife"
    assert item(table, "Mark-2").declared.skill_used == "Mark-2"


def test_a_weapon_that_nobody_is_skilled_in_takes_its_new_names_skill():
    table = Table("therion")
    edit_item(table, "Axe", name="Battleaxe")
    assert item(table, "Battleaxe").declared.skill_used == "Battleaxe"


@pytest.mark.parametrize(
    ("system", "skill"), [("therion", "Longsword"), ("jorune", "Sword"), ("wheel", "Blades")]
)
def test_weapons_follow_a_skill_that_is_renamed_but_not_one_that_is_traded(system, skill):
    table = Table(system)
    mira = table.hero("Mira", sheet={"weapon": ARMS[system][0], "skills": {skill: 9}})
    before, address = chance(mira), f"{table.home}characters/{mira.pk}/"
    for name in "Fencing", "Swordplay":
        resubmit(table.gm.client, address + "edit/", {"skills.0.key": name})
        assert (stored(mira).sheet.skills, chance(mira)) == ({name: 9}, before)
    assert f"Swordplay counts as {skill}" in table.gm.sees(address)
    traded = "Axes" if system == "wheel" else "Axe"
    resubmit(table.gm.client, address + "edit/", {"skills.0.key": traded})
    assert chance(mira) < before


def test_a_deleted_item_comes_back_and_restocking_makes_no_twin():
    table = Table("therion")
    mira, sword = table.hero("Mira"), item(table, "Shortsword")
    edit_item(table, "Shortsword", damage=7)
    restore = f"{table.home}deleted/items/{sword.pk}/restore/"
    for way_back in restore, f"{table.home}armoury/restock/":
        table.gm.does(f"{table.home}armoury/{sword.pk}/delete/")
        assert restore in table.gm.sees(f"{table.home}armoury/")
        assert "Shortsword" in table.gm.sees(f"{table.home}deleted/")
        table.gm.does(way_back)
        assert [(i.pk, i.listed) for i in table.campaign.items.filter(name="Shortsword")] == [
            (sword.pk, True)
        ]
        assert stored(mira).sheet.weapon.damage == 7


def test_an_item_deleted_for_good_stays_with_whoever_has_one():
    table = Table("therion")
    mira = table.hero("Mira")
    for row in item(table, "Shortsword"), item(table, "Axe"):
        table.gm.does(f"{table.home}armoury/{row.pk}/delete/")
        table.gm.does(f"{table.home}deleted/items/{row.pk}/destroy/")
    names = Counter(table.campaign.items.values_list("name", flat=True))
    assert (names["Shortsword"], names["Axe"]) == (1, 0)
    assert stored(mira).sheet.weapon.name == "Shortsword"
    assert "Nothing is deleted" in table.gm.sees(f"{table.home}deleted/")


def test_a_new_item_is_unseen_until_one_of_the_party_has_it():
    table = Table("therion")
    pat, armoury = table.seat("Pat"), f"{table.home}armoury/"
    mira = table.hero("Mira")
    resubmit(table.gm.client, armoury + "new/weapon/", {"name": "Sunblade"})
    resubmit(table.gm.client, f"{armoury}{item(table, 'Axe').pk}/copy/", {"name": "Moonaxe"})
    assert not re.search("Sunblade|Moonaxe", pat.sees(armoury))
    table.gm.does(
        f"{table.home}characters/{mira.pk}/gear/", item=item(table, "Sunblade").pk, to="carry"
    )
    assert "Sunblade" in pat.sees(armoury)


def test_a_sheet_with_its_own_names_for_things_goes_round_by_the_api_and_in_files():
    table = Table("therion")
    bot, thug = Bot(table.gm.member), table.foe("Thug")
    table.hero("Mira")
    edit_item(table, "Bare hands", name="Knuckles")
    sheet = bot.patch(f"characters/{thug.pk}", sheet={"skills": {"Stabbing": 3}})["sheet"]
    assert bot.patch(f"characters/{thug.pk}", sheet=sheet)["sheet"] == sheet
    before = stored(thug).fighter()
    assert (chance(thug), "Knuckles" in before.sheet.weapons) == (70, True)
    table.start()
    table.gm.edits("Thug", "sheet", agility=9)
    assert table.fighter("Thug").sheet == before.sheet.changed(agility=9)
    copy = import_campaign(table.gm.member.user, export_campaign(table.campaign).content)
    assert copy.campaign.characters.get(name="Thug").sheet == before.sheet
