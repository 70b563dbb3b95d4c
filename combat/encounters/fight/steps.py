"""The one gate that every change to a fight goes through: lock, append a step, commit, notify."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from django.db import IntegrityError, transaction
from django.db.models import QuerySet
from django.http import Http404

from characters.campaigns.models import Member
from characters.common.precompiled import precompiled
from combat.encounters.fight.chain import step_after
from combat.encounters.fight.defaults import advise_afresh
from combat.encounters.fight.handing_back import take_up_again, write_back
from combat.encounters.fight.loading import Attendance, LoadedFight
from combat.encounters.fight.numbering import number_newly_seen
from combat.encounters.fight.storage import (
    entries_of,
    pack_entries,
    pack_openings,
    pack_record,
    record_of,
    store_sheets,
)
from combat.encounters.live.broadcast import announce
from combat.encounters.models import Encounter, Move, Status, Step
from combat.encounters.recap.wound_histories import write_wound_histories
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.errors import Refused
from combat.rules.live.record import LogEntry
from combat.rules.live.referee import Referee
from combat.rules.live.seats import Seating
from combat.rules.prompts.prompt import renew_ids


class _Reseated(Exception):
    """Someone has come, gone or changed dice since the fight was read."""


def fights_for(member: Member) -> QuerySet[Encounter]:
    return _open_to(member.campaign.encounters.all(), is_gm=member.is_gm)


def _open_to(encounters: QuerySet[Encounter], *, is_gm: bool) -> QuerySet[Encounter]:
    """What is only prepared or rehearsed is the GM's secret."""
    fights = encounters.exclude(status=Status.PREPARED)
    return fights if is_gm else fights.filter(rehearsal=False)


@precompiled
def _fight(campaign_id: int, pk: int, *, is_gm: bool, lock: bool) -> QuerySet[Encounter]:
    fights = _open_to(Encounter.objects.filter(campaign_id=campaign_id, pk=pk), is_gm=is_gm)
    return fights.select_for_update() if lock else fights


def running_for(member: Member) -> QuerySet[Encounter]:
    """The newest first, and a rehearsal last."""
    return fights_for(member).filter(status=Status.RUNNING).order_by("rehearsal", "-started")


def load_fight(member: Member, encounter_id: int, *, lock: bool = False) -> LoadedFight:
    found = _fight(member.campaign_id, encounter_id, is_gm=member.is_gm, lock=lock)
    if not found:
        raise Http404
    found[0].campaign = member.campaign
    return LoadedFight.of(found[0])


def viewer_for(member: Member, encounter_id: int) -> Viewer:
    return Viewer.of(load_fight(member, encounter_id), member)


@contextmanager
def locked(member: Member, encounter_id: int) -> Iterator[LoadedFight]:
    """The fight, which nobody else can change until the block ends."""
    with transaction.atomic():
        yield load_fight(member, encounter_id, lock=True)


def unlocked_if_possible(
    member: Member, encounter_id: int, act: Callable[[LoadedFight], None]
) -> None:
    """For an `act` that writes nothing but its step. It is run again, locked, if it is overtaken.

    A crowd's round takes a while, and SQLite's lock would keep every other campaign waiting.
    """
    try:
        act(replace(load_fight(member, encounter_id), unlocked=True))
    except (_Reseated, IntegrityError):  # Another step has taken its number.
        with locked(member, encounter_id) as loaded:
            act(loaded)


@contextmanager
def stepping(
    loaded: LoadedFight, member: Member | None, move: Move, receipt: str = ""
) -> Iterator[Referee]:
    """Record whatever the block has the referee do as the next step of a locked fight."""
    step = _next_step(loaded, member, move)
    referee = Referee(loaded.system, loaded.record, dict(loaded.sheets), loaded.seating())
    if move == Move.START:
        referee.openings.append(loaded.record.now)
    before, loaded.record.choices = loaded.record.now, {}
    yield referee
    number_newly_seen(loaded, before, referee)
    step.receipt = receipt
    step.entries, step.openings = pack_entries(referee.entries), pack_openings(referee.openings)
    after = replace(loaded, step=step, sheets=referee.sheets)
    after.entries = referee.entries  # No need to read back what has just been packed.
    step.record = pack_record(loaded.record)
    with transaction.atomic(savepoint=loaded.unlocked):
        if loaded.unlocked:
            _lock_as_read(loaded, referee.seating)
        store_sheets(
            loaded.encounter, {k: v for k, v in referee.sheets.items() if k not in loaded.sheets}
        )
        _append(after, was_ended=False)


