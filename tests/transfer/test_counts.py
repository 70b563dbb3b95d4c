"""Whatever can be imported, and then added to, can be exported and imported again."""

import json
from base64 import b64encode

import pytest
from PIL import Image

from characters.roster.characters import blank_sheet, create_character
from combat.encounters.preparation import saved_fields
from combat.journal import notes, rolling
from combat.journal.models import LONGEST_NOTE
from combat.rules.core.checks import CheckTerms
from combat.rules.core.errors import Refused
from combat.rules.field.battlefield import Battlefield
from combat.transfer import counts
from combat.transfer.exporting import export_campaign
from combat.transfer.files import MB, BadFile
from combat.transfer.importing import import_campaign
from combat.trash.actions import deleted_fields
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


def test_a_deleted_field_can_be_restored_in_the_copy(gm):
    for place in ("Yard", "Hall"):
        field = Battlefield(places=[{"name": place}])
        saved_fields.save(gm, "Inn", field, [], replace=True)
    again = import_campaign(gm.user, export_campaign(gm.campaign).content)
    [kept], [replaced] = again.campaign.saved_fields.all(), deleted_fields(again)
    assert [[*each.battlefield.named] for each in (kept, replaced)] == [["Hall"], ["Yard"]]


def test_a_check_by_a_large_party_imports_again(gm):
    sheet = blank_sheet(gm.campaign)
    ids = [create_character(gm.campaign, f"{n:02}" * 30, sheet).pk for n in range(80)]
    [test, *_] = gm.campaign.rules.checks(gm.campaign.house)
    note = rolling.check(gm, ids, CheckTerms(test=test, purpose="x" * 60), {})
    assert len(note.text) > LONGEST_NOTE
    again = import_campaign(gm.user, export_campaign(gm.campaign).content)
    assert again.campaign.journal_notes.get().text == note.text
