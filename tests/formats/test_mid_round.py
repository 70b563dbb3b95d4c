"""Fights that 0.2.0 exported in the middle of a round, through its own API and pages.

In each system “The bridge” has effects and fighters out of melee, and in Therion spells that still
last. “Vetted” is a rehearsal whose result waits for the GM. `standings.json` is how they stood.
"""

import json
import re
from pathlib import Path

import pytest

from combat.encounters.fight.steps import load_fight
from combat.transfer.importing import import_campaign
from tests.api.bots import Bot
from tests.encounters.tables import load_dice
from tests.formats.readings import fights_of

FOLDER = Path(__file__).parent / "1-mid-round"
STANDINGS = json.loads((FOLDER / "standings.json").read_text(encoding="utf-8"))


def imported(gm, system):
    return import_campaign(gm.user, (FOLDER / f"{system}.json.gz").read_bytes())


def standing(fight):
    return {
        "round": fight["progress"]["round"],
        "fighters": [in_a_line(one) for side in fight["sides"] for one in side["fighters"]],
        "asked": len(fight["desk"]["prompts"]),
        "to_confirm": len(fight["console"]["proposed"]),
    }


def in_a_line(one):
    effects = [effect.partition(" (")[0] for effect in one["effects"]]
    totals = [str(total["value"]) for total in one["numbers"]["totals"]]
    apart = ["out of melee"] * one["out_of_melee"]
    return ", ".join([one["name"], one["condition"], *apart, *effects, *totals])


def gist(lines):
    """Names and numbers, since a blow's verb varies."""
    return " ".join(re.findall(r"[A-Z]\w+|\d+", " ".join(line["text"] for line in lines)))


@pytest.mark.parametrize("system", ["jorune", "wheel", "stance", "chimera", "therion"])
def test_they_stand_as_they_did_undo_and_play_on(system, gm, gm_client, monkeypatch):
    load_dice(monkeypatch)
    gwen, fights = Bot(imported(gm, system)), fights_of(gm_client)
    then = {name: each for name, each in STANDINGS.items() if name.startswith(system)}
    assert {name: standing(fight) for name, (fight, _) in fights.items()} == then

    bridge, page = fights[f"{system}: The bridge"]
    path = f"fights/{bridge['id']}"
    for _ in range(3):  # To before the last effect was laid.
        gwen.post(f"{path}/undo")
    assert gm_client.get(page).status_code == 200
    for _ in range(3):
        now = gwen.post(f"{path}/redo")
    assert standing(now) == standing(bridge)
    for _ in range(12):
        if now["progress"]["round"] == bridge["progress"]["round"]:
            now = gwen.post(f"{path}/answers", defaults=True)
    assert now["progress"]["round"] == bridge["progress"]["round"] + 1


def waiting_result(gm, system):
    seat = imported(gm, system)
    gwen, path = Bot(seat), f"fights/{seat.campaign.encounters.get(rehearsal=True).pk}"
    return gwen, path, gwen.get(path)["console"]["proposed"]


@pytest.mark.parametrize("system", ["jorune", "stance", "chimera", "therion"])
def test_a_result_that_was_waiting_lands_as_it_was_shown(system, gm):
    gwen, path, proposed = waiting_result(gm, system)
    gwen.post(f"{path}/confirm")
    assert proposed
    assert gist(proposed) in gist(gwen.get(f"{path}/log")["lines"])


def test_only_a_split_against_missiles_is_asked_again_and_the_dice_are_kept(gm):
    gwen, path, proposed = waiting_result(gm, "wheel")
    [prompt] = gwen.post(f"{path}/confirm")["desk"]["prompts"]
    as_before = {"points": {"blow:5:1": 4, "defence:7": 8}}
    now = gwen.post(f"{path}/answers", answers={prompt["id"]: as_before})["console"]["proposed"]
    assert gist(now[-1:]) == gist(proposed[-1:]) == "Darkfriend Jain 85 Crossbow"


def test_a_spell_lasts_for_the_turns_that_it_would_have(gm):
    """Both were to end after Tamsin's turn in round 7. In round 4 she has gone, the wight not."""
    seat = imported(gm, "therion")
    fight = load_fight(seat, seat.campaign.encounters.get(name="The bridge").pk).fight
    turns = {(f.name, e.name): e.turns for f in fight.fighters.values() for e in f.effects}
    assert turns["Tamsin", "Haste"] == len([5, 6, 7])
    assert turns["Barrow wight", "Rust"] == len([4, 5, 6])
