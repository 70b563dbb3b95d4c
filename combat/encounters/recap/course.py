"""Each side's strength round by round, judged by what anyone can see of its fighters."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from combat.encounters.visibility.board import TokenCondition, condition_of
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.display import Harm

STANDING = ("fit", "hurt")
WORTH = {Harm.NONE: 1.0, Harm.LIGHT: 0.75, Harm.SERIOUS: 0.5, Harm.GRAVE: 0.25}


class Glimpse(NamedTuple):
    side: int
    condition: TokenCondition
    harm: Harm

    @property
    def stands(self) -> bool:
        return self.condition in STANDING


Moment = Mapping[int, Glimpse]
"""The fighters in sight, by id."""


@dataclass(frozen=True)
class Course:
    """One side's. Each list has the start, and then the end of every round."""

    side: int
    name: str
    strength: Sequence[float]
    standing: Sequence[int]


def glimpse(viewer: Viewer) -> Moment:
    moment = {}
    for fighter in viewer.loaded.fight.fighters.values():
        if viewer.on_board(fighter.id):
            look = fighter.appearance()
            moment[fighter.id] = Glimpse(fighter.side, condition_of(fighter, look), look.harm)
    return moment


def courses(moments: Sequence[Moment], names: Sequence[str]) -> list[Course]:
    sides = sorted({one.side for moment in moments for one in moment.values()})
    return [_course(moments, side, names[side]) for side in sides]


def _course(moments: Sequence[Moment], side: int, name: str) -> Course:
    worth = [
        [WORTH[one.harm] for one in moment.values() if one.side == side and one.stands]
        for moment in moments
    ]
    return Course(side, name, [sum(each) for each in worth], [len(each) for each in worth])


def falls(moments: Sequence[Moment]) -> dict[int, int]:
    """For each who was seen to stand and then to be out of the fight, the last round of that."""
    return {
        fighter: round_
        for round_ in range(1, len(moments))
        for fighter, one in moments[round_].items()
        if not one.stands and (before := moments[round_ - 1].get(fighter)) and before.stands
    }
