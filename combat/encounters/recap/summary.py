"""How a fight went, and what each fighter did in it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from combat.encounters.fight.storage import bare_entries_of, openings_of
from combat.encounters.recap.blow_counts import BlowCount, count_blows
from combat.encounters.recap.course import Course, Moment, courses, falls, glimpse
from combat.encounters.recap.past import looking_back, telling_steps
from combat.encounters.visibility import board
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.wording import counted


@dataclass(frozen=True)
class Recap:
    progress: board.Progress
    outcome: str
    courses: Sequence[Course]
    sides: Sequence[board.Side]
    blow_counts: dict[int, BlowCount]
    """For each fighter of `sides`, by id."""


def recap(viewer: Viewer) -> Recap:
    loaded, steps = viewer.loaded, list(telling_steps(viewer.loaded))
    moments = [glimpse(looking_back(viewer, then)) for step in steps for then in openings_of(step)]
    moments.append(glimpse(viewer))
    counts = count_blows(e for step in steps for e in bare_entries_of(step) if viewer.reads(e))
    for fighter, round_ in falls(moments).items():
        counts[fighter].fell = max(round_, counts[fighter].fell or 0)
    progress = board.progress(viewer)
    return Recap(
        progress=progress,
        outcome=_outcome(progress, _deciding_round(moments, counts)),
        courses=courses(moments, loaded.encounter.sides),
        sides=board.sides(viewer),
        blow_counts={fighter: counts[fighter] for fighter in moments[-1]},
    )


def _deciding_round(moments: Sequence[Moment], counts: Mapping[int, BlowCount]) -> int:
    """When the last of the losers dropped out. Rounds of bleeding may have followed."""
    victors = {one.side for one in moments[-1].values() if one.stands}
    seen = {fighter: one.side for moment in moments for fighter, one in moment.items()}
    rounds = [counts[fighter].fell or 1 for fighter, side in seen.items() if side not in victors]
    for round_, opening in enumerate(moments[:-1], 1):
        if any(one.stands and one.side not in victors for one in opening.values()):
            rounds.append(round_)
    return max(rounds, default=1)


def _outcome(progress: board.Progress, deciding_round: int) -> str:
    if progress.winner:
        return f"Victory for {progress.winner}, in {counted(deciding_round, 'round')}."
    if progress.ended:
        return f"Ended with no victor, after {counted(progress.round, 'round')}."
    return f"Still being fought, in round {progress.round}."
