"""Numbers for namesakes, given so that no gap tells players of one whom they have not seen."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import compress

from combat.encounters.models import Move
from combat.encounters.scene import Scene
from combat.encounters.sight.crowds import kind_of
from combat.encounters.storage import record_of
from combat.rules.corrections import Corrected
from combat.rules.record import Combatant, Snapshot
from combat.rules.referee import Referee


def discreetly(names: Sequence[str], secret: Sequence[bool], taken: Sequence[str]) -> list[str]:
    """The names that players see are numbered as if there were no others."""
    shown = _numbered([n for n, kept in zip(names, secret, strict=True) if not kept], taken)
    rest = _numbered(list(compress(names, secret)), [*taken, *shown])
    return [(rest if kept else shown).pop(0) for kept in secret]


def _numbered(names: Sequence[str], taken: Sequence[str]) -> list[str]:
    """Like names get numbers, and a number once given is never given again."""
    wanted, used = Counter(names), set(taken)
    numbered = []
    for name in names:
        number = 2 if name in used else 1
        while f"{name} {number}" in used:
            number += 1
        alone = wanted[name] == 1 and number == 1
        numbered.append(name if alone or not name else f"{name} {number}")
        used.add(numbered[-1])
    return numbered


def number_newly_seen(scene: Scene, before: Snapshot, referee: Referee) -> None:
    """Whoever has just come into sight takes the next number, ahead of his unseen namesakes."""
    for label in ("name", "cover"):
        if renamed := [*_renumbered(scene, before, label)]:
            logged = len(referee.entries)
            referee.correct(*(Corrected(id_, {label: name}) for id_, name in renamed))
            del referee.entries[logged : logged + len(renamed)]  # It is no deed of the GM's.


def _shows(combatant: Combatant | None, label: str) -> bool:
    """Whether players see him by that: his `name` or his `cover`."""
    if combatant is None or combatant.out_of_sight:
        return False
    return label == ("cover" if combatant.cover else "name")


def _kind(combatant: Combatant, label: str) -> tuple[str, str]:
    """Names that end in a number of their own, such as Mark 2 and Mark 3, differ in sheet too."""
    return kind_of(getattr(combatant, label)), combatant.sheet if label == "name" else ""


def _renumbered(scene: Scene, before: Snapshot, label: str) -> Iterator[tuple[int, str]]:
    everyone = scene.record.now.combatants.values()
    unseen = [
        now
        for now in everyone
        if not _shows(then := before.combatants.get(now.id), label)
        # A name that the GM has just typed stands, as does that of one of the party.
        and getattr(now, label) == getattr(then or now, label)
        and (label == "cover" or not now.character)
    ]
    if not (kinds := {_kind(c, label) for c in unseen if _shows(c, label)}):
        return
    if not (kinds := kinds & {_kind(c, label) for c in unseen if not _shows(c, label)}):
        return
    known = _seen_earlier(scene, label)
    new = [c for c in unseen if _kind(c, label) in kinds and c.id not in known]
    if not any(_shows(c, label) for c in new):
        return
    new.sort(key=lambda c: (len(getattr(c, label)), getattr(c, label)))
    taken = [getattr(c, label) for c in everyone if c.id not in {each.id for each in new}]
    names = discreetly(
        [_kind(c, label)[0] for c in new], [not _shows(c, label) for c in new], taken
    )
    yield from ((c.id, n) for c, n in zip(new, names, strict=True) if n != getattr(c, label))


def _seen_earlier(scene: Scene, label: str) -> set[int]:
    """Only a correction takes anyone out of sight, so all were in sight just before one."""
    steps = scene.encounter.steps
    corrected = steps.filter(move=Move.CORRECTION, undone=False).values("before")
    moments = (record_of(step).now for step in steps.filter(number__in=corrected))
    return {id_ for then in moments for id_, c in then.combatants.items() if _shows(c, label)}
