"""A portrait or a chosen emblem is as secret as its owner's true name."""

from characters.pictures.emblems import Face
from combat.encounters.visibility.viewer import Viewer


def face_of(viewer: Viewer, fighter: int, holds: str | None = None) -> Face:
    """`holds` is what the viewer sees in his hand, where that is already worked out."""
    if not viewer.sees(fighter):
        return Face.of("", "")
    veil, name = viewer.veil(fighter), viewer.name(fighter)
    if holds is None:
        appearance = viewer.loaded.fight.fighters[fighter].appearance()
        holds = (veil.look(appearance) if veil else appearance).holds
    if veil or not (kept := viewer.loaded.encounter.faces.get(str(fighter))):
        return Face.of(name, holds)
    return Face.of(name, holds, kept["emblem"], kept["portrait"])
