"""Where entrants stand on an encounter's field."""

from collections.abc import Iterable

from combat.encounters.models import Encounter, Entrant
from combat.rules.field.battlefield import Battlefield
from combat.rules.field.placing import Band, Occupancy, place_named


def starts_hidden(entrant: Entrant, field: Battlefield | None) -> bool:
    return entrant.hidden or (field is not None and place_named(field, entrant.place).hidden)


def band_of(entrant: Entrant, field: Battlefield) -> Band:
    takes_no_room = entrant.out_of_melee or starts_hidden(entrant, field)
    return Band(entrant.side, 0 if takes_no_room else entrant.count, entrant.joins)


def occupancy(field: Battlefield, entrants: Iterable[Entrant]) -> Occupancy:
    return Occupancy(field, ((entrant.place, band_of(entrant, field)) for entrant in entrants))


def start_of(encounter: Encounter, side: int, field: Battlefield) -> str:
    """The first place, unless another was chosen that a running fight's field still has."""
    starts: list[str] = encounter.starts or [""]
    start = starts[min(side, len(starts) - 1)]
    return place_named(field, start if start in field.named else "").name


def put_with_his_side(encounter: Encounter, entrant: Entrant, taken: Occupancy) -> None:
    """Or as near as there is room."""
    entrant.place = start_of(encounter, entrant.side, taken.field)
    entrant.place = taken.take_near(entrant.place, band_of(entrant, taken.field), encounter.starts)


def check_room(field: Battlefield | None, entrants: Iterable[Entrant]) -> None:
    if field is not None:
        taken = Occupancy(field)
        for entrant in entrants:
            taken.take(entrant.place, band_of(entrant, field))
