"""A GM sets up his own game, passes it on, and brings in his monsters."""

import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse

from characters.campaigns import conditions
from characters.equipment.models import Item
from combat.rules.conditions.condition import Condition
from combat.rules.systems.own.sheet import Power
from tests.forms.browserless import resubmit, submitted
from tests.transfer.spreadsheets import faults

MONSTERS = """\
Name,Size,Type,AC,HP,Speed,STR,DEX,CR,To Hit,Damage,Source
Goblin,Small,humanoid,"15 (leather armor, shield)",7 (2d6),30 ft.,8 (-1),14 (+2),1/4,+4,1d6+2,p. 16
Ghoul,Medium,undead,12,22 (4d8 + 4),30 ft.,13 (+1),15 (+2),1,+2 to hit,9 (2d6 + 2) piercing,p. 14
Rat,Tiny,beast,10,1,20 ft.,2 (-4),11 (+0),0,+0,1 piercing,p. 33
"""


@pytest.fixture
def campaign(make_campaign):
    return make_campaign("own")


@pytest.fixture
def address(campaign):
    return reverse("campaigns:house_rules", args=[campaign.pk])


def test_a_sheet_goes_by_the_gms_names_and_keeps_what_is_out_of_play(party, gm_client, address):
    hild = party[0]
    before, edit = hild.sheet, reverse("roster:edit", args=[hild.campaign_id, hild.pk])
    gm_client.post(address, {"preset": "Percentile"})
    resubmit(gm_client, address, {"attack_name": "weapon skill", "check_2_name": ""})
    page = gm_client.get(edit).text
    assert "Weapon skill" in page
    assert not {"bonus", "defence", "check_2"} & submitted(page).keys()
    resubmit(gm_client, edit, {"skill": "80"})
    gm_client.post(address, {"preset": "d20 against armour class"})
    assert "Armour class" in gm_client.get(edit).text
    assert type(hild).objects.get(pk=hild.pk).sheet == before.changed(skill=80)


def test_a_refused_setting_keeps_what_was_typed(campaign, gm_client, address):
    page = resubmit(gm_client, address, {"attack": "pool", "dice": "3d6", "attack_name": "Grit"})
    assert "so write one die" in page.text
    assert 'value="Grit"' in page.text
    campaign.refresh_from_db()
    assert campaign.house_rules == {}


def test_the_sample_follows_the_form(campaign, gm_client, player_client):
    sample = reverse("campaigns:sample_exchange", args=[campaign.pk])
    assert "<td>65%</td>" in gm_client.get(sample).text  # +5 against 13.
    assert "<td>100%</td>" in gm_client.get(sample, {"attack": "sure"}).text
    assert "Dice: Write it like" in gm_client.get(sample, {"dice": "<b>"}).text
    assert player_client.get(sample).status_code == 403


def test_a_game_goes_to_another_table(campaign, gm_client, outsider, outsider_client, address):
    def opened(content):
        page = reverse("transfer:import_game", args=[outsider.campaign_id])
        return outsider_client.post(page, {"file": SimpleUploadedFile("game.json", content)})

    gm_client.post(address, {"preset": "Pool of d6"})
    conditions.add(campaign, Condition(name="Cursed", harm=1))
    file = gm_client.get(reverse("transfer:game", args=[campaign.pk])).content
    page, theirs = opened(file), outsider.campaign
    for each in (campaign, theirs):
        each.refresh_from_db()
    assert theirs.house_rules == {}
    outsider_client.post(reverse("campaigns:house_rules", args=[theirs.pk]), submitted(page.text))
    theirs.refresh_from_db()
    assert theirs.house_rules == campaign.house_rules != {}
    assert theirs.conditions["cursed"].harm == 1
    game = json.loads(file)
    game["house_rules"]["conditions"][0]["modifiers"] = [{"to": "Luck", "by": 1}]
    assert "house_rules: conditions.0.modifiers.0.to" in opened(json.dumps(game).encode()).text

    unplayable = json.loads(file) | {"house_rules": {"dice": "d1"}}
    assert "house_rules, dice" in opened(json.dumps(unplayable).encode()).text
    assert "TherionRPG" in opened(file.replace(b'"own"', b'"therion"')).text


def test_monsters_come_in_as_people_keep_them(campaign):
    assert faults(campaign, "bestiary", MONSTERS) == []
    sheets = {foe.name: foe.sheet for foe in campaign.characters.all()}
    read = {n: (s.defence, s.hit_points, s.hit_dice, s.bonus, s.damage) for n, s in sheets.items()}
    assert read == {
        "Goblin": (15, 7, "2d6", 4, "1d6+2"),
        "Ghoul": (12, 22, "4d8 + 4", 2, "2d6 + 2"),
        "Rat": (10, 1, "", 0, "1"),
    }


def test_powers_and_conditions_follow_a_renamed_check(campaign, gm_client, address):
    resubmit(gm_client, address, {"check_4_name": "Wits"})
    conditions.add(campaign, Condition(name="Dazed", check="Wits"))
    item = Item(campaign=campaign)
    item.define(Power(name="Riddle", harm=1, lands="resisted", check="wits"))
    item.save()
    resubmit(gm_client, address, {"check_1_name": "Brawn", "check_4_name": "Cunning"})
    for each in (campaign, item):
        each.refresh_from_db()
    checks = [campaign.conditions[name].check for name in ("dazed", "held", "burning")]
    assert (checks, item.declared.check) == (["Cunning", "Brawn", "Reflexes"], "Cunning")


def test_the_gms_names_hold_in_a_fight_and_in_a_crossed_save(sit_down):
    table = sit_down("own")
    rules = f"{table.home}rules/house/"
    table.gm.does(rules, preset="Percentile")
    resubmit(table.gm.client, rules, {"attack_name": "Swordplay"})
    hild, thug = table.hero("Hild"), table.foe("Thug")

    edit = f"{table.home}characters/{thug.pk}/edit/"
    stale = submitted(table.gm.get(edit).text)
    resubmit(table.gm.client, edit, {"skill": "80"})
    assert "It now has: Swordplay “80”." in table.gm.client.post(edit, stale).text

    table.start()
    tab = f"fighter/{table.fighter('Hild').id}/edit/sheet/"
    assert "Swordplay" in table.gm.sees(tab).partition('name="step"')[2]
    assert not {"bonus", "defence"} & table.gm.filled_in(tab, {}).keys()
    table.gm.edits("Hild", "sheet", skill="70")
    assert table.fighter("Hild").sheet == hild.sheet.changed(skill=70)
