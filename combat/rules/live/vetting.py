"""Results that wait, as a proposal, for the GM to confirm them or change their dice."""

from collections.abc import Mapping
from itertools import dropwhile
from typing import Any

from combat.rules.core.common_events import Initiative
from combat.rules.core.workings import rolls_in
from combat.rules.live.record import LogEntry, Proposal, Record
from combat.rules.live.table import LiveTable
from combat.rules.prompts.controls import Values
from combat.rules.prompts.prompt import Prompt, renew_ids


def is_a_result(entry: LogEntry) -> bool:
    event = entry.told.event()
    rolled = any(rolls_in(entry.workings)) and not isinstance(event, Initiative)
    return rolled or event.tone() != "note"


def propose(
    record: Record, entries: list[LogEntry], table: LiveTable[Any, Any], earlier: Proposal | None
) -> None:
    answers = record.exchange.answers
    rolls = [roll for entry in entries for roll in rolls_in(entry.workings)]
    throws = [
        Prompt(key, roll.who, roll.label, [control], answers[key])
        for key, control, roll in table.thrown
        if roll in rolls
    ]
    shown_before = earlier.throws if earlier else []
    renew_ids(throws, [throw for throw in shown_before if throw.default == answers.get(throw.key)])
    record.proposal, record.sealed = Proposal(entries, throws), []
    record.prompts = [prompt for prompt in record.prompts if prompt.key in table.open]


def change_dice(record: Record, dice: Mapping[str, Values]) -> bool:
    """Take the GM's faces for the proposal's throws, by id, and say whether any differ."""
    throws = record.proposal.throws if record.proposal else []
    checked = [(throw, throw.check(dice[throw.id])) for throw in throws if throw.id in dice]
    changed = {throw.key: faces for throw, faces in checked if faces != throw.default}
    record.exchange.answers.update(changed)
    for throw in changed:
        _forget_choices_after(record.exchange.answers, throw)
    return bool(changed)


def _forget_choices_after(answers: dict[str, Values], throw: str) -> None:
    """They were made with other dice in view. Answers are kept in the order in which they came."""
    scope = throw[: throw.rfind("/") + 1]
    for key in dropwhile(lambda key: key != throw, list(answers)):
        if key.startswith(scope) and "faces" not in answers[key]:
            del answers[key]
