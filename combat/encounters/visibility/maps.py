"""The picture that a fight's field is drawn on."""

from characters.pictures.models import Picture
from combat.encounters.visibility.viewer import Viewer


def map_for(viewer: Viewer) -> Picture | None:
    """Its address cannot be guessed, so it is secret until a page is given it here."""
    encounter = viewer.loaded.encounter
    return encounter.map_picture() if viewer.is_gm or encounter.map_shown else None
