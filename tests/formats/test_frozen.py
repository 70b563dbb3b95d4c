"""What any release stored must open in every later one.

The files in the folders here are frozen: never make them again. Each folder is named for its
format, and has an ended, a half-played and a prepared encounter of each system of its day.
`readings.json` is how the fights read then. freeze.py makes a new folder.
"""

import gzip
import json
from pathlib import Path

import pytest

from combat.encounters.fight import directing, playing, steps
from combat.encounters.fight.storage import entries_of
from combat.encounters.models import Status
from combat.formats.upgrades import FORMAT
from combat.transfer.character import export_character, import_character
from combat.transfer.exporting import export_campaign
from combat.transfer.importing import import_campaign
from tests.encounters.tables import load_dice
from tests.formats.readings import fights_of, readings
from tests.plumbing import PASSWORD

HERE = Path(__file__).parent
FOLDERS = sorted(path.parent for path in HERE.glob("*/readings.json"))
from_each_folder = pytest.mark.parametrize("folder", FOLDERS, ids=lambda folder: folder.name)


def frozen_readings(folder):
    return json.loads((folder / "readings.json").read_text(encoding="utf-8"))


def backup_from(folder, tmp_path):
    backup = tmp_path / "backup.sqlite3"
    backup.write_bytes(gzip.decompress((folder / "backup.sqlite3.gz").read_bytes()))
    return backup


def step_of(page):
    return int(page.text.split('name="seen" value="')[1].split('"')[0])


def test_every_format_is_frozen():
    exports = [next(folder.glob("*.json.gz")).read_bytes() for folder in FOLDERS]
    formats = {json.loads(gzip.decompress(export))["format"] for export in exports}
    assert formats == set(range(1, FORMAT + 1))


@from_each_folder
def test_a_backup_restores_reads_the_same_and_plays_on(folder, site, tmp_path):
    restored = site.run("restore", str(backup_from(folder, tmp_path)))
    assert restored.returncode == 0, restored.stderr
    with site.client() as client:
        client.submit("/sign-in/", username="gwen", password=PASSWORD)
        assert readings(client) == frozen_readings(folder)
        for name, (_, address) in fights_of(client).items():
            assert client.get(f"{address}recap/").status_code == 200
            if name.endswith(("Half played", "The bridge")):
                before = step_of(client.get(address))
                client.act(f"{address}undo/")
                client.act(f"{address}answer/", then="defaults")
                assert step_of(client.get(address)) == before + 2
        for campaign in client.get("/api/campaigns").json()["items"]:
            export = client.get(f"/c/{campaign['id']}/files/campaign/")
            assert export.json()["format"] == FORMAT
            fights = client.get(f"/api/campaigns/{campaign['id']}/fights").json()["items"]
            journal = client.get(f"/c/{campaign['id']}/journal/?kind=fight").text
            assert fights
            assert all(f"/fights/{f['id']}/" in journal for f in fights if not f["rehearsal"])


@from_each_folder
def test_an_export_reads_the_same_undoes_and_plays_on(folder, gm, gm_client, monkeypatch):
    load_dice(monkeypatch)
    seats = [import_campaign(gm.user, file.read_bytes()) for file in folder.glob("*.json.gz")]
    assert readings(gm_client) == frozen_readings(folder)
    for _, address in fights_of(gm_client).values():
        assert gm_client.get(f"{address}recap/").status_code == 200
    for seat in seats:
        fight = seat.campaign.encounters.get(status=Status.RUNNING)
        frozen = steps.load_fight(seat, fight.pk)
        steps.undo(seat, fight.pk)
        steps.redo(seat, fight.pk)
        assert steps.load_fight(seat, fight.pk).record.now == frozen.record.now
        while steps.load_fight(seat, fight.pk).record.now.round == frozen.record.now.round:
            if not steps.load_fight(seat, fight.pk).record.prompts:
                break
            playing.answer(seat, fight.pk, {}, defaults=True)
        assert fight.steps.latest("number").stands_on > frozen.step.number
        directing.end(seat, fight.pk, regardless=True)
        assert json.loads(export_campaign(seat.campaign).content)["format"] == FORMAT


@pytest.mark.parametrize("system", ["jorune", "therion"])
def test_an_effect_of_format_1_ends_in_the_round_that_it_would_have(system, gm, monkeypatch):
    load_dice(monkeypatch)
    seat = import_campaign(gm.user, (HERE / f"1-release-0.2.0/{system}.json.gz").read_bytes())
    fight = seat.campaign.encounters.get(status=Status.RUNNING)
    [effect] = steps.load_fight(seat, fight.pk).fight.fighters[2].effects
    for _ in range(40):
        if steps.load_fight(seat, fight.pk).fight.fighters[2].effects:
            playing.answer(seat, fight.pk, {}, defaults=True)
    logged = [entry for step in fight.steps.filter(undone=False) for entry in entries_of(step)]
    ends = [e.round for e in logged if e.told.kind == "effect_ends" and e.told.fields["who"] == 2]
    assert ends == [effect.ends if effect.after else effect.ends - 1]


@pytest.mark.parametrize(
    "file", sorted(HERE.glob("*/*.character.gz")), ids=lambda file: str(file.relative_to(HERE))
)
def test_a_character_keeps_all_that_his_file_says(file, make_campaign):
    then = json.loads(gzip.decompress(file.read_bytes()))
    character = import_character(make_campaign(then["system"]), file.read_bytes())
    now = json.loads(export_character(character).content)
    expected = then | {"format": FORMAT}
    assert without_new_keys(now, expected) == expected


def without_new_keys(now, then):
    if isinstance(then, dict):
        return {key: without_new_keys(now[key], then[key]) for key in then}
    if isinstance(then, list):
        return [without_new_keys(new, old) for new, old in zip(now, then, strict=True)]
    return now
