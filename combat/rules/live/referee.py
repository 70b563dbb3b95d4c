"""Moves a stored fight on: takes one person's action, and plays all that follows by itself."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any

from combat.rules.core.checks import CheckTerms
from combat.rules.core.deeds import Deed
from combat.rules.core.errors import Refused
from combat.rules.core.events import Event
from combat.rules.core.fight import AnyFight
from combat.rules.core.sheets import HouseRules
from combat.rules.core.system import AnySystem
from combat.rules.core.table import AnyTable
from combat.rules.core.workings import Working
from combat.rules.field.battlefield import Battlefield
from combat.rules.field.making_room import giving_way
from combat.rules.live import checks, open_prompts, vetting
from combat.rules.live.corrections import RulesContext
from combat.rules.live.record import (
    Check,
    Combatant,
    Exchange,
    LogEntry,
    Record,
    Sheets,
    Snapshot,
)
from combat.rules.live.retelling import Retelling
from combat.rules.live.seats import AnswerPolicy, Seating, is_a_bosss_turn
from combat.rules.live.table import LiveTable, Waiting
from combat.rules.powers.triggers import after_falls
from combat.rules.prompts.controls import Values
from combat.rules.prompts.prompt import Prompt, renew_ids
from combat.rules.prompts.questions import Question


class StalePromptError(LookupError):
    """The prompt has been answered or withdrawn, or its options have changed."""


def new_record(
    house: HouseRules, combatants: Iterable[Combatant], field: Battlefield | None = None
) -> Record:
    return Record.at(Snapshot.of(house, combatants, field))


def perform(system: AnySystem, fight: AnyFight, deed: Deed, who: int) -> list[LogEntry]:
    """Do a deed to a fighter, in a fight or between fights, and return what to log."""
    return _logged(system, fight, lambda table: deed.happen(table, fight.fighters[who]))


def _logged(system: AnySystem, fight: AnyFight, rule: Callable[[AnyTable], None]) -> list[LogEntry]:
    retelling = Retelling(fight, Exchange(), RulesContext(system, {}))
    rule(LiveTable(fight, retelling, AnswerPolicy(fight, Seating(), running=True)))
    return retelling.entries


def _check_among(ids: Iterable[str], prompts: Iterable[Prompt]) -> None:
    if not {prompt.id for prompt in prompts}.issuperset(ids):
        raise StalePromptError


class Referee:
    """Changes `record` in place, and gathers the new lines of the log in `entries`."""

    def __init__(self, system: AnySystem, record: Record, sheets: Sheets, seating: Seating) -> None:
        self.system = system
        self.record = record
        self.sheets = sheets
        self.seating = seating
        self.entries: list[LogEntry] = []
        self.openings: list[Snapshot] = []
        """The fight as each new round found it."""

    def now(self) -> AnyFight:
        return self.record.now.restore(self.system, self.sheets)

    def answer(self, answers: Mapping[str, Values], *, run: bool = False) -> None:
        """Take answers by prompt id, all or none.

        With `run`, the GM's fighters then follow their tactics up to a player's next turn.
        """
        record = self.record
        _check_among(answers, record.prompts)
        for_checks = {prompt.id for prompt in record.prompts if prompt.is_check}
        open_prompts.take_answers(record, answers)
        if answers and for_checks.issuperset(answers):
            self._roll_checks(record.prompts)
            return
        record.goes_on |= record.lull
        if run:
            record.run_until = self._last_round_of_a_run()
        record.paused = False
        self.advance()

    def reopen(self, ids: Iterable[str]) -> None:
        """Take back sealed choices, and offer each again as it was filled in."""
        _check_among(ids, self.record.sealed)
        open_prompts.unseal(self.record, ids, self.seating)
        self.advance()

    def correct(self, *events: Event, workings: tuple[Working, ...] = ()) -> None:
        self._correct([(event, workings) for event in events])

    def do(self, deed: Deed, *whom: int) -> None:
        fight = self.now()
        entries = [entry for who in whom for entry in perform(self.system, fight, deed, who)]
        self._correct([(entry.told.event(), entry.workings) for entry in entries])

    def ask_for_checks(self, terms: CheckTerms, whom: Sequence[int]) -> None:
        record = self.record
        if busy := [check.who for check in record.checks if check.who in whom]:
            raise Refused(f"{record.now.combatants[busy[0]].name} has yet to throw for a check.")
        record.checks += [Check.of(who, terms) for who in whom]
        self._roll_checks(record.prompts)

    def confirm(self, dice: Mapping[str, Values]) -> None:
        """Let the proposal land, unless its dice are changed: then it is worked out again."""
        changed = vetting.change_dice(self.record, dice)
        self.advance(confirmed=not changed)

    def halt(self) -> None:
        """Stop where the fight is. What has been shown takes effect, and the rest is dropped."""
        self._finish(self._from_the_start())
        self.record.prompts, self.record.sealed, self.record.paused = [], [], True
        self.record.proposal, self.record.lull, self.record.checks = None, False, []

    def open_questions(self) -> tuple[AnyFight, dict[str, Question[Any]]]:
        """The questions behind the open prompts by key, to ask their odds. Not to be saved."""
        table, _ = self._run(self._from_the_start())
        return table.fight, table.questions

    def advance(self, *, confirmed: bool = False) -> None:
        """Play on until someone must answer, or the fight is over."""
        still_open = self.record.prompts
        self._play(confirmed=confirmed)
        if self.record.checks:
            self._roll_checks(still_open)

    def _roll_checks(self, still_open: Sequence[Prompt]) -> None:
        record, fight = self.record, self.now()
        unfinished, throws = [], []
        for check in record.checks:
            entries, wanted = checks.attempt(check, fight, self.seating)
            self.entries += entries
            throws += wanted
            if wanted:
                unfinished.append(check)
        renew_ids(throws, still_open)
        record.checks = unfinished
        record.prompts = [*(p for p in record.prompts if not p.is_check), *throws]

    def _play(self, *, confirmed: bool) -> None:
        record = self.record
        fight = record.start.restore(self.system, self.sheets)
        earlier_proposal, record.proposal, record.lull = record.proposal, None, False
        last_asked_in = fight.round
        while not record.paused:
            retelling = self._retelling(fight)
            if not retelling.under_way and self._stops(fight):
                self._finish(retelling)
                break
            table, consulted = self._run(retelling)
            if (
                record.vetting
                and not confirmed
                and any(map(vetting.is_a_result, retelling.entries))
            ):
                retelling.take_back()
                vetting.propose(record, retelling.entries, table, earlier_proposal)
                self._show(self._from_the_start())
                return
            confirmed = False
            self.entries += retelling.entries
            if table.open:
                self._wait(retelling, table)
                return
            table.remember_choices()
            self._finish(retelling)
            record.prompts = []
            if consulted:
                last_asked_in = fight.round
            record.paused = fight.round > last_asked_in + 1
        record.prompts, record.sealed, record.run_until = [], [], 0

    @property
    def _is_simultaneous(self) -> bool:
        house = self.system.house_rules.model_validate(self.record.now.house)
        return self.system.is_simultaneous(house)

    def _last_round_of_a_run(self) -> int:
        """Where fighters take turns, a player's next may not come until the next round."""
        round_ = self.record.now.round
        if self._is_simultaneous:
            return round_
        players = any(self.seating.of(fighter.id).player for fighter in self.now().active())
        return round_ + 1 if players else round_

    def _stops(self, fight: AnyFight) -> bool:
        """Because the fight is over, or in a lull that the GM has not said to play through."""
        record = self.record
        record.goes_on = record.goes_on and fight.in_lull
        if self.system.is_over(fight):
            return True
        record.lull = not record.goes_on and self.system.awaits_gm(fight)
        return record.lull

    def _retelling(self, fight: AnyFight) -> Retelling:
        return Retelling(fight, self.record.exchange, RulesContext(self.system, self.sheets))

    def _from_the_start(self) -> Retelling:
        return self._retelling(self.record.start.restore(self.system, self.sheets))

    def _correct(self, corrections: Iterable[tuple[Event, tuple[Working, ...]]]) -> None:
        retelling, corrected = self._from_the_start(), set()
        for event, workings in corrections:
            retelling.correct(event, workings)
            corrected.add(event.who)
        if retelling.fight.with_triggers:
            self._answer_falls(retelling, corrected)
        if retelling.fight.field:
            self._find_room(retelling, corrected)
        self.entries += retelling.entries
        if self._brings_anyone_in(retelling):
            self.record.run_until = 0  # The GM has not yet said what a newcomer does.
        if self.record.paused:
            self._finish(retelling)
        self.advance()

    def _answer_falls(self, retelling: Retelling, corrected: set[int]) -> None:
        """At once, or the fight might be over before one who is slow to die gets up."""
        shown = self._from_the_start()
        shown.preview()
        if any(f.id in corrected and f.down != f.fall_noted for f in shown.fight.with_triggers):
            for entry in _logged(self.system, shown.fight, after_falls):
                retelling.correct(entry.told.event(), entry.workings)

    def _find_room(self, retelling: Retelling, corrected: set[int]) -> None:
        """For those whom the GM has sprung, raised or called in. His own moves may overfill."""
        if not any(place.room for place in retelling.fight.ground.field.places):
            return
        before, shown = self.now().fighters, self._from_the_start()
        shown.preview()
        for id_ in sorted(corrected & before.keys(), reverse=True):
            was, me = before[id_], shown.fight.fighters[id_]
            took_none = was.hidden or not was.active
            if took_none and (goes := giving_way(shown.fight, me)):
                goes.apply(shown.fight)
                retelling.correct(goes)

    def _brings_anyone_in(self, retelling: Retelling) -> bool:
        before, fighters = self.record.now.combatants, retelling.fight.fighters
        return any(
            not fighters[id_].out_of_sight and (id_ not in before or before[id_].out_of_sight)
            for id_ in fighters.keys() & retelling.changed
        )

    def _run(self, retelling: Retelling) -> tuple[LiveTable[Any, Any], bool]:
        """Play the exchange as far as its answers go, and say whether anyone had a choice."""
        fight, asked = retelling.fight, {prompt.key for prompt in self.record.prompts}
        running = fight.round <= self.record.run_until
        policy = AnswerPolicy(fight, self.seating, running=running, asked=asked)
        table = LiveTable(fight, retelling, policy)
        with suppress(Waiting):
            self.system.exchange(table)
        return table, policy.consulted

    def _finish(self, retelling: Retelling) -> None:
        retelling.close()
        record, last_round = self.record, self.record.start.round
        record.start = record.now = record.start.after(
            self.system, retelling.fight, retelling.changed
        )
        if record.start.round > last_round:
            self.openings.append(record.start)
        record.exchange = Exchange()

    def _show(self, retelling: Retelling) -> None:
        """In the middle of an exchange, the fight is seen with all that has been told of it."""
        retelling.preview()
        self.record.now = self.record.start.after(self.system, retelling.fight, retelling.changed)

    def _wait(self, retelling: Retelling, table: LiveTable[Any, Any]) -> None:
        record, before = self.record, self.record.now
        self._show(retelling)
        open_prompts.renew(record, table, before)
        turns = (prompt for prompt in record.prompts if not (prompt.is_roll or prompt.after_roll))
        if not self._is_simultaneous and any(self._ends_a_run(table.fight, p) for p in turns):
            record.run_until = 0

    def _ends_a_run(self, fight: AnyFight, turn: Prompt) -> bool:
        return self.seating.of(turn.who).player or is_a_bosss_turn(fight, turn)
