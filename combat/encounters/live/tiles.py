"""The fighters as a player's phone draws them: by side, or on a field by place."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from combat.encounters.live.pieces import Piece, macros
from combat.encounters.visibility.board import Side, Token
from combat.encounters.visibility.crowds import gathered
from combat.rules.field.battlefield import Battlefield, Place

CROWD = 9


def tiles(
    sides: Sequence[Side], field: Battlefield | None, tile: Callable[[Token, str], str]
) -> Piece:
    """`tile` draws a fighter, given the name of his crowd."""
    draw = macros("tiles")

    def team(id_: str, side: Side) -> Piece:
        crowds, inside = gathered(side.fighters, CROWD), []
        for crowd in crowds:
            if crowd.name:
                inside.append(Piece.of(f"crowd-{crowd.members[0].id}", draw.tally(crowd)))
            inside += [
                Piece.of(f"fighter-{one.id}", tile(one, crowd.name)) for one in crowd.members
            ]
        shape = side.name, [(crowd.name, len(crowd.members)) for crowd in crowds]
        return Piece(id_, shape, lambda drawn: draw.team(id_, side, crowds, drawn), inside)

    def area(number: int, place: Place) -> Piece:
        teams = [
            team(f"side-{side.number}-at-{number}", replace(side, fighters=there))
            for side in sides
            if (there := [one for one in side.fighters if one.place == place.name])
        ]
        return Piece(f"place-{number}", place, partial(draw.place, number, place), teams)

    if field:
        pieces = [area(number, place) for number, place in enumerate(field.places)]
    else:
        pieces = [team(f"side-{side.number}", side) for side in sides]
    return Piece("board", None, draw.board, pieces)
