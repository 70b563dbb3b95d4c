"""What the first release stored must open in every later one.

The files in `1/` are frozen: never make them again. They hold a finished, a half-played and a
prepared encounter of each system. `readings.json` is how the fights read when they were frozen.
"""

import gzip
import json
from contextlib import contextmanager
from pathlib import Path

from tests.plumbing import PASSWORD

FROZEN = Path(__file__).parent / "1"
SYSTEMS = ["jorune", "wheel", "stance", "chimera", "therion"]


@contextmanager
def signed_in(site):
    with site.client() as client:
        client.submit("/sign-in/", username="gwen", password=PASSWORD)
        yield client


def read_all(client):
    """By system and name, each fight's log and fighters, and its address."""
    read = {}
    for campaign in client.get("/api/campaigns").json()["items"]:
        fights = f"/api/campaigns/{campaign['id']}/fights"
        for fight in client.get(fights).json()["items"]:
            address = f"/c/{campaign['id']}/fights/{fight['id']}/"
            sides = client.get(f"{fights}/{fight['id']}").json()["sides"]
            fighters = [
                [
                    one["name"],
                    one["condition"],
                    [total["value"] for total in one["numbers"]["totals"]],
                ]
                for side in sides
                for one in side["fighters"]
            ]
            log = client.get(f"{address}log.md").text.splitlines()
            reading = {"fighters": fighters, "log": [line for line in log if line.startswith("- ")]}
            read[f"{campaign['system']}: {fight['name']}"] = reading, address
    return read


def check_and_play_on(site):
    with signed_in(site) as client:
        read = read_all(client)
        frozen = json.loads((FROZEN / "readings.json").read_text(encoding="utf-8"))
        assert {name: reading for name, (reading, _) in read.items()} == frozen
        assert len(frozen) == 2 * len(SYSTEMS)
        for name, (_, address) in read.items():
            assert client.get(f"{address}recap/").status_code == 200
            if name.endswith("Half played"):
                before = client.get(address).text
                client.act(f"{address}answer/", then="defaults")
                assert step_of(client.get(address).text) == step_of(before) + 1
                client.act(f"{address}undo/")


def step_of(page):
    return int(page.split('name="seen" value="')[1].split('"')[0])


def unpacked(name, folder):
    path = folder / name
    path.write_bytes(gzip.decompress((FROZEN / f"{name}.gz").read_bytes()))
    return str(path)


def test_the_database_opens_reads_the_same_and_plays_on(site, tmp_path):
    restored = site.run("restore", unpacked("backup.sqlite3", tmp_path))
    assert restored.returncode == 0, restored.stderr
    check_and_play_on(site)


def test_the_exports_open_read_the_same_and_play_on(site, tmp_path):
    with site.client() as client:
        client.become_owner(site)
    for system in SYSTEMS:
        imported = site.run("import", unpacked(f"{system}.json", tmp_path))
        assert imported.returncode == 0, imported.stderr
    check_and_play_on(site)
