"""No item appears or vanishes, except by an action that says so."""

from collections import Counter
from typing import NamedTuple

from characters.roster.edits.versions import possessions
from combat.encounters.fight.storage import entries_of
from combat.encounters.models import Move

EDITION = " Mk "
"""A renamed item keeps its first name before this."""
ANYTHING = "any one holder's items may change"
TELLING = ("therion.uses_up", "jorune.disarmed", "jorune.takes")
"""The events by which the rules themselves move an item."""


class Says(NamedTuple):
    holder: object
    item: str
    change: int


def lineage(name):
    return name.partition(EDITION)[0]


def holder_of(encounter_id, fighter):
    return fighter.character or (encounter_id, fighter.id)


def _counted(table, sheet):
    return Counter(lineage(item.name) for item in possessions(table.campaign, sheet).elements())


class Items:
    def __init__(self, table):
        self.table = table
        self.held, self.step = self._held(), self._step()

    def _step(self):
        return self.table.encounter.pk, self.table.loaded.step.number

    def _held(self):
        """The lasting sheets, under those of the fight while it holds them."""
        table = self.table
        held = {hero.pk: _counted(table, hero.sheet) for hero in table.party}
        for fighter in table.loaded.fight.fighters.values():
            if table.is_running or not fighter.character:
                held[holder_of(table.encounter.pk, fighter)] = _counted(table, fighter.sheet_now())
        return held

    def check(self, says):
        before, since = self.held, self.step
        self.held, self.step = self._held(), self._step()
        steps = self.table.encounter.steps.filter(number__gt=since[1])
        if since[0] != self.step[0]:
            steps = self.table.encounter.steps.all()
        if any(step.move in (Move.UNDO, Move.REDO) for step in steps):
            return  # These restore a snapshot, which has been checked.
        excused = self._excused(steps)
        changed = [h for h in before.keys() & self.held.keys() if before[h] != self.held[h]]
        for holder in set(changed) - excused:
            gained, lost = self.held[holder] - before[holder], before[holder] - self.held[holder]
            if says == ANYTHING:
                says = None
                continue
            assert says, f"{holder} gained {gained} and lost {lost}, and nothing said so."
            one = Counter([says.item])
            expected = (one, Counter()) if says.change > 0 else (Counter(), one)
            assert (holder, gained, lost) == (says.holder, *expected)

    def _excused(self, steps):
        fighters = self.table.loaded.fight.fighters
        told = [entry.told for step in steps for entry in entries_of(step)]
        ids = {event.fields["who"] for event in told if event.kind in TELLING}
        # What a Jorune fighter has dropped stays behind when he runs.
        ids |= {f.id for f in fighters.values() if f.presence == "fled" and _has_dropped(f)}
        return {holder_of(self.table.encounter.pk, fighters[id_]) for id_ in ids}


def _has_dropped(fighter):
    return bool(getattr(fighter.state, "dropped", ()))
