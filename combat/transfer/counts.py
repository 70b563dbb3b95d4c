"""How many of each thing a campaign's file may have, so that whatever is exported imports again."""

from combat.encounters.models import MOST_SAVED_FIELDS
from combat.journal.models import MOST_JOURNAL_NOTES, MOST_ROLLS
from combat.transfer.documents import CampaignFile
from combat.transfer.files import BadFile

# Checking takes time for each row, however small.
ROOM_FOR_A_ROW = 5000


def check_counts(file: CampaignFile, largest: int) -> None:
    """What a campaign gathers without limit is bounded by the size allowed for its file."""
    gathered = {
        "steps": sum(len(each.steps) for each in file.encounters),
        "items": len(file.items),
        "characters": len(file.characters),
        "fields": len(file.fields),
        "pictures": len(file.pictures),
        "encounters": len(file.encounters),
        "entrants in an encounter": max((len(e.entrants) for e in file.encounters), default=0),
        "gifts of loot": sum(len(each.spoils) for each in file.encounters),
        "incidents of one character": max((len(c.incidents) for c in file.characters), default=0),
    }
    rolls = sum(note.rolled for note in file.notes)
    for what, count, most in (
        *((what, count, largest // ROOM_FOR_A_ROW) for what, count in gathered.items()),
        ("saved fields", sum(not each.deleted for each in file.fields), MOST_SAVED_FIELDS),
        ("notes", len(file.notes) - rolls, MOST_JOURNAL_NOTES),
        ("rolls in the journal", rolls, MOST_ROLLS),
    ):
        if count > most:
            raise BadFile(f"The campaign is too large: the limit is {most:,} {what}.")
