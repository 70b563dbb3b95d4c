"""The JSON files, as docs/files.md describes them. A new key needs a default.

What a system or the rules declare stays `Raw` here, and goes to Pydantic a piece at a time. A
campaign's history is long, and so takes no more memory than its text.
"""

from datetime import datetime
from typing import Annotated, Literal, TypeVar

from msgspec import Meta, Raw, Struct

from characters.campaigns.models import Role
from characters.equipment.models import MOST_EARLIER, Secrecy
from characters.pictures.emblems import EmblemChoice
from characters.roster.edits.versions import MOST_EDITS
from characters.roster.models import MOST_NOTES
from combat.encounters.models import Move
from combat.journal.models import LONGEST_NOTE
from combat.lab.models import MOST_SHARED
from combat.rules.conditions.condition import MOST_EFFECTS
from combat.rules.conditions.counters import MOST_COUNTED
from combat.rules.core.fighter_record import Breaks, Tactic, Wits
from combat.rules.core.limits import MOST_FIGHTERS, MOST_SIDES

NOTHING = Raw(b"{}")

T = TypeVar("T")
Few = Annotated[list[T], Meta(max_length=1000)]
Count = Annotated[int, Meta(ge=0, le=10**9)]
Moment = Annotated[datetime, Meta(tz=True)]
SeatName = Annotated[str, Meta(max_length=40, pattern=r"\S")]
Name = Annotated[str, Meta(max_length=60, pattern=r"\S")]
Title = Annotated[str, Meta(max_length=80, pattern=r"\S")]
Notes = Annotated[str, Meta(max_length=MOST_NOTES)]
Word = Annotated[str, Meta(max_length=120)]


class Part(Struct, forbid_unknown_fields=True, kw_only=True):
    """Strict about keys, so that a misspelt one is never ignored."""


class Heading(Struct):
    """All that is read of a file before its format is known to be ours."""

    format: int
    kind: str = ""
    system: str = ""


class Kinded(Struct):
    kind: str


class Picture(Part, kw_only=True):
    id: Count
    content: bytes


class Person(Part, kw_only=True):
    name: Name
    notes: Notes = ""
    shared_notes: Notes = ""
    is_foe: bool = False
    tactic: Tactic = "balanced"
    wits: Literal["", Wits] = ""
    emblem: EmblemChoice = ""
    state: Raw = NOTHING
    orders: Annotated[dict[Word, Word], Meta(max_length=100)] = {}


class CharacterFile(Person, kw_only=True):
    format: int
    kind: str
    system: str
    sheet: Raw = NOTHING
    portrait: bytes | None = None


class Seat(Part, kw_only=True):
    id: Count
    name: SeatName
    role: Role = Role.PLAYER
    real_dice: bool = False
    away: bool = False


class Item(Part, kw_only=True):
    id: Count
    definition: Raw
    secrecy: Secrecy = Secrecy.FOES
    listed: bool = True
    earlier: Annotated[list[Raw], Meta(max_length=MOST_EARLIER)] = []
    deleted: Moment | None = None


class Gear(Part, kw_only=True):
    item: Count
    slot: Word = ""


class SheetEdit(Part, kw_only=True):
    by: SeatName
    made: Moment
    before: Raw
    after: Raw
    taken_back: bool = False


class Line(Part, kw_only=True):
    tone: Word
    text: Notes


class Incident(Part, kw_only=True):
    happened: Moment
    label: Annotated[str, Meta(max_length=60)]
    outcome: Annotated[str, Meta(max_length=60)] = ""
    lines: Few[Line] = []


class Character(Person, kw_only=True):
    id: Count
    player: Count | None = None
    portrait: Count | None = None
    figures: Raw = NOTHING
    gear: Few[Gear] = []
    held_by: Count | None = None
    revision: Count = 1
    edits: Annotated[list[SheetEdit], Meta(max_length=MOST_EDITS)] = []
    incidents: list[Incident] = []
    deleted: Moment | None = None


class Entrant(Part, kw_only=True):
    character: Count
    side: Count
    place: Annotated[str, Meta(max_length=60)] = ""
    count: Annotated[int, Meta(ge=1, le=MOST_FIGHTERS)] = 1
    cover: Annotated[str, Meta(max_length=60)] = ""
    hidden: bool = False
    opened: bool = False
    out_of_melee: bool = False
    wits: Literal["", Wits] = ""
    breaks: Breaks = "never"
    leader: bool = False
    conditions: Annotated[list[Name], Meta(max_length=MOST_EFFECTS)] = []
    joins: Annotated[int, Meta(ge=1, le=9999)] | None = 1
    state: Raw = NOTHING


class Step(Part, kw_only=True):
    move: Move
    member: Count | None = None
    taken: Moment
    record: Raw
    entries: Raw = Raw(b"[]")
    openings: Raw = Raw(b"[]")


class Loot(Part, kw_only=True):
    fighter: Annotated[int, Meta(ge=1, le=MOST_FIGHTERS)]
    item: Name
    copy: Annotated[int, Meta(ge=0, le=999)] = 0
    amount: Annotated[int, Meta(ge=0, le=MOST_COUNTED)] = 0
    character: Count | None = None


class WithField(Part, kw_only=True):
    field: Raw = Raw(b"null")
    starts: Annotated[list[Name], Meta(max_length=MOST_SIDES)] = []
    map: Count | None = None
    map_shown: bool = False


class SavedField(WithField, kw_only=True):
    id: Count
    name: Name
    deleted: Moment | None = None


class Encounter(WithField, kw_only=True):
    id: Count
    name: Title
    notes: Annotated[str, Meta(max_length=10_000)] = ""
    sides: Annotated[list[Name], Meta(min_length=2, max_length=MOST_SIDES)]
    rehearsal: bool = False
    position: Count = 0
    archived: bool = False
    coach: bool = False
    brawl: bool = False
    started: Moment | None = None
    deleted: Moment | None = None
    revisions: Annotated[dict[int, Count], Meta(max_length=MOST_FIGHTERS)] = {}
    origins: Annotated[dict[int, Count], Meta(max_length=MOST_FIGHTERS)] = {}
    entrants: list[Entrant] = []
    sheets: dict[Word, Raw] = {}
    steps: list[Step] = []
    spoils: list[Loot] = []


class Note(Part, kw_only=True):
    by: SeatName
    written: Moment
    shown: bool = False
    rolled: bool = False
    # A check has a line for each of the party, and so can be longer than a GM may write.
    text: Annotated[str, Meta(max_length=10 * LONGEST_NOTE, pattern=r"\S")]
    deleted: Moment | None = None


class CampaignFile(Part, kw_only=True):
    format: int
    kind: str
    system: str
    name: Title
    house_rules: Raw = NOTHING
    seats: Few[Seat]
    items: list[Item] = []
    characters: list[Character] = []
    encounters: list[Encounter] = []
    fields: list[SavedField] = []
    pictures: list[Picture] = []
    studies: Annotated[list[Raw], Meta(max_length=MOST_SHARED)] = []
    notes: list[Note] = []
