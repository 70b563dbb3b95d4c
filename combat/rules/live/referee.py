"""Moves a stored fight on: takes one person's action, and plays all that follows by itself."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import dropwhile
from secrets import token_hex
from typing import Any

from combat.rules.core.common_events import Initiative
from combat.rules.core.deeds import Deed
from combat.rules.core.events import Event
from combat.rules.core.fight import AnyFight
from combat.rules.core.sheets import HouseRules
from combat.rules.core.system import AnySystem
from combat.rules.core.workings import Working, rolls_in
from combat.rules.live.corrections import RulesContext
from combat.rules.live.journal import Journal
from combat.rules.live.record import (
    Combatant,
    Exchange,
    LogEntry,
    Proposal,
    Record,
    Sheets,
    Snapshot,
)
from combat.rules.live.seats import AnswerPolicy, Seating
from combat.rules.live.table import LiveTable, Waiting
from combat.rules.prompts.controls import Values
from combat.rules.prompts.prompt import Prompt, renew_ids, settle, without_one_offs
from combat.rules.prompts.questions import Question


class StalePromptError(LookupError):
    """The prompt has been answered or withdrawn, or its options have changed."""


def new_record(house: HouseRules, combatants: Iterable[Combatant]) -> Record:
    return Record.at(Snapshot.of(house, combatants))


def perform(system: AnySystem, fight: AnyFight, deed: Deed, who: int) -> list[LogEntry]:
    """Do a deed to a fighter, in a fight or between fights, and return what to log."""
    journal = Journal(fight, Exchange(), RulesContext(system, {}))
    table = LiveTable(fight, journal, AnswerPolicy(fight, Seating(), running=True))
    deed.happen(table, fight.fighters[who])
    return journal.entries


def _is_a_result(entry: LogEntry) -> bool:
    event = entry.told.event()
    rolled = any(rolls_in(entry.workings)) and not isinstance(event, Initiative)
    return rolled or event.tone() != "note"


def _forget_choices_after(answers: dict[str, Values], throw: str) -> None:
    """They were made with other dice in view. Answers are kept in the order in which they came."""
    scope = throw[: throw.rfind("/") + 1]
    for key in dropwhile(lambda key: key != throw, list(answers)):
        if key.startswith(scope) and "faces" not in answers[key]:
            del answers[key]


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
        prompts = {prompt.id: prompt for prompt in record.prompts}
        if not answers.keys() <= prompts.keys():
            raise StalePromptError
        checked = {prompts[id_].key: prompts[id_].check(given) for id_, given in answers.items()}
        record.exchange.answers.update(checked)
        record.choices = {key: values for key, values in checked.items() if "faces" not in values}
        record.goes_on |= record.lull
        record.prompts = [prompt for prompt in record.prompts if prompt.id not in answers]
        if run:
            players = any(self.seating.of(fighter.id).player for fighter in self.now().active())
            record.run_until = record.now.round + (players and not self.system.simultaneous)
        record.paused = False
        self.advance()

    def reopen(self, ids: Iterable[str]) -> None:
        """Take back sealed choices, and offer each again as it was filled in."""
        record = self.record
        sealed = {prompt.id: prompt for prompt in record.sealed}
        if not set(ids) <= sealed.keys():
            raise StalePromptError
        for id_ in ids:
            prompt = sealed[id_]
            del record.exchange.answers[prompt.key]
            played = self.seating.of(prompt.who).player
            again = replace(prompt, default={}, draft=prompt.default, advised=played)
            record.prompts.append(replace(again, id=token_hex(8)))
            if not played:
                record.run_until = 0
        self.advance()

    def correct(self, *events: Event, workings: tuple[Working, ...] = ()) -> None:
        fight, journal = self._from_the_start()
        for event in events:
            journal.correct(event, workings)
        self._carry_on(fight, journal)

    def do(self, deed: Deed, who: int) -> None:
        entries = perform(self.system, self.now(), deed, who)
        fight, journal = self._from_the_start()
        for entry in entries:
            journal.correct(entry.told.event(), entry.workings)
        self._carry_on(fight, journal)

    def confirm(self, dice: Mapping[str, Values]) -> None:
        """Let the proposal land, unless its dice are changed: then it is worked out again."""
        record = self.record
        throws = [t for t in (record.proposal.throws if record.proposal else ()) if t.id in dice]
        checked = [(throw, throw.check(dice[throw.id])) for throw in throws]
        changed = {throw.key: faces for throw, faces in checked if faces != throw.default}
        record.exchange.answers.update(changed)
        for throw in changed:
            _forget_choices_after(record.exchange.answers, throw)
        self.advance(confirmed=not changed)

    def halt(self) -> None:
        """Stop where the fight is. What has been shown takes effect, and the rest is dropped."""
        fight, journal = self._from_the_start()
        self._finish(fight, journal)
        self.record.prompts, self.record.sealed, self.record.paused = [], [], True
        self.record.proposal, self.record.lull = None, False

    def open_questions(self) -> tuple[AnyFight, dict[str, Question[Any]]]:
        """The questions behind the open prompts by key, to ask their odds. Not to be saved."""
        fight, journal = self._from_the_start()
        table, _ = self._run(fight, journal)
        return fight, table.questions

    def advance(self, *, confirmed: bool = False) -> None:
        """Play on until someone must answer, or the fight is over."""
        record = self.record
        fight = record.start.restore(self.system, self.sheets)
        proposed = record.proposal.throws if record.proposal else []
        asked_in, record.proposal, record.lull = fight.round, None, False
        while not record.paused:
            journal = Journal(fight, record.exchange, RulesContext(self.system, self.sheets))
            if not self._under_way() and self._stops(fight):
                self._finish(fight, journal)
                break
            shown = dict(record.exchange.told), list(record.exchange.landed)
            table, consulted = self._run(fight, journal)
            if record.vetting and not confirmed and any(map(_is_a_result, journal.entries)):
                record.exchange.told, record.exchange.landed = shown
                self._propose(journal.entries, table, proposed)
                return
            confirmed = False
            self.entries += journal.entries
            if table.open:
                self._wait(fight, journal, table)
                return
            for fighter, key, values in table.chosen:
                fighter.last = {**fighter.last, key: values}
                journal.changed.add(fighter.id)
            self._finish(fight, journal)
            record.prompts = []
            asked_in = fight.round if consulted else asked_in
            record.paused = fight.round > asked_in + 1
        record.prompts, record.sealed, record.run_until = [], [], 0

    def _stops(self, fight: AnyFight) -> bool:
        record = self.record
        record.goes_on = record.goes_on and fight.in_lull
        if self.system.is_over(fight):
            return True
        record.lull = not record.goes_on and self.system.awaits_gm(fight)
        return record.lull

    def _from_the_start(self) -> tuple[AnyFight, Journal]:
        fight = self.record.start.restore(self.system, self.sheets)
        return fight, Journal(fight, self.record.exchange, RulesContext(self.system, self.sheets))

    def _carry_on(self, fight: AnyFight, journal: Journal) -> None:
        self.entries += journal.entries
        if self._brings_anyone_in(fight, journal):
            self.record.run_until = 0  # The GM has not yet said what a newcomer does.
        if self.record.paused:
            self._finish(fight, journal)
        self.advance()

    def _brings_anyone_in(self, fight: AnyFight, journal: Journal) -> bool:
        before = self.record.now.combatants
        return any(
            not fight.fighters[id_].out_of_sight and (id_ not in before or before[id_].out_of_sight)
            for id_ in fight.fighters.keys() & journal.changed
        )

    def _under_way(self) -> bool:
        return not all(map(Journal.is_correction, self.record.exchange.told))

    def _run(self, fight: AnyFight, journal: Journal) -> tuple[LiveTable[Any, Any], bool]:
        running, asked = fight.round <= self.record.run_until, {p.key for p in self.record.prompts}
        policy = AnswerPolicy(fight, self.seating, running=running, asked=asked)
        table = LiveTable(fight, journal, policy)
        with suppress(Waiting):
            self.system.exchange(table)
        return table, policy.consulted

    def _finish(self, fight: AnyFight, journal: Journal) -> None:
        journal.close()
        record, last_round = self.record, self.record.start.round
        record.start = record.now = record.start.after(self.system, fight, journal.changed)
        if fight.round > last_round:
            self.openings.append(record.start)
        record.exchange = Exchange()

    def _wait(self, fight: AnyFight, journal: Journal, table: LiveTable[Any, Any]) -> None:
        record, before = self.record, self.record.now.combatants
        journal.preview()
        record.now = record.start.after(self.system, fight, journal.changed)
        prompts = list(table.open.values())
        earlier = {prompt.key: prompt for prompt in record.prompts}
        for prompt in prompts:
            if (old := earlier.get(prompt.key)) and old.advised == prompt.advised:
                prompt.draft = old.draft
                # A player's open prompt must not change under the thumb that is about to tap,
                # unless it would undo what the GM has just done to his gear.
                sheet = record.now.combatants[prompt.who].sheet
                if prompt.advised and sheet == before[prompt.who].sheet:
                    kept = without_one_offs(prompt.controls, old.default)
                    prompt.default |= settle(prompt.controls, kept, prompt.default)
        renew_ids(prompts, record.prompts)
        renew_ids(table.sealed, record.sealed)
        record.prompts, record.sealed = prompts, table.sealed
        if not self.system.simultaneous and any(map(self._is_a_players_turn, prompts)):
            record.run_until = 0

    def _propose(
        self, entries: list[LogEntry], table: LiveTable[Any, Any], earlier: list[Prompt]
    ) -> None:
        record = self.record
        rolls = [roll for entry in entries for roll in rolls_in(entry.workings)]
        throws = [
            Prompt(key, roll.who, roll.label, [control], record.exchange.answers[key])
            for key, control, roll in table.thrown
            if roll in rolls
        ]
        renew_ids(throws, [t for t in earlier if t.default == record.exchange.answers.get(t.key)])
        record.proposal, record.sealed = Proposal(entries, throws), []
        record.prompts = [prompt for prompt in record.prompts if prompt.key in table.open]
        fight, journal = self._from_the_start()
        journal.preview()
        record.now = record.start.after(self.system, fight, journal.changed)

    def _is_a_players_turn(self, prompt: Prompt) -> bool:
        return self.seating.of(prompt.who).player and not (prompt.is_roll or prompt.after_roll)
