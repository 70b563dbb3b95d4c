"""The fight's pages and API say what has happened, and lead to the fight that is on."""

import json
import re

import pytest

from combat.encounters.live import broadcast
from combat.rules.registry import SYSTEMS
from tests.encounters.tables import Person


def api(table):
    return f"/api/campaigns/{table.campaign.pk}/fights/{table.encounter.pk}"


def undone(table):
    """The last line for the GM and for a player, after an undo."""
    table.gm.undoes()
    return table.gm.log()[-1], table.pat.log()[-1]


def test_an_undo_says_whose_turn_or_change_it_took_back(skirmish):
    table = skirmish("therion")
    table.pat.answers("Mira")
    assert set(undone(table)) == {"The GM undoes what Mira did in round 1."}
    table.gm.redoes()
    assert table.pat.log()[-1] == "The GM redoes what Mira did in round 1."
    table.pat.does("tray/", dice="d6")
    assert set(undone(table)) == {"The GM undoes what Mira did in round 1."}
    table.gm.edits("Tam", "effects", name="Bless")
    assert set(undone(table)) == {"The GM undoes a change to Tam."}
    table.gm.does("end/")
    assert set(undone(table)) == {"The GM undoes the end of the fight."}


def test_an_undo_says_which_round_or_choice_it_took_back(skirmish):
    table = skirmish("jorune")
    table.pat.answers("Mira")
    table.go_on()
    assert set(undone(table)) == {"The GM undoes what happened in round 1."}
    assert set(undone(table)) == {"The GM undoes Pat’s choice."}


def test_an_undo_tells_players_nothing_of_what_they_were_not_told_or_may_no_longer_know(skirmish):
    table = skirmish("therion")
    gm, wolf = table.gm, table.character("Wolf", is_foe=True)
    gm.does("add/", who=wolf.pk, count=1, hidden="on")
    for secret in [
        lambda: gm.edits("Thug", "standing", tactic="cautious"),
        lambda: gm.edits("Wolf", "effects", name="Veiled"),
        lambda: gm.marks("reveal", "Wolf"),
        lambda: gm.does("add/", who=wolf.pk, count=1),
    ]:
        secret()
        for_gm, for_players = undone(table)
        assert for_gm != for_players == "The GM undoes a step."


@pytest.mark.parametrize("system", SYSTEMS)
def test_a_latecomer_joins_his_own_side_unless_told_otherwise(skirmish, system):
    table = skirmish(system)
    ann, bo, cy = (table.character(name) for name in ("Ann", "Bo", "Cy"))
    wolf = table.character("Wolf", is_foe=True)
    for character, changes in [(ann, {}), (wolf, {}), (cy, {"side": 1})]:
        typed = {"who": character.pk, "new_side": "", "cover": "", **changes}
        table.gm.does("add/", **table.gm.filled_in("add/", typed))
    table.gm.client.post(f"{api(table)}/fighters", {"character": bo.pk}, "application/json")
    assert [table.fighter(name).side for name in ("Ann", "Bo", "Wolf", "Cy")] == [0, 0, 1, 1]


def test_a_phone_and_a_screen_that_slept_on_an_ended_fight_join_the_next(skirmish):
    table = skirmish("jorune")
    screen, old, old_id = table.share_screen(), table.address, table.encounter.pk
    table.gm.does("end/")
    assert "The fight is over" in table.pat.sees()
    table.prepare("A dry run")
    table.hero("Ann")
    table.foe("Wolf")
    table.start("rehearse")
    assert "The fight is over" in table.pat.sees(old)
    table.prepare("The Bridge")
    table.hero("Bo")
    table.foe("Bear")
    table.start()
    assert table.pat.get(old).url == table.address
    assert f"event:visit\nid:1\ndata:{table.address}\n" in table.pat.listens(f"{old}stream/").heard
    assert "event:reload" in Person(table).listens(f"{screen}stream/?fight={old_id}").heard
    assert "The Bridge" in Person(table).sees(screen)
    assert "The fight is over" in table.gm.sees(old)


def test_no_drawing_outlasts_a_campaigns_open_pages(skirmish):
    table = skirmish("jorune")
    ear, channel = table.gm.listens(), broadcast._channels[table.campaign.pk]
    table.pat.answers("Mira")
    assert "Thug" in str(channel.tiles)
    ear.close()
    table.go_on()
    assert channel.tiles == {}


def test_of_two_effects_of_one_name_the_one_that_was_tapped_ends(skirmish):
    table = skirmish("therion")
    first, second, third = table.campaign.rules.modifiable[:3]
    for to in (first, second, third):
        table.gm.edits("Mira", "effects", name="Bless", to=to, modifier=1, rounds=2)
    card = table.gm.sees("fighter/1/")
    (tapped,) = re.findall(rf"hx-vals='([^']+)'>\s*End Bless \(\+1 {second}, 2 turns left\)", card)
    table.gm.does("fighter/1/lift/", **json.loads(tapped))
    assert [effect.to for effect in table.fighter("Mira").effects] == [first, third]
    table.gm.client.delete(f"{api(table)}/fighters/1/effects?name=Bless&to={third}")
    assert [effect.to for effect in table.fighter("Mira").effects] == [first]


def test_cards_agree_with_the_log_while_someone_is_still_entering_dice(skirmish):
    table = skirmish("jorune", count=2)
    for player in (table.pat, table.quin):
        player.switches(real_dice="true")
    table.pat.answers("Mira", target="Thug 1")
    table.quin.answers("Tam", target="Thug 2")
    for thug in ("Thug 1", "Thug 2"):
        table.gm.answers(thug, action="wait")
    table.quin.answers("Tam", faces=[9])
    while prompts := table.prompts("Mira"):
        table.pat.answers("Mira", **{"faces": [9]} if prompts[0].is_roll else {})
    assert set(table.awaited) == {"Tam"}
    assert any("Thug 1’s" in line and "wound" in line for line in table.pat.log())
    assert "unhurt" not in table.pat.sees().partition('id="fighter-3"')[2].partition("</button>")[0]
    foes = table.pat.get(api(table)).json()["sides"][1]["fighters"]
    assert [foe["condition"] == "fit" for foe in foes] == [False, True]

    healed = {"state": {"wounds": []}}
    table.gm.client.patch(f"{api(table)}/fighters/3", healed, "application/json")
    while table.round == 1:
        table.go_on()
    assert table.fighter("Thug 1").state.wounds == []
