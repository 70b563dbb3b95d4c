"""Tries each step of an imported fight as the rules and the pages one day will, and saves it."""

from collections.abc import Iterator, Sequence

from characters.campaigns.models import Campaign, Member, Role
from combat.encounters.afterwards.ordeals import write_ordeals
from combat.encounters.afterwards.past import looking_back
from combat.encounters.live.screens import Screens
from combat.encounters.models import Encounter, Move, Step
from combat.encounters.scene import Attendance, Scene
from combat.encounters.sight import board
from combat.encounters.sight.desk import asked
from combat.encounters.sight.viewer import Viewer
from combat.encounters.sight.workings import shown
from combat.encounters.storage import (
    ENTRIES,
    OPENINGS,
    RECORDS,
    entries_of,
    openings_of,
    pack_entries,
    pack_openings,
    pack_record,
    record_of,
)
from combat.rules.asking import MOST_FIGHTERS
from combat.rules.controls import Faces, Number
from combat.rules.prompts import Prompt
from combat.rules.record import Record, Sheets, Snapshot
from combat.rules.referee import Referee, renew_ids
from combat.rules.seats import Seat, Seating
from combat.site.transfer import documents
from combat.site.transfer.files import BadFile
from combat.site.transfer.reading import at, piece
from combat.site.transfer.renumbering import Renumbering, prompts_in

MOST_DICE, MOST_FACES, WIDEST_NUMBER = 100, 100, 10_000
MOST_ROUNDS = 99_999
# With everything asked for, a replay stops where the stored one did, and rolls nothing.
ALL_ASKED = Seating(Seat(player=True, real_dice=True))


def history_of(
    campaign: Campaign, file: documents.Encounter, sheets: Sheets, renumbering: Renumbering
) -> list[Step]:
    """The steps, not yet saved. Their records and members still have the file's ids."""
    campaign = Campaign(pk=0, system=campaign.system, house_rules=campaign.house_rules)
    stage = Encounter(pk=0, campaign=campaign, name=file.name, sides=file.sides)
    steps = list(_chain(file.steps))
    fighters: dict[int, set[int]] = {0: set()}
    for step, given in zip(steps, file.steps, strict=True):
        with at(f"step {step.number}"):
            record = renumbering.record(piece(given.record, RECORDS.validate_json))
            entries = renumbering.entries(piece(given.entries, ENTRIES.validate_json))
            renew_ids(prompts_in(record), [])
            step.record, step.entries = pack_record(record), pack_entries(entries)
            # The log is read against later steps, so nobody that it names may vanish from them.
            fighters[step.number] = ids = set(record.now.combatants)
            if ids != fighters[step.stands_on] or not ids >= fighters[step.before or 0]:
                raise BadFile("Its fighters are not those of the steps before it.")
            scene = Scene(stage, step, record, sheets, Attendance({}, {}))
            _check_shape(scene)
            _show(scene)
            openings = renumbering.snapshots(piece(given.openings, OPENINGS.validate_json))
            _check_rounds(scene, openings)
            step.openings, step.round = pack_openings(openings), record.now.round
            for entry in entries:
                for working in entry.workings:
                    shown(Viewer(scene, is_gm=True), working)
            _play_on(scene)
    return steps


def save_history(encounter: Encounter, steps: list[Step], renumbering: Renumbering) -> None:
    for step in steps:
        step.encounter = encounter
        step.record = pack_record(renumbering.record(record_of(step)))
        step.entries = pack_entries(renumbering.entries(entries_of(step)))
        step.openings = pack_openings(renumbering.snapshots(openings_of(step)))
    Step.objects.bulk_create(steps)
    write_ordeals(Scene.of(encounter, steps[-1]))


def _chain(given: Sequence[documents.Step]) -> Iterator[Step]:
    """What undo and redo would restore from each step follows from the moves."""
    done: list[Step] = []
    undone: list[Step] = []
    for number, each in enumerate(given, 1):
        step = Step(number=number, move=each.move, member_id=each.member, taken=each.taken)
        if each.move == Move.UNDO and len(done) > 1:
            done[-1].undone = True
            undone.append(done.pop())
        elif each.move == Move.REDO and undone:
            undone[-1].undone = False
            done.append(undone.pop())
        elif each.move not in (Move.UNDO, Move.REDO) and (each.move == Move.START) == (not done):
            done.append(step)
            undone.clear()
        else:
            raise BadFile(f"step {number}: The move “{each.move}” cannot come here.")
        step.stands_on, step.ended = done[-1].number, done[-1].move == Move.END
        step.before = done[-2].number if len(done) > 1 else None
        step.after = undone[-1].number if undone else None
        yield step


def _check_shape(scene: Scene) -> None:
    record = scene.record
    for snapshot in (record.start, record.now):
        check_fighters(snapshot, len(scene.encounter.sides))
    for prompt in prompts_in(record):
        _check_prompt(prompt)
        asked(Viewer(scene, is_gm=True), prompt)


def _check_rounds(scene: Scene, openings: Sequence[Snapshot]) -> None:
    if not 1 <= scene.record.now.round <= MOST_ROUNDS:
        raise BadFile(f"Rounds are numbered from 1 to {MOST_ROUNDS:,}.")
    for opening in openings:
        check_fighters(opening, len(scene.encounter.sides))
        if not opening.combatants.keys() <= scene.record.now.combatants.keys():
            raise BadFile("A round opens with someone who is not in the fight.")
        board.sides(looking_back(Viewer(scene, is_gm=True), opening))


def check_fighters(snapshot: Snapshot, sides: int) -> None:
    combatants = snapshot.combatants
    if len(combatants) > MOST_FIGHTERS:
        raise BadFile(f"A fight can have at most {MOST_FIGHTERS} fighters.")
    for key, combatant in combatants.items():
        if not 1 <= key == combatant.id <= MOST_FIGHTERS:
            raise BadFile(f"Each fighter is listed under his own id, from 1 to {MOST_FIGHTERS}.")
        if not 0 <= combatant.side < sides:
            raise BadFile(f"There is no side {combatant.side}.")
    if not combatants.keys() >= set(snapshot.queue or ()):
        raise BadFile("The order of turns has someone who is not in the fight.")


def _check_prompt(prompt: Prompt) -> None:
    """A page draws a button for each face and each number."""
    for control in prompt.controls:
        if isinstance(control, Faces) and not (
            0 < control.dice.number <= MOST_DICE and 0 < control.dice.sides <= MOST_FACES
        ):
            raise BadFile(f"Nobody can be asked to roll {control.dice}.")
        if isinstance(control, Number) and control.most - control.least > WIDEST_NUMBER:
            raise BadFile(f"A prompt can offer {WIDEST_NUMBER:,} numbers at most.")
    prompt.check({})


def _show(scene: Scene) -> None:
    screens = Screens(scene)
    screens.regions(Member(pk=0, campaign=scene.encounter.campaign, role=Role.GM))
    screens.board("gm")
    screens.new_lines("gm", 0)
    screens.new_lines("player", 0)


def _play_on(scene: Scene) -> None:
    """Spoils the scene's record."""
    referee = Referee(scene.system, scene.record, scene.sheets, ALL_ASKED)
    referee.advance()
    referee.halt()
    record: Record = RECORDS.validate_json(RECORDS.dump_json(referee.record, warnings="error"))
    check_fighters(record.now, len(scene.encounter.sides))
    for fighter in referee.now().fighters.values():
        fighter.lasting()
