"""Changes every id within a fight's record and log, so that a copy never points to its original."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from combat.encounters.fight.standing import Standing
from combat.encounters.fight.stored_record import StoredRecord
from combat.lab.experiments import Experiment
from combat.lab.sharing import SharedView
from combat.rules.live.corrections import Corrected, Enters
from combat.rules.live.record import Combatant, LogEntry, Snapshot, StoredEvent
from combat.transfer.files import BadFile

GONE = -1
"""The id of someone who was deleted for good. It is no row's, here or anywhere."""

CORRECTABLE = {*Standing.model_fields, "orders"}


@dataclass(frozen=True)
class Renumbering:
    """Its methods spoil what they are given, which must have been read for the purpose."""

    character: Callable[[int], int]
    member: Callable[[int], int]
    sheet: Callable[[str], str] = str
    prompt: Callable[[], str] = str

    def record(self, record: StoredRecord) -> StoredRecord:
        record.start, record.now = self._snapshot(record.start), self._snapshot(record.now)
        record.exchange.told = {key: self._event(e) for key, e in record.exchange.told.items()}
        if record.proposal:
            record.proposal = replace(
                record.proposal, entries=self.entries(record.proposal.entries)
            )
        for prompt in record.every_prompt():
            prompt.id = self.prompt()
        return record

    def entries(self, entries: list[LogEntry]) -> list[LogEntry]:
        return [replace(entry, told=self._event(entry.told)) for entry in entries]

    def openings(self, openings: list[Snapshot]) -> list[Snapshot]:
        return [self._snapshot(opening) for opening in openings]

    def study(self, study: SharedView) -> SharedView:
        if isinstance(study, Experiment):
            for label, setup in study.cases.items():
                study.cases[label] = replace(setup, start=self._snapshot(setup.start))
        return study

    def _snapshot(self, snapshot: Snapshot) -> Snapshot:
        for combatant in snapshot.combatants.values():
            self._combatant(combatant)
        # Back in order, since a tool that sorts a file's keys puts 10 before 2.
        return replace(snapshot, combatants=dict(sorted(snapshot.combatants.items())))

    def _combatant(self, combatant: Combatant) -> None:
        combatant.character = combatant.character and self.character(combatant.character)
        combatant.player = combatant.player and self.member(combatant.player)
        combatant.sheet = self.sheet(combatant.sheet)

    def _event(self, told: StoredEvent) -> StoredEvent:
        if told.kind not in (Enters.kind, Corrected.kind):
            return told
        event: Enters | Corrected = told.event()
        if isinstance(event, Enters):
            self._combatant(event.combatant)
        else:
            for key in event.particulars.keys() - CORRECTABLE:
                raise BadFile(f"A correction cannot change “{key[:60]}”.")
            if player := event.particulars.get("player"):
                event.particulars["player"] = self.member(player)
            event.sheet = event.sheet and self.sheet(event.sheet)
        return StoredEvent.of(event)
