"""What a GM should know before starting an encounter."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from combat.encounters.fight.places import check_room
from combat.encounters.fight.starting import prepared_fight
from combat.encounters.models import Encounter, Entrant
from combat.rules.core.errors import Refused
from combat.rules.core.fight import AnyFight


@dataclass(frozen=True)
class Readiness:
    missing: str
    """Why it can be neither started nor rehearsed."""
    held: dict[int, list[str]]
    """Who is in another fight, by its id. Until that ends, this one can only be rehearsed."""
    warnings: list[str]

    @staticmethod
    def of(encounter: Encounter, entrants: Sequence[Entrant]) -> "Readiness":
        held: dict[int, list[str]] = {}
        for character in (entrant.character for entrant in entrants):
            if character.held_by is not None:
                held.setdefault(character.held_by, []).append(character.name)
        fight, missing = prepared_fight(encounter, entrants), _missing(encounter, entrants)
        warnings = [*_fallen(fight), *([] if missing else _no_contest(encounter, fight))]
        return Readiness(missing, held, warnings)


def _missing(encounter: Encounter, entrants: Sequence[Entrant]) -> str:
    manned = {entrant.side for entrant in entrants}
    if len(manned) > 1:
        return _crowding(encounter, entrants)
    if not manned:
        return "Add fighters to two sides."
    empty = next(name for side, name in enumerate(encounter.sides) if side not in manned)
    return f"Add someone to “{empty}”: a fight needs two sides."


def _crowding(encounter: Encounter, entrants: Sequence[Entrant]) -> str:
    """One who is restored from the bin may come back to a place that has filled up."""
    try:
        check_room(encounter.battlefield, entrants)
    except Refused as reason:
        return str(reason)
    return ""


def _fallen(fight: AnyFight) -> Iterator[str]:
    fallen = [fighter for fighter in fight.fighters.values() if fighter.down]
    for word, dead in (("dead", True), ("down", False)):
        if names := [fighter.name for fighter in fallen if fighter.dead == dead]:
            yield f"{', '.join(names)} {'is' if len(names) == 1 else 'are'} {word}."


def _no_contest(encounter: Encounter, fight: AnyFight) -> Iterator[str]:
    if fight.decided:
        yield "Fewer than two sides can fight at the start, so it would be over at once."
    elif encounter.campaign.rules.is_stalemate(fight):
        yield "Neither side can hurt the other, with any luck or any weapon that they carry."
