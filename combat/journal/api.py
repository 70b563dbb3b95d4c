"""The journal, and the GM's notes in it."""

from typing import Annotated

from ninja import Query
from pydantic import BaseModel, Field, StringConstraints

from characters.campaigns.api.callers import CAMPAIGN, GMS, MEMBERS, MemberRequest
from characters.common.api_routes import Routes
from characters.common.api_shapes import Guarded, Id
from characters.roster.characters import MOST_IN_PARTY
from combat.encounters.api.play import Roll
from combat.journal import notes, rolling
from combat.journal.entries import NoteEntry
from combat.journal.models import LONGEST_NOTE
from combat.journal.reading import JournalPage, page_of
from combat.journal.sources import SOURCES, note_entry
from combat.rules.core.checks import CheckTerms
from combat.rules.core.strict import StrictModel

routes = Routes("Journal")
NOTE = CAMPAIGN + "/journal/notes/{int:note_id}"

Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NOTE)
]


class JournalQuery(BaseModel):
    kind: str = Field(default="", description=f"Only entries of one of: {', '.join(SOURCES)}.")
    before: str = Field(default="", description="The `before` of the page that came last.")


class NewNote(StrictModel):
    text: Text
    shown: bool = Field(default=False, description="Whether the players can read it.")


class NoteChange(Guarded, NewNote):
    text: Text = ""


class PartyCheck(CheckTerms):
    characters: list[Id] = Field(min_length=1, max_length=MOST_IN_PARTY)
    faces: dict[Annotated[str, StringConstraints(pattern=r"^[0-9]{1,15}$")], list[int]] = Field(
        default={}, description="What real dice showed, by character."
    )


@routes.serve(f"GET {CAMPAIGN}/journal", MEMBERS)
def read_journal(
    request: MemberRequest, campaign_id: int, query: Query[JournalQuery]
) -> JournalPage:
    """Read the journal, the latest first.

    Only a GM reads the players’ changes, and notes that are not shown.
    """
    return page_of(request.auth, query.kind, query.before)


@routes.serve(f"POST {CAMPAIGN}/journal/notes", GMS, status=201)
def write_note(request: MemberRequest, campaign_id: int, body: NewNote) -> NoteEntry:
    """Write a note."""
    return note_entry(notes.write(request.auth, body.text, shown=body.shown))


@routes.serve(f"PATCH {NOTE}", GMS)
def change_note(
    request: MemberRequest, campaign_id: int, note_id: int, body: NoteChange
) -> NoteEntry:
    """Change a note, or show or hide it."""
    given = body.given()
    return note_entry(
        notes.rewrite(
            request.auth, note_id, body.revision, given.get("text"), shown=given.get("shown")
        )
    )


@routes.serve(f"DELETE {NOTE}", GMS)
def delete_note(request: MemberRequest, campaign_id: int, note_id: int) -> None:
    """Delete a note.

    It can be restored.
    """
    notes.note_of(request.auth, note_id).discard()


@routes.serve(f"POST {CAMPAIGN}/journal/rolls", MEMBERS, status=201)
def roll_between_fights(request: MemberRequest, campaign_id: int, body: Roll) -> NoteEntry:
    """Roll any dice, and keep the result as a note."""
    return note_entry(rolling.roll(request.auth, body.dice, body.purpose, secret=body.secret))


@routes.serve(f"POST {CAMPAIGN}/journal/checks", GMS, status=201)
def check_between_fights(request: MemberRequest, campaign_id: int, body: PartyCheck) -> NoteEntry:
    """Have characters who are in no fight make a check, and keep the results as a note."""
    faces = {int(who): shown for who, shown in body.faces.items()}
    return note_entry(rolling.check(request.auth, body.characters, body, faces))
