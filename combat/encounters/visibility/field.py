"""The field as a viewer may know it."""

from combat.encounters.visibility.viewer import Viewer
from combat.rules.field.battlefield import Battlefield


def known_field(viewer: Viewer) -> Battlefield | None:
    """Lay out only this, or a gap in the drawing would show where a hidden place is."""
    fight = viewer.loaded.fight
    if fight.field is None or viewer.is_gm:
        return fight.field
    stood_in = {f.place for f in fight.fighters.values() if viewer.on_board(f.id)}
    return fight.field.found(stood_in).in_sight()
