"""Fighters' ids, given so that no gap between two tells players of someone whom they cannot see."""

from collections.abc import Sequence
from random import Random

from django.utils.crypto import salted_hmac

from combat.encounters.fight.places import starts_hidden
from combat.encounters.models import Entrant
from combat.rules.core.limits import MOST_FIGHTERS
from combat.rules.field.battlefield import Battlefield

HALF = MOST_FIGHTERS // 2


def starts_unseen(entrant: Entrant, field: Battlefield | None) -> bool:
    return starts_hidden(entrant, field) or entrant.joins != 1


def fighter_ids(
    entrants: Sequence[Entrant], field: Battlefield | None, taken: set[int]
) -> list[int]:
    """One for each head. Those in sight count from 1, and the rest draw lots for the upper half."""
    upper = list(range(HALF + 1, MOST_FIGHTERS + 1))
    # Seeded, since each request for a part of a forecast lines the encounter up again.
    encounter = entrants[0].encounter_id if entrants else None
    Random(salted_hmac("fighter ids", str(encounter)).digest()).shuffle(upper)
    free = [id_ for id_ in [*range(1, HALF + 1), *upper] if id_ not in taken]
    ids = []
    for entrant in entrants:
        take = free[::-1] if starts_unseen(entrant, field) else free
        drawn = sorted(take[: entrant.count])
        free = [id_ for id_ in free if id_ not in drawn]
        ids += drawn
    return ids
