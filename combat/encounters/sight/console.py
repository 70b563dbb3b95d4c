"""What only a GM is told about the state of a fight."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.encounters.sight.viewer import Viewer


@dataclass(frozen=True)
class Console:
    step: int
    can_undo: bool
    can_redo: bool
    simultaneous: bool
    staged: bool
    """Whether further choices follow the first of a round."""
    rehearsal: bool
    ended: bool
    decided: bool
    truce: bool
    stalemate: bool
    lingering: Sequence[str]
    """What is still to be played out: "Mira is bleeding"."""


def console(viewer: Viewer) -> Console:
    assert viewer.is_gm
    scene, system, fight = viewer.scene, viewer.scene.system, viewer.scene.fight
    return Console(
        step=scene.step.number,
        can_undo=scene.step.before is not None,
        can_redo=scene.step.after is not None,
        simultaneous=system.simultaneous,
        staged=system.staged,
        rehearsal=scene.encounter.rehearsal,
        ended=scene.step.ended,
        decided=fight.decided,
        truce=fight.truce,
        stalemate=not fight.decided and system.is_stalemate(fight),
        lingering=[f"{f.name} is {system.unsettled(f)}" for f in system.lingering(fight)],
    )
