"""Saves an imported fight, a few steps at a time, once each has been tried."""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache

from combat.encounters.fight.loading import Attendance, LoadedFight
from combat.encounters.fight.storage import packed, packed_list, record_of, store_sheets
from combat.encounters.models import Encounter, Move, Status, Step
from combat.encounters.recap.wound_histories import write_wound_histories
from combat.rules.core.system import AnySystem
from combat.rules.live.record import Record
from combat.transfer import documents
from combat.transfer.files import BadFile
from combat.transfer.reading import at, piece
from combat.transfer.renumbering import Renumbering
from combat.transfer.validate_steps import StepValidator, try_drawing, try_playing
from combat.transfer.writing import adding_to, write


class FightImporter:
    """Saves one campaign's fights."""

    def __init__(self, system: AnySystem, renumbering: Renumbering) -> None:
        self._renumbering, self._trial = renumbering, StepValidator()
        self._sheet_in = lru_cache(100)(system.sheet.model_validate_json)  # Foes come again.

    def save(self, encounter: Encounter, given: documents.Encounter, *, moved_on: bool) -> None:
        """`moved_on` says that a character has changed since, so that an end cannot be undone."""
        named = {name: piece(sheet, self._sheet_in) for name, sheet in given.sheets.items()}
        # A sheet is stored under its true digest, whatever the file calls it.
        sheets = {sheet.digest: sheet for sheet in named.values()}
        renumbering = replace(self._renumbering, sheet=lambda name: named[name].digest)
        steps = deque(_chain(given.steps))
        last = steps[-1]
        # Drawing and playing are slow, so they are tried only on the steps that undo can come to.
        within_reach = set() if last.ended and moved_on else {step.stands_on for step in steps}

        def loaded_at(step: Step, read: Callable[[Step], Record] = record_of) -> LoadedFight:
            return LoadedFight(encounter, step, read(step), sheets, Attendance({}, {}))

        def tried(given: documents.Step) -> Step:
            step = steps.popleft()  # So that what is saved is forgotten.
            is_drawn = step is last or step.number in within_reach
            is_played = is_drawn or step.number == last.before  # Undo plays it before it refuses.
            with at(f"step {step.number}"):
                _fill(step, given, renumbering)
                loaded = loaded_at(step, record_of if is_played else self._trial.skimmed)
                step.encounter, step.round = encounter, loaded.record.now.round
                self._trial.try_reading(loaded)
                if is_drawn:
                    try_drawing(loaded)
                if is_played:
                    try_playing(loaded)
            return step

        write(encounter.campaign, Step, map(tried, given.steps))
        encounter.status = Status.ENDED if last.ended else Status.RUNNING
        encounter.started = encounter.started or given.steps[0].taken
        with adding_to(encounter.campaign):
            store_sheets(encounter, sheets)
            encounter.save(update_fields=["status", "started"])
            write_wound_histories(loaded_at(last))


def _fill(step: Step, given: documents.Step, renumbering: Renumbering) -> None:
    step.member_id = None if given.member is None else renumbering.member(given.member)
    step.record = packed(piece(given.record, renumbering.record))
    step.entries = packed_list(piece(given.entries, renumbering.entries))
    step.openings = packed_list(piece(given.openings, renumbering.openings))


def _actions_after(done: Sequence[Step]) -> Sequence[Move]:
    if not done:
        return [Move.START]
    return [] if done[-1].ended else [Move.ANSWER, Move.CORRECTION, Move.END]


def _chain(given: Sequence[documents.Step]) -> Iterator[Step]:
    """What undo and redo would restore from each step follows from the moves."""
    done: list[Step] = []
    undone: list[Step] = []
    for number, each in enumerate(given, 1):
        step = Step(number=number, move=each.move, taken=each.taken)
        if each.move == Move.UNDO and len(done) > 1:
            done[-1].undone = True
            undone.append(done.pop())
        elif each.move == Move.REDO and undone:
            undone[-1].undone = False
            done.append(undone.pop())
        elif each.move in _actions_after(done):
            done.append(step)
            undone.clear()
        elif each.move == Move.ROLL and done and not done[-1].ended:
            pass  # A roll in the tray is outside the chain.
        else:
            raise BadFile(f"step {number}: The move “{each.move}” cannot come here.")
        step.stands_on, step.ended = done[-1].number, done[-1].move == Move.END
        step.before = done[-2].number if len(done) > 1 else None
        step.after = undone[-1].number if undone else None
        yield step
