"""A player's change in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from characters.forms.schema import Notes
from characters.forms.summary import Line, summary
from characters.roster.characters import gear_fields
from characters.roster.edits.counting import CounterChange
from characters.roster.edits.versions import Difference, Version
from characters.roster.models import SheetEdit
from combat.rules.conditions.counters import Counter
from combat.rules.core.sheets import Item

LONGEST = 120


def in_words(edit: SheetEdit) -> list[str]:
    difference = Difference(edit)
    system, (old, new) = difference.campaign.rules, difference.sheets
    words = [
        *_figures(Version, *difference.profiles, exclude={"sheet"}),
        *_figures(
            system.sheet,
            *difference.figures,
            exclude=gear_fields(system, new),
            notes=difference.campaign.notes_on(system.sheet),
        ),
        *(line for each in difference.counters.values() for line in _counter(each)),
        *(f"Took {_counted(item, n)}" for item, n in difference.gained.items()),
        *(f"Dropped {_counted(item, n)}" for item, n in difference.lost.items()),
    ]
    for slot in difference.slots:
        items = old.in_slot(slot.path), new.in_slot(slot.path)
        words.append(_from_to(slot.label, *(item.name if item else "" for item in items)))
    return words or ["Changed how the sheet is arranged"]


def _figures(
    declared: type,
    before: Mapping[str, Any],
    after: Mapping[str, Any],
    exclude: set[str],
    notes: Notes | None = None,
) -> Iterator[str]:
    old, new = summary(declared, before, exclude, notes), summary(declared, after, exclude, notes)
    for key, line in new.items():
        yield from _changes(line.label, old[key], line)


def _counter(change: CounterChange) -> Iterator[str]:
    name, old, new = change.name, change.old, change.new
    if old and new:
        if change.added:
            yield _from_to(name, f"{old.count:,}", f"{new.count:,}")
        yield from (f"{name}, {line}" for line in _figures(Counter, old.terms, new.terms, {"left"}))
    elif new:
        yield f"Began to count {name}, at {new.count:,}"
    elif old:
        yield f"Stopped counting {name}, at {old.count:,}"


def _changes(label: str, old: Line, new: Line) -> Iterator[str]:
    if old.words == new.words:
        return
    if not (old.parts or new.parts):
        yield _from_to(label, old.words, new.words)
    elif new.field.schema.get("type") == "array":
        before, after = ([row.words for row in line.parts] for line in (old, new))
        gone, come = [w for w in before if w not in after], [w for w in after if w not in before]
        if gone or come:
            yield _from_to(label, "; ".join(gone), "; ".join(come))
    else:
        was, now = ({part.label: part.words for part in line.parts} for line in (old, new))
        for name in was | now:
            if was.get(name) != now.get(name):
                yield _from_to(f"{label}, {name}", was.get(name, ""), now.get(name, ""))


def _from_to(label: str, before: str, after: str) -> str:
    return f"{label}: {_brief(before)} → {_brief(after)}"


def _brief(words: str) -> str:
    return f"{words[:LONGEST]}…" if len(words) > LONGEST else words or "none"


def _counted(item: Item, number: int) -> str:
    return f"{item.name} ×{number}" if number > 1 else item.name
