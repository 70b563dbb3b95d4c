"""The fighters as the GM's screen, the shared screen and a replay draw them."""

from collections.abc import Callable, Sequence
from functools import partial

from combat.encounters.live.pieces import Piece, macros
from combat.encounters.visibility.board import Side, Token
from combat.encounters.visibility.crowds import gathered

DrawToken = Callable[[Token, str, bool], str]
"""Given the name of his group, and whether he can be chosen."""


def arena(sides: Sequence[Side], *, choosable: bool, token: DrawToken | None = None) -> Piece:
    """Each side faces the others."""
    draw = macros("tokens")
    token = token or draw.token

    def area(id_: str, shape: object, tokens: Sequence[Token], frame: Callable[..., str]) -> Piece:
        groups, inside = gathered(tokens, 2, lambda one: one.side), []
        for group in groups:
            if group.name:
                inside.append(
                    Piece.of(f"group-{group.members[0].id}", draw.tally(group, choosable))
                )
            inside += [
                Piece.of(f"fighter-{one.id}", token(one, group.name, choosable))
                for one in group.members
            ]
        sizes = [(len(group.members), group.members[0].side) for group in groups]
        return Piece(id_, (shape, sizes), partial(frame, groups), inside)

    def team(side: Side) -> Piece:
        return area(f"side-{side.number}", side.name, side.fighters, partial(draw.team, side))

    return Piece("board", None, draw.teams, [*map(team, sides)])
