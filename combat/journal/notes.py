"""Writing and changing the GM's notes. Pages and the API both call these."""

from django.db import transaction
from django.shortcuts import get_object_or_404

from characters.campaigns.models import Member
from characters.common.api_shapes import revision_of
from combat.journal.models import MOST_JOURNAL_NOTES, MOST_ROLLS, Note
from combat.rules.core.errors import Refused

FULL = (
    f"The journal holds {MOST_JOURNAL_NOTES:,} notes, with those that are recently deleted. "
    "Delete some for good first."
)


@transaction.atomic
def write(gm: Member, text: str, *, shown: bool) -> Note:
    gm.campaign.lock()
    _check_room(gm)
    return Note.objects.create(campaign=gm.campaign, by=gm.name, text=text, shown=shown)


@transaction.atomic
def write_roll(member: Member, text: str, *, shown: bool) -> Note:
    """The oldest makes way for it, so that dice never fill the journal."""
    campaign = member.campaign
    campaign.lock()
    rolls = Note.with_deleted.filter(campaign=campaign, rolled=True)
    rolls.filter(pk__in=rolls.order_by("-pk").values("pk")[MOST_ROLLS - 1 :]).delete()
    return rolls.create(campaign=campaign, by=member.name, text=text, shown=shown, rolled=True)


def _check_room(gm: Member) -> None:
    if Note.with_deleted.filter(campaign=gm.campaign, rolled=False).count() >= MOST_JOURNAL_NOTES:
        raise Refused(FULL)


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
    if note.rolled and text is not None and text.splitlines() != note.text.splitlines():
        _check_room(gm)
        note.rolled = False
    note.text = note.text if text is None else text
    note.shown = note.shown if shown is None else shown
    note.save(update_fields=["text", "shown", "rolled"])
    return note
