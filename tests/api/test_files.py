"""A script exports and imports what the Files page does, and uploads a map."""

import json
from io import BytesIO

from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import Image

from characters.campaigns.models import Campaign
from characters.pictures.models import Picture
from combat.transfer import concurrency
from tests.api.bots import Bot


def upload(bot, path, content, key=None):
    home = "/api" if path.startswith("/") else f"/api/campaigns/{bot.member.campaign_id}/"
    headers = {"Idempotency-Key": key} if key else {}
    return bot.client.post(home + path, {"file": SimpleUploadedFile("f", content)}, headers=headers)


def test_a_campaign_goes_out_and_comes_in_once(table, gwen, gm_client):
    table.start()
    file = gwen.send("GET", "export").content
    assert file == gm_client.get(f"/c/{gwen.member.campaign_id}/files/campaign/").content
    padded = file + b" " * 3_000_000  # Past the limit on a body of JSON.
    first, again = (upload(gwen, "/campaigns/import", padded, key="once") for _ in range(2))
    assert (first.status_code, again.json(), Campaign.objects.count()) == (201, first.json(), 2)
    copy = Bot(gwen.member.user.seats.get(campaign=first.json()["id"]))
    assert [fight["name"] for fight in copy.get("fights")["items"]] == ["Brawl"]


def test_a_character_goes_out_without_the_gms_notes_and_comes_in(table, gwen, pat):
    hero = f"characters/{table.hero}"
    gwen.patch(hero, notes="A changeling.")
    assert "notes" not in pat.get(f"{hero}/export")
    finn = gwen.post("party", name="Finn")["id"]
    assert pat.refusal("GET", f"characters/{finn}/export") == 403
    assert pat.refusal("GET", f"characters/{table.thug}/export") == 404
    file = json.dumps(gwen.get(f"{hero}/export") | {"name": "Twin"}).encode()
    twin = upload(gwen, "characters/import", file).json()
    assert (twin["name"], twin["notes"]) == ("Twin", "A changeling.")


def test_a_spreadsheet_is_previewed_and_then_imported(table, gwen):
    path = "spreadsheets/bestiary/import"
    own = upload(gwen, path, gwen.send("GET", "spreadsheets/bestiary").content).json()
    assert own["tally"] == {"new": 0, "changed": 0, "unchanged": 1}
    path, file = path + "?column=Beast=Name&column=Zest=Hit points", b"Beast,Zest\nOgre,40\n"
    preview = upload(gwen, path + "&preview=true", file).json()
    assert (preview["saved"], preview["changes"][0]["name"]) == (False, "Ogre")
    seen = f"{path}&seen={preview['seen']}"
    assert upload(gwen, seen, file.replace(b"40", b"41")).status_code == 409
    assert upload(gwen, path, file + b"Imp,lots\n").status_code == 422
    assert gwen.get("bestiary")["count"] == 1
    assert upload(gwen, seen, file).json()["saved"]
    ogre = gwen.get("bestiary", q="Ogre")["items"][0]
    assert gwen.get(f"characters/{ogre['id']}")["sheet"]["hit_points"] == 40


def test_a_bad_file_is_refused_at_its_field(gwen):
    for path in "/campaigns/import", "characters/import", "spreadsheets/armoury/import":
        for content in b"", b"\xff\0{", b"PK\3\4", b"[" * 9999:
            reply = upload(gwen, path, content)
            assert (reply.status_code, reply.json()["field"]) == (422, "file"), (path, content[:9])
    assert "1 MB" in upload(gwen, "characters/import", b" " * 1_000_001).json()["detail"]


def test_a_busy_site_says_so_in_json(gwen, monkeypatch):
    monkeypatch.setattr(concurrency, "_room", concurrency.BoundedSemaphore(0))
    assert gwen.refusal("GET", "export") == 503


def test_a_map_is_uploaded_hidden_and_removed(table, gwen):
    path, png = f"{table.encounter}/map", BytesIO()
    Image.new("RGB", (60, 40)).save(png, "PNG")
    gwen.do("PUT", f"{table.encounter}/field", ready="bridge")
    assert upload(gwen, path, b"No picture").status_code == 409
    assert upload(gwen, path, png.getvalue()).json() == {"shown": True}
    gwen.patch(path, shown=False)
    encounter = gwen.member.campaign.encounters.get(pk=table.id)
    assert (encounter.map, encounter.map_shown) == (Picture.objects.get(), False)
    gwen.do("DELETE", path)
    assert not Picture.objects.exists()
