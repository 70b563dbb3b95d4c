"""Renders the regions of the fight page: once for each audience, but for a member's own."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, Literal, TypeVar

from django.urls import reverse

from characters.campaigns.models import Member
from combat.encounters.fight.loading import LoadedFight
from combat.encounters.live.boards import arena
from combat.encounters.live.pieces import Piece, macros
from combat.encounters.live.tiles import tiles
from combat.encounters.visibility import board, log
from combat.encounters.visibility.abridging import abridged
from combat.encounters.visibility.board import Side, Token
from combat.encounters.visibility.console import console
from combat.encounters.visibility.crowds import Crowd, gathered
from combat.encounters.visibility.desk import Asked, awaited, desk
from combat.encounters.visibility.field import known_field
from combat.encounters.visibility.maps import map_for
from combat.encounters.visibility.rulings import ruling_cards
from combat.encounters.visibility.surroundings import surroundings
from combat.encounters.visibility.viewer import Viewer

Audience = Literal["gm", "player", "screen"]
Drawings = dict[Hashable, tuple[tuple[object, ...], str]]
"""Pieces of one campaign's pages as they were last drawn, each with what it was drawn from."""
T = TypeVar("T")

CROWD_OF_ORDERS = 3
ROWS_UNFOLDED = 8


def hx_partial(id_: str, html: str, swap: str = "innerMorph") -> str:
    return f'<hx-partial id="{id_}" hx-swap="{swap}">{html}</hx-partial>'


def audience_of(member: Member | None) -> Audience:
    if member is None:
        return "screen"
    return "gm" if member.is_gm else "player"


class Screens:
    def __init__(self, loaded: LoadedFight, drawings: Drawings | None = None) -> None:
        self.loaded = loaded
        self._drawings = {} if drawings is None else drawings
        self._made: dict[Hashable, Any] = {}

    @cached_property
    def address(self) -> str:
        """The fight's own, which begins that of each of its actions."""
        encounter = self.loaded.encounter
        return reverse("encounters:fight", args=[encounter.campaign_id, encounter.pk])

    def regions(self, member: Member | None) -> dict[str, str]:
        """All but the board and the log. With no member, those of the shared screen."""
        viewer = self._viewer(audience_of(member))
        state = self._once(("state", viewer.is_gm), lambda: board.progress(viewer))
        progress = self._once(("progress", viewer.is_gm), lambda: macros("board").progress(state))
        if member is None:
            waiting = awaited(viewer, self.loaded.record.prompts)
            over = state.ended or (state.decided and not waiting)
            return {
                "progress": progress,
                "scene": macros("stage").scene(state, self._sides(is_gm=False), over),
                "desk": macros("player").waiting(waiting, state.ended),
            }
        return {"progress": progress} | self._once(member.pk, lambda: self._personal(member))

    def board(self, audience: Audience) -> Piece:
        def token(token: Token, *manner: object) -> str:
            return self._drawn((audience, token.id), macros("tokens").token, token, *manner)

        def tile(token: Token, crowd: str) -> str:
            return self._drawn((audience, token.id), macros("tiles").tile, token, crowd)

        def render() -> Piece:
            sides = self._sides(is_gm=audience == "gm")
            field = known_field(self._viewer(audience))
            if audience == "player":
                return tiles(sides, field, tile)
            return arena(
                sides,
                field,
                map_for(self._viewer(audience)),
                choosable=audience == "gm",
                token=token,
            )

        return self._once(("board", audience), render)

    def log(self, audience: Audience) -> tuple[str, int]:
        """The recent lines, and the round that they end in."""

        def render() -> tuple[str, int]:
            page = log.recent(self._viewer(audience))
            return macros("log").page(page, self.address, audience), _last_round(page.lines, 0)

        return self._once(("log", audience), render)

    def new_lines(self, audience: Audience, after_round: int) -> tuple[str, int]:
        def render() -> tuple[str, int]:
            lines = log.lines_of(self._viewer(audience), self.loaded.step)
            html = macros("log").lines(lines, after_round, audience).strip()
            return html, _last_round(lines, after_round)

        return self._once(("lines", audience, after_round), render)

    def wording(self, audience: Audience) -> Hashable:
        """When this changes, so may the words of lines already sent."""
        viewer = self._viewer(audience)
        seen = filter(viewer.sees, self.loaded.record.now.combatants)
        return self._once(
            ("wording", audience), lambda: tuple((viewer.name(f), viewer.knows(f)) for f in seen)
        )

    def _sides(self, *, is_gm: bool) -> list[Side]:
        viewer = self._viewer("gm" if is_gm else "player")
        return self._once(("sides", is_gm), lambda: board.sides(viewer, brief=True))

    def _viewer(self, audience: Audience) -> Viewer:
        return self._once(("viewer", audience), lambda: Viewer(self.loaded, audience == "gm"))

    def _personal(self, member: Member) -> dict[str, str]:
        viewer = Viewer.of(self.loaded, member)
        wanted = desk(viewer, member)
        if member.is_gm:
            tokens = {t.id: t for side in self._sides(is_gm=True) for t in side.fighters}
            state, rulings = console(viewer), ruling_cards(viewer)
            rows = _rows([p for p in wanted.prompts if not (p.is_roll or p.id in rulings)])
            cards = macros("ruling").cards(rulings.values(), self.address)
            return {
                "acting": macros("acting").acting(board.acting(viewer), self.address),
                "tools": macros("console").tools(state, wanted, member, self.address),
                "desk": cards
                + macros("console").desk(wanted, rows, tokens, state, member, self.address),
            }
        own = [board.token(viewer, self.loaded.fight.fighters[f]) for f in sorted(viewer.own)]
        around, ended = surroundings(viewer), self.loaded.step.ended
        return {
            "own": self._drawn(("own", member.pk), macros("player").own, own, around),
            "desk": macros("player").desk(wanted, member, len(own), ended, self.address),
        }

    def _drawn(self, piece: Hashable, macro: Callable[..., str], *arguments: object) -> str:
        """Most pieces are as they were a step ago, and comparing takes less time than drawing."""
        last = self._drawings.get(piece)
        if last is None or last[0] != arguments:
            last = self._drawings[piece] = arguments, macro(*arguments)
        return last[1]

    def _once(self, key: Hashable, make: Callable[[], T]) -> T:
        if key not in self._made:
            self._made[key] = make()
        made: T = self._made[key]
        return made


def _rows(choices: Sequence[Asked]) -> list[Crowd[Asked]]:
    """A row shows the controls of its first member."""
    least = CROWD_OF_ORDERS if len(choices) > ROWS_UNFOLDED else ROWS_UNFOLDED + 1
    rows = gathered(choices, least, lambda prompt: (prompt.side, prompt.verb))
    # A crowd comes first, since its row has no other way to give them all one target.
    leaders = [row.members[0] for row in sorted(rows, key=lambda row: -len(row.members))]
    shown = {prompt.id: prompt for prompt in abridged(leaders)}
    return [Crowd(row.name, [shown.get(one.id, one) for one in row.members]) for row in rows]


def _last_round(lines: Sequence[log.Line], otherwise: int) -> int:
    return next((line.round for line in reversed(lines) if line.round), otherwise)
