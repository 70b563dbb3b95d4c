"""One round of a fight: its lines, and the board as it left it."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.http import Http404

from combat.encounters.fight.storage import openings_of
from combat.encounters.models import Move
from combat.encounters.recap.past import looking_back, telling_steps
from combat.encounters.visibility import board, log
from combat.encounters.visibility.field import known_field
from combat.encounters.visibility.viewer import Viewer
from combat.rules.field.battlefield import Battlefield


@dataclass(frozen=True)
class Replay:
    round: int
    """0 for the line-up before the first round."""
    last_round: int
    sides: Sequence[board.Side]
    field: Battlefield | None
    lines: Sequence[log.Line]


def replay(viewer: Viewer, round_: int) -> Replay:
    now = viewer.loaded.record.now
    if not 0 <= round_ <= now.round:
        raise Http404
    telling = telling_steps(viewer.loaded)
    # The step that finishes a round already stands in a later one.
    later = telling.filter(round__gt=round_).exclude(move=Move.ROLL)
    steps = [*telling.filter(round=round_), *later[:1]]
    next_opening = (o for step in steps[-1:] for o in openings_of(step) if o.round == round_ + 1)
    lines = [line for line in log.told_in(viewer, steps) if line.round == round_]
    then = looking_back(viewer, next(next_opening, now))
    return Replay(round_, now.round, board.sides(then), known_field(then), lines)
