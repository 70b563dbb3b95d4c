"""The log, worded for its reader."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from django.db.models import Q
from django.http import Http404

from combat.encounters.fight.storage import entries_of
from combat.encounters.models import Move, Step
from combat.encounters.visibility.blows import SeenBlow, blow_of
from combat.encounters.visibility.step_ids import at_step, before_step, step_id
from combat.encounters.visibility.undoing import announcement
from combat.encounters.visibility.viewer import Viewer
from combat.encounters.visibility.workings import Shown, shown
from combat.rules.core.events import Tone
from combat.rules.core.workings import rolls_in
from combat.rules.live.record import LogEntry

RECENT_LINES = 40
STEPS_AT_ONCE = 20
FEW = 4

ANNOUNCED = (Move.UNDO, Move.REDO, Move.END)


@dataclass(frozen=True)
class Line:
    step: int
    """Greater for a later step. A GM is given its number."""
    place: int
    round: int
    """0 for a line about the record itself, such as an undo."""
    text: str
    tone: Tone = "note"
    faces: Sequence[int] = ()
    """The first dice behind it, to show at a glance."""
    explained: bool = False
    secret: bool = False
    """Players do not see it."""
    blow: SeenBlow | None = None


@dataclass(frozen=True)
class Page:
    lines: Sequence[Line]
    before: int | None
    """The step to pass for the page before this one, if there is any."""


def lines_of(viewer: Viewer, step: Step) -> list[Line]:
    entries = viewer.loaded.entries if step is viewer.loaded.step else entries_of(step)
    lines = worded(viewer, step_id(viewer, step), entries)
    if step.move in ANNOUNCED:
        text = "The fight ends." if step.move == Move.END else announcement(viewer, step)
        if text:
            lines.append(Line(step_id(viewer, step), -1, 0, text))
    return lines


def told_in(viewer: Viewer, steps: Iterable[Step]) -> list[Line]:
    """What befell the fighters, without the lines about the record itself."""
    return [
        line for step in steps for line in worded(viewer, step_id(viewer, step), entries_of(step))
    ]


def worded(viewer: Viewer, step: int, entries: Sequence[LogEntry]) -> list[Line]:
    lines = []
    for place, entry in _visible(viewer, entries):
        event = viewer.event(entry.told)
        if text := event.sentence(viewer):
            first = next(rolls_in(entry.workings), None)
            faces = (first.faces or (first.value,)) if first else ()
            explained, tone, blow = bool(entry.workings), event.tone(), blow_of(viewer, event)
            lines.append(
                Line(step, place, entry.round, text, tone, faces, explained, entry.unseen, blow)
            )
    return [line for _, alike in groupby(lines, _likeness) for line in _in_short(list(alike))]


def _likeness(line: Line) -> object:
    """The same for plain notes that differ only in a fighter's number."""
    plain = line.tone == "note" and not line.explained
    return (re.sub(r" \d+ ", " ", line.text, count=1), line.secret) if plain else line


def _in_short(lines: list[Line]) -> list[Line]:
    if len(lines) <= FEW:
        return lines
    return [replace(lines[0], text=f"{lines[0].text} Likewise {len(lines) - 1} more.")]


def recent(viewer: Viewer, before: int | None = None) -> Page:
    """The latest lines, or those before a step, oldest first."""
    loaded = viewer.loaded
    said_something = Q(entries__isnull=False) | Q(move__in=ANNOUNCED)
    steps = loaded.encounter.steps.filter(said_something, undone=False).defer("record")
    steps = steps.filter(before_step(viewer, before)) if before else steps
    reached = loaded.step.number + 1
    lines: list[Line] = []
    while batch := list(steps.filter(number__lt=reached).order_by("-number")[:STEPS_AT_ONCE]):
        for step in batch:
            earlier = lines_of(viewer, step)
            if earlier and len(lines) >= RECENT_LINES:
                return Page(lines, lines[0].step)
            lines[:0], reached = earlier, step.number
        if len(batch) < STEPS_AT_ONCE:
            break
    return Page(lines, None)


def explanation(viewer: Viewer, id_: int, place: int) -> list[Shown]:
    steps = viewer.loaded.encounter.steps.filter(at_step(viewer, id_), undone=False)
    for step in steps.defer("record"):
        entry = dict(_visible(viewer, entries_of(step))).get(place)
        if entry and viewer.sentence(entry.told):
            return [shown(viewer, working) for working in entry.workings]
    raise Http404


def _visible(viewer: Viewer, entries: Sequence[LogEntry]) -> Iterator[tuple[int, LogEntry]]:
    """Numbered among what he may read, so that no gap betrays a secret line."""
    return enumerate(filter(viewer.reads, entries))
