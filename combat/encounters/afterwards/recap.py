"""How a fight went, and what each fighter did in it."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.encounters.afterwards.course import Course, courses, falls, glimpse
from combat.encounters.afterwards.past import looking_back, telling_steps
from combat.encounters.afterwards.tally import Tally, tallies
from combat.encounters.sight import board
from combat.encounters.sight.viewer import Viewer
from combat.encounters.storage import bare_entries_of, openings_of
from combat.rules.common import counted


@dataclass(frozen=True)
class Recap:
    progress: board.Progress
    outcome: str
    courses: Sequence[Course]
    sides: Sequence[board.Side]
    tallies: dict[int, Tally]
    """For each fighter of `sides`, by id."""


def recap(viewer: Viewer) -> Recap:
    scene, steps = viewer.scene, list(telling_steps(viewer.scene))
    moments = [glimpse(looking_back(viewer, then)) for step in steps for then in openings_of(step)]
    moments.append(glimpse(viewer))
    counts = tallies(e for step in steps for e in bare_entries_of(step) if viewer.reads(e))
    for fighter, round_ in falls(moments).items():
        counts[fighter].fell = max(round_, counts[fighter].fell or 0)
    progress = board.progress(viewer)
    return Recap(
        progress=progress,
        outcome=outcome(progress),
        courses=courses(moments, scene.encounter.sides),
        sides=board.sides(viewer),
        tallies={fighter: counts[fighter] for fighter in moments[-1]},
    )


def outcome(progress: board.Progress) -> str:
    rounds = counted(progress.round, "round")
    if progress.winner:
        return f"Victory for {progress.winner}, in {rounds}."
    if progress.ended:
        return f"Ended with no victor, after {rounds}."
    return f"Still being fought, in round {progress.round}."
