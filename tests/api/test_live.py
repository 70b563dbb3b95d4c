"""The manual's script and the stream of events, against a real server."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import httpx
import pytest

MANUAL = Path(__file__).parents[2] / "docs" / "api.md"


def token_for(visitor):
    return re.search(r'value="(rk_.+?)"', visitor.submit("/tokens/", name="Bot").text)[1]


def bot_for(site, visitor):
    headers = {"Authorization": f"Bearer {token_for(visitor)}"}
    hooks = {"response": [httpx.Response.raise_for_status]}
    return site.client(base_url=f"{site.local_url}/api", headers=headers, event_hooks=hooks)


def next_event(heard):
    """Its name and data, passing over beats."""
    name = ""
    for line in heard._for_a_while():
        if line.startswith("event:"):
            name = line.removeprefix("event:")
        elif line.startswith("data:{"):
            return name, json.loads(line.removeprefix("data:"))
    raise AssertionError("The stream has ended.")


@pytest.fixture
def owner(site):
    with site.client() as visitor:
        visitor.become_owner(site)
        yield visitor


def test_the_manuals_script_plays_a_fight(site, owner):
    [script] = re.findall(r"```python\n(.+?)```", MANUAL.read_text(), re.DOTALL)
    environment = os.environ | {"ROUNDKEEPER_TOKEN": token_for(owner), "no_proxy": "127.0.0.1"}
    command = [sys.executable, "-c", script, site.local_url]
    ran = subprocess.run(command, env=environment, capture_output=True, text=True, check=False)
    assert ran.returncode == 0, ran.stderr
    assert re.search(r"Bandit.+The fight ends.\nWinner: (Party|Foes)\n$", ran.stdout, re.DOTALL)
    assert "The Toll Road" in owner.get("/").text


def test_a_players_stream_tells_only_of_changes_and_ends_with_his_right_to_it(site, owner):
    with bot_for(site, owner) as gm, site.client() as phone:
        made = gm.post("/campaigns", json={"name": "Ash", "system": "therion"}).json()
        home = f"/campaigns/{made['id']}"
        phone.submit(gm.post(f"{home}/invitations/player").json()["address"], name="Pat")
        gm.post(f"{home}/party/samples")
        foe = gm.get(f"{home}/bestiary").json()["items"][0]["id"]
        id_ = gm.post(f"{home}/encounters").json()["id"]
        encounter, fight = f"{home}/encounters/{id_}", f"{home}/fights/{id_}"
        gm.post(f"{encounter}/entrants", json={"character": foe, "cover": "Stranger"})

        with bot_for(site, phone) as player, player.listening(f"{home}/events") as heard:
            gm.post(f"{encounter}/rehearse")
            gm.post(f"{encounter}/start")
            name, lines = next_event(heard)
            assert (name, lines["fight"]) == ("log", id_)
            assert next_event(heard) == ("fight", player.get(fight).json())
            gm.post(f"{fight}/rolls", json={"dice": "d6", "secret": True})
            gm.patch(f"{fight}/fighters/5", json={"standing": {"name": "The Duke"}})
            rolled = gm.post(f"{fight}/rolls", json={"dice": "d8"}).json()
            name, told = next_event(heard)
            assert (name, told["lines"]) == ("log", player.get(f"{fight}/log").json()["lines"][-1:])
            assert told["lines"][0]["text"] == rolled["lines"][0]["text"]
            gm.patch(fight, json={"opened": True})
            name, view = next_event(heard)
            assert name == "fight"
            assert view["sides"][1]["fighters"][0]["numbers"]
            phone.act(re.search(r"/tokens/\d+/revoke/", phone.get("/tokens/").text)[0])
            assert "event:reload" in heard.to_the_end()

        with bot_for(site, phone) as player, player.listening(f"{home}/events") as heard:
            assert next_event(heard) == ("fight", view)
            gm.delete(f"{home}/members/{player.get(home).json()['seat']['id']}")
            assert "event:reload" in heard.to_the_end()


def test_the_site_starts_without_loading_the_api(tmp_path):
    check = "import combat.site.asgi, combat.site.urls, sys; sys.exit('ninja' in sys.modules)"
    environment = os.environ | {
        "DJANGO_SETTINGS_MODULE": "combat.site.settings",
        "DATABASE_URL": "",
        "ROUNDKEEPER_DATA": str(tmp_path),
    }
    subprocess.run([sys.executable, "-c", check], env=environment, check=True)
