"""A record's open and sealed prompts: answering them, taking them back, and asking them again."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from secrets import token_hex
from typing import Any

from combat.rules.live.record import Record, Snapshot
from combat.rules.live.seats import Seating
from combat.rules.live.table import LiveTable
from combat.rules.prompts.controls import Values
from combat.rules.prompts.prompt import OF_A_CHECK, renew_ids, settle, without_one_offs


def take_answers(record: Record, answers: Mapping[str, Values]) -> None:
    prompts = {prompt.id: prompt for prompt in record.prompts}
    checked = {prompts[id_].key: prompts[id_].check(given) for id_, given in answers.items()}
    checks = {check.who: check for check in record.checks}
    for prompt in (prompts[id_] for id_ in answers):
        asker = checks[prompt.who] if prompt.is_check else record.exchange
        asker.answers[prompt.key.removeprefix(OF_A_CHECK)] = checked[prompt.key]
    record.choices = {key: values for key, values in checked.items() if "faces" not in values}
    record.prompts = [prompt for prompt in record.prompts if prompt.id not in answers]


def unseal(record: Record, ids: Iterable[str], seating: Seating) -> None:
    """Each is open again, with its answer as a draft."""
    sealed = {prompt.id: prompt for prompt in record.sealed}
    for id_ in ids:
        prompt = sealed[id_]
        del record.exchange.answers[prompt.key]
        played = seating.of(prompt.who).player
        record.prompts.append(
            replace(prompt, id=token_hex(8), default={}, draft=prompt.default, advised=played)
        )
        if not played:
            record.run_until = 0


def renew(record: Record, table: LiveTable[Any, Any], before: Snapshot) -> None:
    """Take the table's prompts. Those that were open already keep what was filled in."""
    prompts = list(table.open.values())
    earlier = {prompt.key: prompt for prompt in record.prompts}
    for prompt in prompts:
        old = earlier.get(prompt.key)
        if old is None or old.advised != prompt.advised:
            continue
        prompt.draft = old.draft
        # A player's open prompt must not change under the thumb that is about to tap,
        # unless it would undo what the GM has just done to his gear.
        sheet = record.now.combatants[prompt.who].sheet
        if prompt.advised and sheet == before.combatants[prompt.who].sheet:
            kept = without_one_offs(prompt.controls, old.default)
            prompt.default |= settle(prompt.controls, kept, prompt.default)
    renew_ids(prompts, record.prompts)
    renew_ids(table.sealed, record.sealed)
    record.prompts, record.sealed = prompts, table.sealed