def _lock_as_read(loaded: LoadedFight, seating: Seating) -> None:
    encounter = loaded.encounter
    if not _fight(encounter.campaign_id, encounter.pk, is_gm=True, lock=True):
        raise Http404
    now = replace(loaded, attendance=Attendance.at(encounter.campaign_id)).seating()
    if (now.gm, now.players, now.absent) != (seating.gm, seating.players, seating.absent):
        raise _Reseated


def _next_step(loaded: LoadedFight, member: Member | None, move: Move) -> Step:
    def latest_on(action: int) -> Step:
        return loaded.encounter.steps.filter(stands_on=action).latest("number")

    step = step_after(loaded.step, move, latest_on)
    step.member = member
    return step


def log_roll(loaded: LoadedFight, member: Member, entry: LogEntry) -> None:
    step = _next_step(loaded, member, Move.ROLL)
    step.entries = pack_entries([entry])
    _append(replace(loaded, step=step), was_ended=False)


def undo(member: Member, encounter_id: int, seen: int | None = None) -> None:
    """`seen` is the step that the GM was looking at, so that he never undoes one unseen."""
    with locked(member, encounter_id) as loaded:
        check_seen(loaded, seen)
        step = _next_step(loaded, member, Move.UNDO)
        loaded.encounter.steps.filter(number=loaded.step.stands_on).update(undone=True)
        _restore(loaded, step)


def redo(member: Member, encounter_id: int, seen: int | None = None) -> None:
    with locked(member, encounter_id) as loaded:
        check_seen(loaded, seen)
        step = _next_step(loaded, member, Move.REDO)
        loaded.encounter.steps.filter(number=step.stands_on).update(undone=False)
        _restore(loaded, step)


def check_seen(loaded: LoadedFight, seen: int | None) -> None:
    """Rolls from the tray change nothing, so he may have missed those."""
    if seen in (None, loaded.step.number):
        return
    latest = loaded.encounter.steps.exclude(move=Move.ROLL).latest("number")
    if not latest.number <= seen <= loaded.step.number:
        raise Refused("Something has just happened. Look at it, then try again.")


def _restore(loaded: LoadedFight, step: Step) -> None:
    record = record_of(loaded.encounter.steps.get(number=step.stands_on))
    for prompt in record.prompts if step.move == Move.UNDO else ():
        prompt.draft = loaded.record.choices.get(prompt.key, prompt.draft)
    advise_afresh(replace(loaded, record=record))
    renew_ids(record.prompts, loaded.record.prompts if loaded.record.start == record.start else [])
    _move_later_rolls(loaded.encounter, step.stands_on, record.now.round)
    _append(replace(loaded, step=step, record=record), was_ended=loaded.step.ended)


def _move_later_rolls(encounter: Encounter, after: int, round_: int) -> None:
    """Rolls from the tray outlast an undo, and would put the log's rounds out of order."""
    rolls = encounter.steps.filter(move=Move.ROLL, number__gt=after).exclude(round=round_)
    for roll in rolls.defer("record"):
        entries = [replace(entry, round=round_) for entry in entries_of(roll)]
        encounter.steps.filter(pk=roll.pk).update(round=round_, entries=pack_entries(entries))


def _append(loaded: LoadedFight, *, was_ended: bool) -> None:
    step = loaded.step
    step.encounter, step.record = loaded.encounter, step.record or pack_record(loaded.record)
    step.round = loaded.record.now.round
    step.save(force_insert=True)
    if step.ended != was_ended:
        if step.ended:
            write_back(loaded)
        else:
            take_up_again(loaded)
        loaded.encounter.status = Status.ENDED if step.ended else Status.RUNNING
        loaded.encounter.save(update_fields=["status", "revisions"])
        write_wound_histories(loaded)
    announce(loaded)
