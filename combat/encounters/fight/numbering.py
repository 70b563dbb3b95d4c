"""Numbers for namesakes, given so that no gap tells players of one whom they have not seen."""

from collections import Counter
from collections.abc import Sequence
from enum import StrEnum
from itertools import compress

from characters.roster.models import Character
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.storage import record_of
from combat.encounters.models import Move
from combat.encounters.visibility.crowds import kind_of
from combat.rules.live.corrections import Corrected
from combat.rules.live.record import Combatant, Snapshot
from combat.rules.live.referee import Referee


class Label(StrEnum):
    """What a fighter can be called by. Real names and cover names are numbered apart."""

    NAME = "name"
    COVER = "cover"

    def of(self, combatant: Combatant) -> str:
        return combatant.name if self is Label.NAME else combatant.cover

    def is_seen(self, combatant: Combatant) -> bool:
        """Whether players see him, and by this."""
        shown = Label.COVER if combatant.cover else Label.NAME
        return self is shown and not combatant.out_of_sight

    def kind(self, combatant: Combatant) -> str:
        """What namesakes share."""
        return kind_of(self.of(combatant))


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


def number_newly_seen(loaded: LoadedFight, before: Snapshot, referee: Referee) -> None:
    """Whoever has just come into sight takes the next number, ahead of his unseen namesakes."""
    for label in Label:
        if renamed := _renumbered(loaded, before, label):
            logged = len(referee.entries)
            referee.correct(*(Corrected(id_, {label.value: name}) for id_, name in renamed.items()))
            del referee.entries[logged : logged + len(renamed)]  # It is no deed of the GM's.


def _renumbered(loaded: LoadedFight, before: Snapshot, label: Label) -> dict[int, str]:
    """The names that must change, by fighter."""
    everyone = loaded.record.now.combatants
    unseen = [c for c in everyone.values() if _could_change(c, before.combatants.get(c.id), label)]
    if not (namesakes := _partly_seen(unseen, label)):
        return {}
    known = _seen_earlier(loaded, label)
    if label is Label.NAME:
        known |= _named_with_a_number(loaded, namesakes)
    new = [c for c in namesakes if c.id not in known]
    if not any(map(label.is_seen, new)):
        return {}
    new.sort(key=lambda c: (len(label.of(c)), label.of(c)))  # So that 9 comes before 10.
    names = discreetly(
        [label.kind(c) for c in new],
        secret=[not label.is_seen(c) for c in new],
        taken=[label.of(everyone[id_]) for id_ in everyone.keys() - {c.id for c in new}],
    )
    return {c.id: name for c, name in zip(new, names, strict=True) if name != label.of(c)}


def _could_change(now: Combatant, then: Combatant | None, label: Label) -> bool:
    """A name stands if players could see it, the GM has just typed it, or it is of the party."""
    if label is Label.NAME and now.character:
        return False
    return then is None or (not label.is_seen(then) and label.of(then) == label.of(now))


def _partly_seen(combatants: Sequence[Combatant], label: Label) -> list[Combatant]:
    """Those of each kind of which some are in sight and some are not."""
    seen = {label.kind(c) for c in combatants if label.is_seen(c)}
    mixed = seen and seen & {label.kind(c) for c in combatants if not label.is_seen(c)}
    return [c for c in combatants if label.kind(c) in mixed] if mixed else []


def _named_with_a_number(loaded: LoadedFight, combatants: Sequence[Combatant]) -> set[int]:
    """Mark 2 and Mark 3 are no namesakes if the bestiary calls them so."""
    foes = Character.with_deleted.filter(campaign=loaded.encounter.campaign_id)
    names = set(foes.filter(name__in=[c.name for c in combatants]).values_list("name", flat=True))
    return {c.id for c in combatants if c.name in names and c.name != kind_of(c.name)}


def _seen_earlier(loaded: LoadedFight, label: Label) -> set[int]:
    """Only a correction takes anyone out of sight, so all were in sight just before one."""
    steps = loaded.encounter.steps
    corrected = steps.filter(move=Move.CORRECTION, undone=False).values("before")
    moments = (record_of(step).now for step in steps.filter(number__in=corrected))
    return {id_ for then in moments for id_, c in then.combatants.items() if label.is_seen(c)}
