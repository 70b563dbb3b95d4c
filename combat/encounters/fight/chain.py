"""How each step follows from the last: what it stands on, and what undo and redo would restore."""

from collections.abc import Callable
from datetime import timedelta

from combat.encounters.models import Move, Step
from combat.rules.core.errors import Refused

INSTANT = timedelta(microseconds=1)


def before_the_start() -> Step:
    return Step(number=0, stands_on=0)


def step_after(last: Step, move: Move, latest_on: Callable[[int], Step]) -> Step:
    """`latest_on` finds the latest step that stands on the action of that number."""
    step = Step(number=last.number + 1, move=move)
    step.taken = max(step.taken, last.taken + INSTANT)  # Even if the clock has been put back.
    if move == Move.UNDO:
        if last.before is None:
            raise Refused("There is nothing to undo.")
        _stand_with(step, latest_on(last.before))
        step.after = last.stands_on
    elif move == Move.REDO:
        if last.after is None:
            raise Refused("There is nothing to redo.")
        _stand_with(step, latest_on(last.after))
    elif last.ended:
        raise Refused("This fight has ended.")
    elif move == Move.ROLL:  # Only a line of the log, so undo and redo pass it by.
        _stand_with(step, last)
    else:
        step.stands_on, step.before = step.number, last.stands_on or None
        step.ended = move == Move.END
    return step


def _stand_with(step: Step, other: Step) -> None:
    step.stands_on, step.before, step.after = other.stands_on, other.before, other.after
    step.ended = other.ended
