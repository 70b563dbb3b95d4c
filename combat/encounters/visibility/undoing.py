"""What an undo took back or a redo brought again, in words that tell no more than the log did."""

from combat.encounters.fight.storage import bare_entries_of
from combat.encounters.models import Move, Step
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.events import Event

MOST_NAMED = 3


def announcement(viewer: Viewer, step: Step) -> str:
    """Nothing, to one who never learnt of the step."""
    steps = viewer.loaded.encounter.steps.defer("record", "openings")
    if step.move == Move.REDO:
        verb, subject = "redoes", steps.get(number=step.stands_on)
    else:
        undone = steps.filter(number=step.number - 1).values("stands_on")
        verb, subject = "undoes", steps.get(number__in=undone)
    if _is_secret(viewer, subject):
        return ""
    return f"The GM {verb} {_described(viewer, subject)}."


def _is_secret(viewer: Viewer, step: Step) -> bool:
    entries = bare_entries_of(step) if step.move == Move.CORRECTION else []
    return bool(entries) and not any(map(viewer.reads, entries))


def _described(viewer: Viewer, step: Step) -> str:
    if step.move == Move.END:
        return "the end of the fight"
    entries = [entry for entry in bare_entries_of(step) if viewer.reads(entry)]
    events = [(entry.round, entry.told.event()) for entry in entries]
    told = [(round_, event) for round_, event in events if _is_told(viewer, event)]
    if not told:
        member = viewer.loaded.attendance.members.get(step.member_id or 0)
        is_choice = step.move == Move.ANSWER and member and (viewer.is_gm or not member.is_gm)
        return f"{member.name}’s choice" if member and is_choice else "a step"
    round_, first = told[0]
    if step.move != Move.ANSWER:
        changed = _named(viewer, [event.who for _, event in told])
        return f"a change to {changed}" if changed else "a change to the fight"
    strikers = [blow[0] for _, event in told if (blow := event.blow())]
    actors = _named(viewer, strikers) or _named(viewer, [first.who])
    if viewer.loaded.system.is_simultaneous(viewer.loaded.fight.house) or not actors:
        return f"what happened in round {round_}"
    return f"what {actors} did in round {round_}"


class _Nameless:
    """Finds whether an event has a line, though it may name a latecomer who has been undone."""

    def __init__(self, viewer: Viewer) -> None:
        self._viewer = viewer

    def name(self, fighter: int) -> str:
        return ""

    def knows(self, fighter: int) -> bool:
        return _sees(self._viewer, fighter) and self._viewer.knows(fighter)


def _sees(viewer: Viewer, fighter: int) -> bool:
    return fighter in viewer.loaded.record.now.combatants and viewer.sees(fighter)


def _is_told(viewer: Viewer, event: Event) -> bool:
    """Undoing a reveal or an arrival puts him out of sight again, and the line with him."""
    in_sight = viewer.is_gm or not event.who or _sees(viewer, event.who)
    return in_sight and bool(event.sentence(_Nameless(viewer)))


def _named(viewer: Viewer, fighters: list[int]) -> str:
    names = [viewer.name(one) for one in dict.fromkeys(fighters) if _sees(viewer, one)]
    if len(names) > MOST_NAMED:
        names = [*names[: MOST_NAMED - 1], f"{len(names) - MOST_NAMED + 1} others"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
