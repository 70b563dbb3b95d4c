"""Powers in spreadsheets, in exports and in the API."""

from random import Random

import pytest

from characters.campaigns import conditions
from characters.roster.characters import create_character
from combat.encounters.fight.loading import LoadedFight
from combat.rules.conditions.condition import Condition
from combat.rules.queries.answers import asked
from combat.rules.queries.json_input import BadQuestionError
from combat.transfer.exporting import export_campaign
from combat.transfer.importing import import_campaign
from tests.rules.powers.cast import BREATH
from tests.rules.powers.made_up import random_power
from tests.transfer.spreadsheets import carry_out, faults
from tests.transfer.test_spreadsheets import exported, foes, items


def test_they_go_out_and_come_back_unchanged(found, make_campaign, system):
    campaign, empty, chance = found(system), make_campaign(system), Random(system)
    carried = [random_power(campaign.rules, chance, f"Power {n}") for n in range(12)]
    create_character(campaign, "Wyrm", campaign.rules.sheet(carried=carried), is_foe=True)
    conditions.add(empty, Condition(name="Marked"))
    for key in ("armoury", "bestiary"):
        assert not carry_out(empty, key, exported(campaign, key)).faults
    assert items(empty) == items(campaign)
    assert foes(empty) == foes(campaign)


def test_a_row_is_read_in_the_forms_words_and_nonsense_is_refused_at_its_column(make_campaign):
    campaign = make_campaign("therion")
    heading = "Name,Kind,What,Whom,Harm,Range in paces,Cost\n"
    (fault,) = faults(campaign, "armoury", f"{heading}Balm,Power,Heal,A foe,,,\n")
    assert "Whom" in fault
    assert not faults(
        campaign, "armoury", f"{heading}Breath,Power,Harm,Every foe in a place,5,20,Recharge\n"
    )
    assert campaign.items.get(name="Breath").declared == campaign.rules.items["power"](**BREATH)


def test_a_misspelt_condition_is_refused_by_every_way_in(sit_down):
    table = sit_down("therion")
    campaign, heading = table.campaign, "Name,Kind,What,Condition\n"
    (fault,) = faults(campaign, "armoury", f"{heading}Roar,Power,Lay a condition,Frigtened\n")
    assert "“Frigtened” is not on offer" in fault
    assert not faults(campaign, "armoury", f"{heading}Roar,Power,Lay a condition,frightened\n")

    wrong = BREATH | {"condition": "Burnning"}
    for path, body, field in (
        ("items", {"item": wrong}, "item.condition"),
        ("bestiary", {"name": "Wyrm", "sheet": {"carried": [wrong]}}, "sheet.carried.condition"),
    ):
        address = f"/api/campaigns/{campaign.pk}/{path}"
        refused = table.gm.client.post(address, body, content_type="application/json")
        assert (refused.status_code, refused.json()["field"]) == (422, field)
    sides = {"Us": [{}], "Them": [{"sheet": {"carried": ["Knife", wrong]}}]}
    with pytest.raises(BadQuestionError, match=r"carried\[1\]\.condition: “Burnning”"):
        asked({"system": "therion", "sides": sides})


def test_what_a_weapon_costs_is_not_taken_for_a_powers_cost(make_campaign):
    campaign = make_campaign("therion")
    assert not faults(campaign, "armoury", "Name,Kind,Damage,Cost,Price\nFlail,Weapon,7,12 gp,3\n")
    assert campaign.items.get(name="Flail").declared.damage == 7


def test_a_use_is_answered_by_the_api_undone_and_exported(sit_down, outsider):
    table = sit_down("therion")
    api = f"/api/campaigns/{table.campaign.pk}"

    def post(path, **body):
        return table.gm.client.post(f"{api}/{path}", body, content_type="application/json")

    refused = post("items", item=BREATH | {"whom": "self"})
    assert (refused.status_code, refused.json()["field"]) == (422, "item.whom")
    assert post("items", item=BREATH).status_code == 201
    table.hero("Mira")
    table.foe("Wyrm", {"carried": [BREATH]})
    table.start()
    if table.awaited == ["Mira"]:
        table.wait()
    answers = {table.prompts("Wyrm")[0].id: {"action": "power:Breath", "target": 1}}
    assert post(f"fights/{table.encounter.pk}/answers", answers=answers).status_code == 200
    assert (table.fighter("Mira").state.lost, table.fighter("Wyrm").spent) == (
        5,
        (("Breath", 1, 1),),
    )

    copy = import_campaign(outsider.user, export_campaign(table.campaign).content).campaign
    assert LoadedFight.of(copy.encounters.get()).fight.fighters[2].spent == (("Breath", 1, 1),)
    table.gm.undoes()
    assert (table.fighter("Mira").state.lost, table.fighter("Wyrm").spent) == (0, ())


@pytest.mark.parametrize(
    ("name", "is_known"), [("Frigtened", False), ("held", True), ("Poison", True), ("Hurry", True)]
)
def test_a_power_ends_only_a_condition_a_spell_or_poison(make_campaign, name, is_known):
    campaign = make_campaign("therion")
    spell = "Name,Kind,It\nHurry,Spell,Raises an ally’s figure\n"
    assert not carry_out(campaign, "armoury", spell.encode()).faults
    row = f"Name,Kind,What,Condition\nCalm,Power,End a condition,{name}\n"
    assert len(faults(campaign, "armoury", row)) == (0 if is_known else 1)
