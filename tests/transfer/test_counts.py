"""Whatever can be imported, and then added to, can be exported and imported again."""

import json
from base64 import b64encode

import pytest
from PIL import Image

from combat.journal import notes
from combat.rules.core.errors import Refused
from combat.transfer import counts
from combat.transfer.exporting import export_campaign
from combat.transfer.files import MB, BadFile
from combat.transfer.importing import import_campaign
from tests.pictures.drawing import saved

NOTE = {"by": "Gwen", "written": "2026-01-01T00:00:00Z", "text": "Rain."}
ROLL = NOTE | {"rolled": True}


def file_with(**parts):
    heading = {"format": 2, "kind": "campaign", "system": "therion", "name": "Ash"}
    seats = [{"id": 1, "name": "Gwen", "role": "gm"}]
    return json.dumps(heading | {"seats": seats} | parts).encode()


@pytest.mark.parametrize(
    ("given", "limit"), [([NOTE] * 5001, "5,000 notes"), ([ROLL] * 1001, "1,000 rolls")], ids=[1, 2]
)
def test_a_file_has_no_more_in_its_journal_than_a_campaign_can(gm, given, limit):
    with pytest.raises(BadFile, match=limit):
        import_campaign(gm.user, file_with(notes=given))


def test_a_full_journal_imports_again_after_more_is_written(gm, monkeypatch):
    for module in (counts, notes):
        monkeypatch.setattr(module, "MOST_JOURNAL_NOTES", 3)
        monkeypatch.setattr(module, "MOST_ROLLS", 2)
    seat = import_campaign(gm.user, file_with(notes=[NOTE] * 3 + [ROLL] * 2))
    notes.write_roll(seat, "d6: 4", shown=True)
    with pytest.raises(Refused):
        notes.write(seat, "More.", shown=True)
    again = import_campaign(gm.user, export_campaign(seat.campaign).content)
    assert again.campaign.journal_notes.count() == 5


def test_what_a_campaign_gathers_has_more_room_in_a_larger_import(gm):
    data = file_with(
        encounters=[{"id": n, "name": "A", "sides": ["B", "C"]} for n in range(1, 202)]
    )
    with pytest.raises(BadFile, match="200 encounters"):
        import_campaign(gm.user, data, MB)
    assert import_campaign(gm.user, data, 2 * MB).campaign.encounters.count() == 201


def test_blank_pictures_have_more_room_in_a_larger_import(gm):
    blank = b64encode(saved(Image.new("RGB", (2048, 2048)), "WEBP")).decode()
    data = file_with(pictures=[{"id": 1, "content": blank}])
    with pytest.raises(BadFile, match="too many pictures"):
        import_campaign(gm.user, data, MB)
    assert import_campaign(gm.user, data, 2 * MB).campaign.name == "Ash"
