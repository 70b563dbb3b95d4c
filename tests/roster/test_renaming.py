"""Wounds and armour stay with a location that is renamed, and with Health that is rescaled."""

import pytest
from django.urls import reverse

from combat.encounters.fight import directing
from combat.encounters.models import Entrant
from tests.api.bots import Bot
from tests.encounters.tables import Table
from tests.forms.browserless import resubmit
from tests.roster.helpers import stored
from tests.transfer.spreadsheets import carry_out

pytestmark = pytest.mark.django_db

LEFT_LEG = 4
BEAST = {
    "attacks": [{"name": "Lash", "limb": "Tail"}],
    "chart": [{"name": "Body", "last": 15}, {"name": "Tail", "first": 16}],
}


@pytest.fixture
def lame():
    """A table of Stance, a player, and his hero with an armoured and wounded left leg."""
    table = Table("stance")
    pat = table.seat("Pat")
    mira = table.hero("Mira", pat, {"armour": {"left_leg": "Heavy", "right_leg": "Light"}})
    mira.state = {"wounds": {"left_leg": 2}}
    mira.save()
    table.foe("Thug")
    return table, pat, mira


def locations(character, **names):
    rows = character.sheet.model_dump(mode="json")["locations"]
    renamed = [
        row | {"name": names.get(row["name"].replace(" ", "_"), row["name"])} for row in rows
    ]
    return [row for row in renamed if row["name"]]


def assert_has_a_peg(fighter):
    parts = {part.label: (bool(part.harm), part.armoured) for part in fighter.appearance().body}
    assert (parts["Peg"], parts["Right leg"]) == ((True, True), (False, True))
    assert (fighter.state.wounds, fighter.sheet.armour["peg"].name) == ({"peg": 2}, "Heavy")
    assert not fighter.sheet.carried


def test_on_the_sheet_page(lame):
    table, pat, mira = lame
    changes = {f"locations.{LEFT_LEG}.name": "Peg"}
    resubmit(pat.client, f"{table.home}characters/{mira.pk}/edit/", changes)
    assert_has_a_peg(stored(mira).fighter())


def test_by_the_api_also_beside_a_new_location(lame):
    _, pat, mira = lame
    rows = [*locations(mira, Left_leg="Peg"), {"name": "Tail"}]
    Bot(pat.member).patch(f"characters/{mira.pk}", sheet={"locations": rows})
    assert_has_a_peg(stored(mira).fighter())


def test_a_spare_piece_of_the_same_armour_stays_in_his_pack(lame):
    _, pat, mira = lame
    bot, path = Bot(pat.member), f"characters/{mira.pk}"
    bot.patch(path, sheet={"carried": ["Heavy"]})
    bot.patch(path, sheet={"locations": locations(mira, Left_leg="Peg")})
    assert [item.name for item in stored(mira).sheet.carried] == ["Heavy"]


@pytest.mark.parametrize("by_api", [False, True])
def test_in_a_fight(lame, by_api):
    table, _, mira = lame
    table.start()
    table.go_on(3)
    table.gm.edits(
        "Mira",
        "state",
        **{f"wounds.{key}": "" for key in table.fighter("Mira").state.wounds}
        | {"wounds.left_leg": 2},
    )
    if by_api:
        path = f"fights/{table.encounter.pk}/fighters/{table.fighter('Mira').id}"
        Bot(table.gm.member).patch(path, sheet={"locations": locations(mira, Left_leg="Peg")})
    else:
        table.gm.edits("Mira", "sheet", **{f"locations.{LEFT_LEG}.name": "Peg"})
    assert_has_a_peg(table.fighter("Mira"))
    table.gm.does("end/")
    assert table.gm.log()
    assert_has_a_peg(stored(mira).fighter())


def test_a_wounded_location_cannot_be_removed_and_a_whole_ones_armour_is_kept(lame):
    table, pat, mira = lame
    bot, path = Bot(pat.member), f"characters/{mira.pk}"
    assert bot.refusal("PATCH", path, sheet={"locations": locations(mira, Left_leg="")}) == 422
    bot.patch(path, sheet={"locations": locations(mira, Right_leg="")})
    assert [item.name for item in stored(mira).sheet.carried] == ["Light"]
    table.start()
    reply = table.gm.edit("Mira", "sheet", locations=["0", "1", "2", "3"])
    assert "There is a wound on “Left leg”" in reply.text
    assert table.fighter("Mira").state.wounds == {"left_leg": 2}


def test_prepared_wounds_follow_a_location_that_a_spreadsheet_renames():
    table = Table("jorune")
    wound = {"location": "tail", "severity": "minor"}
    beast = table.foe("Beast", {"weapon": "Fist", "creature": BEAST}, state={"wounds": [wound]})
    file = b'Name,Creature: Location chart\nBeast,"Body, To: 15; Sting, From: 16"'
    assert carry_out(beast.campaign, "bestiary", file).saved
    assert Entrant.objects.get().state == {"wounds": [wound | {"location": "sting"}]}


def test_a_creatures_prepared_wounds_and_its_attack_follow_its_chart():
    table = Table("jorune")
    wound = {"location": "tail", "severity": "minor"}
    beast = table.foe("Beast", {"weapon": "Fist", "creature": BEAST}, state={"wounds": [wound]})
    changes = {"creature.chart.1.name": "Sting"}
    resubmit(table.gm.client, f"{table.home}characters/{beast.pk}/edit/", changes)
    assert stored(beast).sheet.creature.attacks[0].limb == "Sting"
    assert Entrant.objects.get().state == {"wounds": [wound | {"location": "sting"}]}


@pytest.mark.parametrize("when", ["between fights", "in a fight", "brought in"])
def test_70_of_100_health_is_18_of_25(when):
    table = Table("wheel")
    mira = table.hero("Mira", sheet={"health": 100})
    table.foe("Thug", {"health": 100}, state={"lost": 30})
    mira.state = {"lost": 30}
    mira.save()
    if when != "between fights":
        table.start()
    table.gm.does(
        reverse("campaigns:house_rules", args=[table.campaign.pk]), preset="Damage modifiers"
    )
    if when == "between fights":
        table.start()
    elif when == "brought in":
        table.campaign.refresh_from_db()
        directing.bring_in_house_rules(table.gm.member, table.encounter.pk)
    assert {f.health for f in table.fighters.values()} == {70 if when == "in a fight" else 18}
    table.gm.does("end/")
    assert (stored(mira).fighter().health, stored(mira).fighter().full_health) == (18, 25)
