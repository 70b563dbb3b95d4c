"""What anyone at the table does in a fight. Pages and the API both call these."""

from collections.abc import Iterable, Mapping
from hashlib import blake2b

from django.core.exceptions import PermissionDenied
from django.db import transaction
from pydantic_core import to_json

from characters.campaigns.models import Member
from characters.roster.assignment import check_orders
from combat.encounters.fight.defaults import advise_afresh, ill_advised
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.fight.steps import (
    check_seen,
    locked,
    log_roll,
    stepping,
    unlocked_if_possible,
)
from combat.encounters.fight.storage import record_of
from combat.encounters.fight.tray import roll_by
from combat.encounters.live.broadcast import announce, dismiss_departed
from combat.encounters.models import Encounter, Move, Status
from combat.rules.core.errors import Refused
from combat.rules.live.corrections import Corrected
from combat.rules.live.record import LogEntry, StoredEvent
from combat.rules.live.referee import Referee
from combat.rules.prompts.controls import Values
from combat.rules.prompts.prompt import Prompt

LATE = "Too late: that has been answered, or its options have changed. Here is the fight as it is."


def answer(
    member: Member,
    encounter_id: int,
    answers: Mapping[str, Values],
    *,
    run: bool = False,
    defaults: bool = False,
    seen: int | None = None,
) -> None:
    """Answer prompts by id, all or none. The same answers sent again change nothing.

    The GM alone can `run` his fighters by their tactics up to a player's next turn, or take the
    `defaults` for every other open prompt. With no answers, he sets a paused fight going.
    Since those name no prompt, `seen` is the step that he was looking at.
    """
    if not member.is_gm and (run or defaults or not answers):
        raise PermissionDenied("Only the GM can move the fight on.")
    receipt = blake2b(to_json([member.pk, answers]), digest_size=16).hexdigest() if answers else ""

    def take(loaded: LoadedFight) -> None:
        if not _all_his(loaded, member, answers, loaded.record.prompts):
            if loaded.encounter.steps.filter(receipt=receipt).exists():
                return
            raise Refused("This fight has ended." if loaded.step.ended else LATE)
        if member.is_gm:  # Guessing at the step would tell a player of secret ones.
            check_seen(loaded, seen)
        rest: dict[str, Values] = {prompt.id: {} for prompt in loaded.record.prompts if defaults}
        if answers or rest or loaded.record.paused or loaded.record.lull:
            with stepping(loaded, member, Move.ANSWER, receipt) as referee:
                referee.answer(rest | dict(answers), run=run)

    unlocked_if_possible(member, encounter_id, take)


def reopen(member: Member, encounter_id: int, ids: Iterable[str]) -> None:
    """Take back sealed choices that have not yet been revealed."""
    ids = set(ids)
    with locked(member, encounter_id) as loaded:
        if not ids or not _all_his(loaded, member, ids, loaded.record.sealed):
            raise Refused("Too late: the choices have been revealed.")
        with stepping(loaded, member, Move.ANSWER) as referee:
            referee.reopen(ids)


def give_orders(member: Member, encounter_id: int, fighter: int, orders: Mapping[str, str]) -> None:
    """Change standing orders. They answer an open prompt at once, and stay with the character."""
    with locked(member, encounter_id) as loaded:
        combatant = loaded.record.now.combatants.get(fighter)
        if combatant is None or not loaded.may_answer(member, fighter):
            raise PermissionDenied("That is not your character.")
        check_orders(loaded.system, orders)
        with stepping(loaded, member, Move.CORRECTION) as referee:
            referee.correct(Corrected(fighter, {"orders": combatant.orders | dict(orders)}))


def roll_freely(
    member: Member, encounter_id: int, dice: str, purpose: str = "", *, secret: bool = False
) -> None:
    with locked(member, encounter_id) as loaded:
        roll, working = roll_by(member, dice, purpose, loaded.seating().dice, secret=secret)
        log_roll(
            loaded,
            member,
            LogEntry(StoredEvent.of(roll), loaded.record.now.round, (working,), secret),
        )


def reseat(campaign_id: int, **_signal: object) -> None:
    """Someone has come, gone or changed dice, so prompts may belong to someone else now."""
    dismiss_departed(campaign_id)
    running = Encounter.objects.filter(campaign_id=campaign_id, status=Status.RUNNING)
    for pk in running.values_list("pk", flat=True):
        with transaction.atomic():
            if encounter := running.select_for_update().filter(pk=pk).first():
                _ask_again(LoadedFight.of(encounter))


def _ask_again(loaded: LoadedFight) -> None:
    trial = Referee(loaded.system, record_of(loaded.step), loaded.sheets, loaded.seating())
    trial.advance()
    before, after = ([(p.id, p.default) for p in r.prompts] for r in (loaded.record, trial.record))
    if before == after and not ill_advised(loaded):
        announce(loaded)
        return
    with stepping(loaded, None, Move.ANSWER) as referee:
        referee.advance()
        advise_afresh(loaded)  # While a result waits, advancing leaves the prompts as they are.


def open_prompt(loaded: LoadedFight, member: Member, prompt_id: str) -> Prompt:
    for prompt in loaded.record.prompts:
        if prompt.id == prompt_id and loaded.is_open_to(member, prompt):
            return prompt
    raise Refused("That prompt is not open to you.")


def _all_his(
    loaded: LoadedFight, member: Member, ids: Iterable[str], prompts: Iterable[Prompt]
) -> bool:
    his = {prompt.id for prompt in prompts if loaded.is_open_to(member, prompt)}
    return his.issuperset(ids)
