"""Saves an imported fight, a few steps at a time, once each has been tried."""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from combat.encounters.fight import storage
from combat.encounters.fight.chain import INSTANT, before_the_start, step_after
from combat.encounters.fight.loading import Attendance, LoadedFight
from combat.encounters.models import Encounter, Move, Status, Step
from combat.encounters.recap.wound_histories import write_wound_histories
from combat.rules.core.errors import Refused
from combat.rules.live.record import LogEntry, Record, Snapshot
from combat.transfer import documents
from combat.transfer.files import BadFile
from combat.transfer.reading import Source, at
from combat.transfer.renumbering import Renumbering
from combat.transfer.validate_steps import StepValidator, try_drawing, try_playing
from combat.transfer.writing import adding_to, write

YEARS = range(1971, 2200)


class FightImporter:
    """Saves one campaign's fights."""

    def __init__(self, source: Source, renumbering: Renumbering) -> None:
        self._source, self._renumbering, self._validator = source, renumbering, StepValidator()
        self._sheet_in = lru_cache(100)(source.system.sheet.model_validate_json)  # Foes come again.

    def save(self, encounter: Encounter, given: documents.Encounter, *, moved_on: bool) -> None:
        """`moved_on` says that a character has changed since, so that an end cannot be undone."""
        text = self._source.text
        named = {name: self._sheet_in(text("sheet", raw)) for name, raw in given.sheets.items()}
        # A sheet is stored under its true digest, whatever the file calls it.
        sheets = {sheet.digest: sheet for sheet in named.values()}
        renumbering = replace(self._renumbering, sheet=lambda name: named[name].digest)
        steps = deque(_chained(given.steps))
        last, nobody = steps[-1], Attendance({}, {})
        # Drawing and playing are slow, so they are tried only on the steps that undo can come to.
        within_reach = set() if last.ended and moved_on else {step.stands_on for step in steps}

        def tried(given: documents.Step) -> Step:
            step = steps.popleft()  # So that what is saved is forgotten.
            is_drawn = step is last or step.number in within_reach
            with at(f"step {step.number}"):
                record, entries, openings = self._fill(step, given, renumbering)
                step.encounter, step.round = encounter, record.now.round
                loaded = LoadedFight(encounter, step, record, sheets, nobody)
                self._validator.try_reading(loaded, entries, openings)
                if is_drawn:
                    try_drawing(loaded)
                if is_drawn or step.number == last.before:  # Undo plays it before it refuses.
                    try_playing(loaded)
            return step

        write(encounter.campaign, Step, map(tried, given.steps))
        encounter.status = Status.ENDED if last.ended else Status.RUNNING
        encounter.started = encounter.started or given.steps[0].taken
        with adding_to(encounter.campaign):
            storage.store_sheets(encounter, sheets)
            encounter.save(update_fields=["status", "started"])
            record = storage.record_of(last)
            write_wound_histories(LoadedFight(encounter, last, record, sheets, nobody))

    def _fill(
        self, step: Step, given: documents.Step, renumbering: Renumbering
    ) -> tuple[Record, list[LogEntry], list[Snapshot]]:
        text = self._source.text
        record = storage.RECORDS.validate_json(text("record", given.record))
        entries = storage.ENTRIES.validate_json(text("entries", given.entries))
        openings = storage.OPENINGS.validate_json(text("openings", given.openings))
        record = renumbering.record(record)
        entries, openings = renumbering.entries(entries), renumbering.openings(openings)
        step.member_id = None if given.member is None else renumbering.member(given.member)
        step.record = storage.packed(storage.RECORDS.dump_json(record))
        step.entries, step.openings = storage.pack_entries(entries), storage.pack_openings(openings)
        return record.whole(), entries, openings


def _chained(given: Sequence[documents.Step]) -> list[Step]:
    """What undo and redo would restore from each step follows from the moves."""
    steps: list[Step] = []
    latest_on: dict[int, Step] = {}
    last = before_the_start()
    for number, each in enumerate(given, 1):
        out_of_place = BadFile(f"step {number}: The move “{each.move}” cannot come here.")
        if (each.move == Move.START) != (number == 1):
            raise out_of_place
        try:
            last = step_after(last, each.move, latest_on.__getitem__)
        except Refused:
            raise out_of_place from None
        if each.move == Move.UNDO:
            steps[steps[-1].stands_on - 1].undone = True
        elif each.move == Move.REDO:
            steps[last.stands_on - 1].undone = False
        if each.taken.year not in YEARS:
            raise BadFile(f"step {number}: No step can have been taken in {each.taken.year}.")
        last.taken = max(each.taken, steps[-1].taken + INSTANT) if steps else each.taken
        latest_on[last.stands_on] = last
        steps.append(last)
    return steps
