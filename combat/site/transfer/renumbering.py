"""Changes every id within a fight's record and log, so that a copy never points to its original."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from combat.encounters.declared import Standing
from combat.rules.corrections import Corrected, Enters
from combat.rules.prompts import Prompt
from combat.rules.record import Combatant, Entry, Record, Snapshot, Told
from combat.site.transfer.files import BadFile

GONE = -1
"""The id of someone who was deleted for good. It is no row's, here or anywhere."""

CORRECTABLE = {*Standing.model_fields, "orders"}


def prompts_in(record: Record) -> list[Prompt]:
    return [*record.prompts, *record.sealed, *(record.proposal.throws if record.proposal else ())]


@dataclass(frozen=True)
class Renumbering:
    character: Callable[[int], int]
    member: Callable[[int], int]
    sheet: Callable[[str], str]

    def record(self, record: Record) -> Record:
        """Changes it in place."""
        self.snapshots([record.start, record.now])
        record.exchange.told = {key: self._told(t) for key, t in record.exchange.told.items()}
        if proposal := record.proposal:
            record.proposal = replace(proposal, entries=self.entries(proposal.entries))
        return record

    def snapshots(self, snapshots: list[Snapshot]) -> list[Snapshot]:
        """Changes them in place."""
        for snapshot in snapshots:
            for id_ in sorted(snapshot.combatants):
                # Back in order, since a tool that sorts a file's keys puts 10 before 2.
                snapshot.combatants[id_] = combatant = snapshot.combatants.pop(id_)
                self._combatant(combatant)
        return snapshots

    def entries(self, entries: list[Entry]) -> list[Entry]:
        return [replace(entry, told=self._told(entry.told)) for entry in entries]

    def _combatant(self, combatant: Combatant) -> None:
        combatant.character = combatant.character and self.character(combatant.character)
        combatant.player = combatant.player and self.member(combatant.player)
        combatant.sheet = self.sheet(combatant.sheet)

    def _told(self, told: Told) -> Told:
        if told.kind not in (Enters.kind, Corrected.kind):
            return told
        event = told.event()
        if isinstance(event, Enters):
            self._combatant(event.combatant)
            return Told.of(event)
        for key in event.particulars.keys() - CORRECTABLE:
            raise BadFile(f"A correction cannot change “{key[:60]}”.")
        if player := event.particulars.get("player"):
            event.particulars["player"] = self.member(player)
        event.sheet = event.sheet and self.sheet(event.sheet)
        return Told.of(event)
