"""A page of the journal. It starts from a bookmark, so an old page costs what a new one does."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q

from characters.campaigns.models import Member
from combat.journal.entries import JournalEntry
from combat.journal.sources import sources_for
from combat.rules.core.errors import FieldError

ENTRIES_ON_A_PAGE = 20
_BOOKMARK = re.compile(r"([0-9T:.-]{19,26})Z([a-z]+)([0-9]{1,15})")


class Bookmark(NamedTuple):
    """An entry's place in the journal. Entries can share an instant."""

    at: datetime
    kind: str
    key: int

    def __str__(self) -> str:
        return f"{self.at.replace(tzinfo=None).isoformat()}Z{self.kind}{self.key}"

    @staticmethod
    def read(text: str) -> "Bookmark":
        with suppress(ValueError):
            if found := _BOOKMARK.fullmatch(text):
                return Bookmark(datetime.fromisoformat(f"{found[1]}Z"), found[2], int(found[3]))
        raise FieldError("before", "Give the “before” of another page.")

    def earlier(self, kind: str) -> Q:
        if kind == self.kind:
            return Q(at__lte=self.at) & (Q(at__lt=self.at) | Q(key__lt=self.key))
        return Q(at__lte=self.at) if kind < self.kind else Q(at__lt=self.at)


@dataclass(frozen=True)
class JournalPage:
    entries: Sequence[JournalEntry]
    """The latest first."""
    before: str | None
    """Asks for the next page, if there is one."""


def page_of(member: Member, kind: str = "", before: str = "") -> JournalPage:
    sources = sources_for(member)
    if kind:
        if kind not in sources:
            raise FieldError("kind", f"Choose from: {', '.join(sources)}.")
        sources = {kind: sources[kind]}
    start = Bookmark.read(before) if before else None
    marks = []
    for name, source in sources.items():
        rows = source.rows(member).filter(start.earlier(name) if start else Q())
        latest = rows.order_by("-at", "-key").values_list("at", "key")[: ENTRIES_ON_A_PAGE + 1]
        marks += [Bookmark(at, name, key) for at, key in latest]
    shown = sorted(marks, reverse=True)[:ENTRIES_ON_A_PAGE]
    read = {
        name: sources[name].read(member, [mark.key for mark in shown if mark.kind == name])
        for name in {mark.kind for mark in shown}
    }
    # One may have been deleted or hidden between the two reads.
    entries = [read[mark.kind][mark.key] for mark in shown if mark.key in read[mark.kind]]
    return JournalPage(entries, str(shown[-1]) if len(marks) > len(shown) else None)
