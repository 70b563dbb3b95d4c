"""Tries each step of an imported fight as the pages and the rules one day will."""

from collections.abc import Sequence
from dataclasses import replace

from msgspec.json import encode
from pydantic import TypeAdapter

from characters.campaigns.models import Member, Role
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.live.screens import Screens
from combat.encounters.recap.past import looking_back
from combat.encounters.visibility import board, log
from combat.encounters.visibility.desk import asked
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.limits import MOST_FIGHTERS
from combat.rules.live.record import LogEntry, Record, Snapshot
from combat.rules.live.referee import Referee
from combat.rules.live.seats import Answerer, Seating
from combat.rules.prompts.controls import Faces, Number
from combat.rules.prompts.prompt import Prompt
from combat.transfer.files import BadFile

RECORDS = TypeAdapter(Record)
MOST_DICE, MOST_FACES, WIDEST_NUMBER = 100, 100, 10_000
MOST_ROUNDS = 99_999
# With everything asked for, a replay stops where the stored one did, and rolls nothing.
ALL_ASKED = Seating(Answerer(player=True, real_dice=True))


class StepValidator:
    """Of one campaign's steps: each fight's in turn, and in order."""

    def __init__(self) -> None:
        self._fighters: dict[int, frozenset[int]] = {0: frozenset()}
        self._met: set[int] = set()

    def try_reading(
        self, loaded: LoadedFight, entries: Sequence[LogEntry], openings: Sequence[Snapshot]
    ) -> None:
        """What the log, the recap, the replay and a fighter's card ask of any step."""
        step, record = loaded.step, loaded.record
        # The log is read against later steps, so nobody that it names may vanish from them.
        self._fighters[step.number] = ids = frozenset(record.now.combatants)
        if ids != self._fighters[step.stands_on] or not ids >= self._fighters[step.before or 0]:
            raise BadFile("Its fighters are not those of the steps before it.")
        if not 1 <= record.now.round <= MOST_ROUNDS:
            raise BadFile(f"Rounds are numbered from 1 to {MOST_ROUNDS:,}.")
        if not all(ids.issuperset(opening.combatants) for opening in openings):
            raise BadFile("A round opens with someone who is not in the fight.")
        for snapshot in (record.start, record.now, *openings):
            check_fighters(snapshot, len(loaded.encounter.sides))
        for snapshot in (record.now, *openings):
            self._try_fighters(loaded, snapshot)
        _try_log(loaded, entries)

    def _try_fighters(self, loaded: LoadedFight, snapshot: Snapshot) -> None:
        """Most are as they were a step ago, in all that their figures and looks follow from."""
        fresh = {
            id_: one
            for id_, one in snapshot.combatants.items()
            if self._is_new(snapshot.house, one.sheet, one.state, hash(one.effects), one.presence)
        }
        if fresh:
            then = replace(snapshot, combatants=fresh)
            board.sides(looking_back(Viewer(loaded, is_gm=True), then))

    def _is_new(self, *parts: object) -> bool:
        before = len(self._met)
        self._met.add(hash(encode(parts)))
        return len(self._met) > before


def try_drawing(loaded: LoadedFight) -> None:
    """The fight's page, were it to stand at this step."""
    for prompt in loaded.record.every_prompt():
        _check_prompt(prompt)
        asked(Viewer(loaded, is_gm=True), prompt)
    screens = Screens(loaded)
    screens.regions(Member(pk=0, campaign=loaded.encounter.campaign, role=Role.GM))
    screens.board("gm")


def try_playing(loaded: LoadedFight) -> None:
    """Spoils the fight's record."""
    referee = Referee(loaded.system, loaded.record, loaded.sheets, ALL_ASKED)
    referee.advance()
    referee.halt()
    record = RECORDS.validate_json(RECORDS.dump_json(referee.record, warnings="error"))
    check_fighters(record.now, len(loaded.encounter.sides))
    for fighter in referee.now().fighters.values():
        fighter.lasting()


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


def _try_log(loaded: LoadedFight, entries: Sequence[LogEntry]) -> None:
    for is_gm in (True, False):
        log.worded(Viewer(loaded, is_gm), loaded.step.number, entries)
    workings = [working for entry in entries for working in entry.workings]
    while workings:
        if not {working.who for working in workings} <= {0, *loaded.record.now.combatants}:
            raise BadFile("A sum in its log belongs to someone who is not in the fight.")
        workings = [term for working in workings for term in working.terms]
