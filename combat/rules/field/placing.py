"""Putting fighters on a field before they fight, with no more in a place than it has room for."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

from combat.rules.core.errors import FieldError
from combat.rules.field.battlefield import Battlefield, Place


class Band(NamedTuple):
    """So many of one side who come to a place together."""

    side: int
    heads: int = 1
    """Those who take up room, which the hidden and the fallen do not."""
    joins: int | None = 1
    """A later wave is counted apart, since those before it may have moved on."""


def place_named(field: Battlefield | None, name: str) -> Place:
    """With no name, the first that is not hidden."""
    if field is None:
        raise FieldError("place", "There is no field, so there are no places.")
    if place := field.named.get(name or field.first_place):
        return place
    listed = ", ".join(field.named)
    raise FieldError("place", f"There is no place called “{name[:60]}”, only {listed}.")


class Occupancy:
    def __init__(self, field: Battlefield, placed: Iterable[tuple[str, Band]] = ()) -> None:
        self.field = field
        self._heads = Counter[tuple[str, int, int | None]]()
        for name, band in placed:
            self._add(place_named(field, name), band)

    def take(self, name: str, band: Band) -> None:
        """Refuses a place that does not exist, or has no room for them."""
        place = place_named(self.field, name)
        if not self._fits(place, band):
            words = f"has room for {place.room} of each side, not {self._with(place, band)}"
            raise FieldError("place", f"“{place.name}” {words}.")
        self._add(place, band)

    def take_near(self, name: str, band: Band, shunned: Collection[str] = ()) -> str:
        """That place if it has room, or the best that has. With none, that place all the same."""
        wanted = place_named(self.field, name)
        beside = {
            end
            for way in self.field.ways
            if way.kind != "gap" and wanted.name in way.between
            for end in way.between
        }
        others = (place for place in self.field.places if not place.hidden)
        in_order = sorted(others, key=lambda p: (p.name in shunned, p.name not in beside))
        place = next((each for each in (wanted, *in_order) if self._fits(each, band)), wanted)
        self._add(place, band)
        return place.name

    def _add(self, place: Place, band: Band) -> None:
        self._heads[place.name, band.side, band.joins] += band.heads

    def _with(self, place: Place, band: Band) -> int:
        return self._heads[place.name, band.side, band.joins] + band.heads

    def _fits(self, place: Place, band: Band) -> bool:
        return place.room is None or not band.heads or self._with(place, band) <= place.room
