"""Checks that the GM asks for, and what he narrates. Neither changes a fighter or holds up play."""

from contextlib import suppress
from dataclasses import dataclass, replace

from combat.rules.core.events import Event, Reader
from combat.rules.core.fight import AnyFight
from combat.rules.core.measures import DIFFICULTIES
from combat.rules.live.corrections import RulesContext
from combat.rules.live.record import Check, Exchange, LogEntry
from combat.rules.live.retelling import Retelling
from combat.rules.live.seats import Answerer, AnswerPolicy, Seating
from combat.rules.live.table import LiveTable, Waiting
from combat.rules.prompts.prompt import OF_A_CHECK, Prompt


@dataclass
class Checked(Event):
    kind = "checked"
    test: str
    difficulty: int
    passed: bool
    purpose: str = ""
    secret: bool = False

    def is_unseen(self, fight: AnyFight) -> bool:
        return self.secret or super().is_unseen(fight)

    def sentence(self, reader: Reader) -> str:
        how = "passes" if self.passed else "fails"
        check = _in_words(self.test, self.difficulty, self.purpose)
        return f"{reader.name(self.who)} {how} a check of {check}."


def _in_words(test: str, difficulty: int, purpose: str) -> str:
    how_hard = f" ({DIFFICULTIES[difficulty].lower()})" if difficulty else ""
    return f"{test}{how_hard}{purpose and f': {purpose}'}"


def attempt(check: Check, fight: AnyFight, seating: Seating) -> tuple[list[LogEntry], list[Prompt]]:
    """Its result, or else the real dice that it still waits for."""
    fighter = fight.fighters[check.who]
    system = fighter.system
    if check.secret or fighter.out_of_sight:
        # Waiting for dice would show that something is afoot.
        seating = Seating(dice=seating.dice)
    elif check.real_dice:
        seating = Seating(Answerer(real_dice=True), dice=seating.dice)
    retelling = Retelling(fight, Exchange(check.answers), RulesContext(system, {}))
    table = LiveTable(fight, retelling, AnswerPolicy(fight, seating, running=True))
    with suppress(Waiting):
        passed = system.check(table, fighter, check.test, check.difficulty)
        table.tell(
            Checked(check.who, check.test, check.difficulty, passed, check.purpose, check.secret)
        )
    title = f"Check of {_in_words(check.test, check.difficulty, check.purpose)}"
    throws = [replace(p, key=OF_A_CHECK + p.key, title=title) for p in table.open.values()]
    return retelling.entries, throws


def make_at_once(check: Check, fight: AnyFight, faces: list[int]) -> LogEntry:
    """Between fights, where nothing waits. Any `faces` are those of its first roll."""
    _, throws = attempt(replace(check, secret=False, real_dice=True), fight, Seating())
    for first in throws[:1]:
        check.answers[first.key.removeprefix(OF_A_CHECK)] = first.check({"faces": faces})
    (entry,), _ = attempt(replace(check, real_dice=False), fight, Seating())
    return entry
