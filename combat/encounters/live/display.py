"""What one open page shows of a fight, and so what it must be sent next."""

from collections.abc import Hashable
from hashlib import blake2b

from characters.campaigns.models import Member
from combat.encounters.live.pieces import Piece
from combat.encounters.live.screens import Audience, Screens, audience_of, hx_partial
from combat.encounters.models import Move


def whole_page(screens: Screens, member: Member | None) -> dict[str, str]:
    """Every region by id. With no member, the shared screen's."""
    audience = audience_of(member)
    fighters, log = screens.board(audience).html, screens.log(audience)[0]
    return screens.regions(member) | {"board": fighters, "log": log}


def version_of(page: dict[str, str]) -> str:
    """Names what a page shows, so that one just loaded is not sent it all again."""
    return blake2b("".join(page.values()).encode(), digest_size=8).hexdigest()


class Display:
    def __init__(self) -> None:
        self.step = 0
        self._round = 0
        self._wording: Hashable = None
        self._regions: dict[str, str] = {}
        self._board: Piece | None = None

    def changes(self, screens: Screens, member: Member | None) -> str:
        """Only what differs, so that a secret change sends nothing at all."""
        audience, regions = audience_of(member), screens.regions(member)
        changes = [
            *(
                hx_partial(id_, html)
                for id_, html in regions.items()
                if self._regions.get(id_) != html
            ),
            *self._board_changes(screens.board(audience)),
            *self._log_changes(screens, audience),
        ]
        self.step, self._regions = screens.loaded.step.number, regions
        return "".join(changes)

    def _board_changes(self, board: Piece) -> list[str]:
        shown, self._board = self._board, board
        return [
            hx_partial(piece.id, piece.html, "innerMorph" if piece is board else "outerMorph")
            for piece in board.differences(shown)
        ]

    def _log_changes(self, screens: Screens, audience: Audience) -> list[str]:
        step, shown, self._wording = screens.loaded.step, self._wording, screens.wording(audience)
        taken = step.number - self.step
        html, round_ = screens.new_lines(audience, self._round) if taken == 1 else ("", self._round)
        # Undoing a secret step has no line, and takes none away.
        rewritten = html and step.move in (Move.UNDO, Move.REDO)
        if shown != self._wording or taken > 1 or rewritten:
            html, self._round = screens.log(audience)
            return [hx_partial("log", html)]
        self._round = round_
        return [hx_partial("log", html, "beforeend")] if html else []
