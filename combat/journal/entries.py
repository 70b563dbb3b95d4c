"""The journal's entries. Each holds only what its reader may know."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal


@dataclass(frozen=True)
class Veteran:
    """One of the party, as a fight left him."""

    character: int
    name: str
    state: str


@dataclass(frozen=True)
class LootShare:
    """So much of one thing from a fight's loot."""

    item: str
    count: int
    to: str | None
    """None if that character is gone for good."""


@dataclass(frozen=True)
class FightEntry:
    at: datetime
    id: int
    name: str
    ended: bool
    party: Sequence[Veteran]
    loot: Sequence[LootShare]
    kind: Literal["fight"] = "fight"


@dataclass(frozen=True)
class Patient:
    character: int
    name: str
    state: str
    lines: Sequence[str]


@dataclass(frozen=True)
class DeedEntry:
    """Rest, healing or harm between fights."""

    at: datetime
    label: str
    party: Sequence[Patient]
    kind: Literal["deed"] = "deed"


@dataclass(frozen=True)
class NoteEntry:
    at: datetime
    id: int
    by: str
    text: str
    shown: bool
    revision: int
    rolled: bool
    kind: Literal["note"] = "note"


@dataclass(frozen=True)
class EditEntry:
    """A player's change to his sheet."""

    at: datetime
    id: int
    by: str
    character: int
    name: str
    changes: Sequence[str]
    taken_back: bool
    kind: Literal["edit"] = "edit"


JournalEntry = FightEntry | DeedEntry | NoteEntry | EditEntry
