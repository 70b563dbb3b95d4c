"""Lays out the chart of a fight's course. Places are percentages of the plot, from its top left."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil

from combat.encounters.recap.course import Course

MOST_ROUNDS_MARKED = 10
MOST_LEVELS = 5


@dataclass(frozen=True)
class Trace:
    course: Course
    points: Sequence[tuple[float, float]]
    marked: Sequence[tuple[float, float]]


@dataclass(frozen=True)
class Chart:
    traces: Sequence[Trace]
    rounds: Sequence[tuple[int, float]]
    """The rounds that are labelled, each with its place. Round 0 is the start."""
    levels: Sequence[tuple[int, float]]


def chart(courses: Sequence[Course]) -> Chart | None:
    last = max((len(course.strength) - 1 for course in courses), default=0)
    if not last:
        return None
    strongest = max(1, *(max(course.strength) for course in courses))
    rise = _tidy_step(strongest, MOST_LEVELS)
    top = rise * ceil(strongest / rise)
    labelled = range(0, last + 1, _tidy_step(last, MOST_ROUNDS_MARKED))
    traces = []
    for course in courses:
        points = [(_share(n, last), _share(top - s, top)) for n, s in enumerate(course.strength)]
        traces.append(Trace(course, points, [points[n] for n in sorted({*labelled, last})]))
    return Chart(
        traces,
        [(round_, _share(round_, last)) for round_ in labelled],
        [(level, _share(top - level, top)) for level in range(0, top + 1, rise)],
    )


def _tidy_step(span: float, most: int) -> int:
    """The least of 1, 2, 5, 10, 20 and so on that crosses the span in so many steps."""
    steps = (int(digit * 10**power) for power in count() for digit in (1, 2, 5))
    return next(step for step in steps if span <= step * most)


def _share(part: float, whole: int) -> float:
    return round(100 * part / whole, 2)
