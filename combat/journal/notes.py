"""Writing and changing the GM's notes. Pages and the API both call these."""

from django.db import transaction
from django.shortcuts import get_object_or_404

from characters.campaigns.models import Member
from characters.common.api_shapes import revision_of
from combat.journal.models import MOST_JOURNAL_NOTES, Note
from combat.rules.core.errors import Refused

FULL = (
    f"The journal holds {MOST_JOURNAL_NOTES:,} notes, with those that are recently deleted. "
    "Delete some for good first."
)


@transaction.atomic
def write(gm: Member, text: str, *, shown: bool) -> Note:
    gm.campaign.lock()
    if Note.with_deleted.filter(campaign=gm.campaign).count() >= MOST_JOURNAL_NOTES:
        raise Refused(FULL)
    return Note.objects.create(campaign=gm.campaign, by=gm.name, text=text, shown=shown)


def note_of(gm: Member, note_id: int) -> Note:
    return get_object_or_404(gm.campaign.journal_notes, pk=note_id)


def revision(note: Note) -> int:
    return revision_of([note.text, note.shown])


@transaction.atomic
def rewrite(
    gm: Member, note_id: int, seen: int | None, text: str | None, *, shown: bool | None
) -> Note:
    """`seen` is the revision that he read, so that he never overwrites or shows another's words."""
    gm.campaign.lock()
    note = note_of(gm, note_id)
    if seen not in (None, revision(note)):
        raise Refused("Someone else has changed this note since you read it.")
    note.text = note.text if text is None else text
    note.shown = note.shown if shown is None else shown
    note.save(update_fields=["text", "shown"])
    return note
