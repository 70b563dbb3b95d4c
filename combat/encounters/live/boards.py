"""The fighters as the GM's screen, the shared screen and a replay draw them."""

from collections.abc import Callable, Sequence
from functools import partial

from characters.pictures.models import Picture
from combat.encounters.field_layout import Spot, lay_out
from combat.encounters.live.pieces import Piece, macros
from combat.encounters.visibility.board import Side, Token
from combat.encounters.visibility.crowds import gathered
from combat.rules.field.battlefield import Battlefield

DrawToken = Callable[[Token, str, bool, bool], str]
"""Given the name of his group, whether he can be chosen, and whether to draw his figure."""

MOST_WITH_FIGURES = 24


def arena(
    sides: Sequence[Side],
    field: Battlefield | None,
    picture: Picture | None,
    *,
    choosable: bool,
    token: DrawToken | None = None,
) -> Piece:
    """Each in his place, or with no field, each side facing the others."""
    draw = macros("tokens")
    token = token or draw.token
    everyone = [one for side in sides for one in side.fighters]
    figures = len(everyone) <= MOST_WITH_FIGURES

    def area(id_: str, shape: object, tokens: Sequence[Token], frame: Callable[..., str]) -> Piece:
        groups, inside = gathered(tokens, 2, lambda one: one.side), []
        for group in groups:
            if group.name:
                tally = draw.tally(group, choosable)
                inside.append(Piece.of(f"group-{group.members[0].id}", tally))
            inside += [
                Piece.of(f"fighter-{one.id}", token(one, group.name, choosable, figures))
                for one in group.members
            ]
        sizes = [(len(group.members), group.members[0].side) for group in groups]
        return Piece(id_, (shape, sizes), partial(frame, groups), inside)

    def team(side: Side) -> Piece:
        return area(f"side-{side.number}", side.name, side.fighters, partial(draw.team, side))

    def place(spot: Spot) -> Piece:
        there = [one for one in everyone if one.place == spot.place.name]
        return area(f"place-{spot.index}", spot, there, partial(draw.occupied, spot, choosable))

    if field is None:
        return Piece("board", None, draw.teams, [*map(team, sides)])
    layout = lay_out(field, stretch=picture is None)
    frame = partial(draw.places, layout, picture)
    return Piece("board", (layout.links, picture), frame, [*map(place, layout.spots)])
