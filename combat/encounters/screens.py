"""Renders the regions of the fight page: once for each audience, but for a member's own."""

from collections.abc import Callable, Hashable, Sequence
from functools import cache
from hashlib import blake2b
from typing import Any

from django.template import engines
from django.template.backends.jinja2 import Jinja2
from django.urls import reverse

from characters.campaigns.models import Member
from combat.encounters.scene import Scene
from combat.encounters.sight import board, log
from combat.encounters.sight.console import console
from combat.encounters.sight.desk import desk
from combat.encounters.sight.viewer import Viewer


@cache
def macros(name: str) -> Any:
    backend = engines["jinja2"]
    assert isinstance(backend, Jinja2)
    return backend.env.get_template(f"encounters/{name}.html").module


def partial(id_: str, html: str, swap: str = "innerMorph") -> str:
    return f'<hx-partial id="{id_}" hx-swap="{swap}">{html}</hx-partial>'


class Screens:
    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self._made: dict[Hashable, Any] = {}

    @property
    def address(self) -> str:
        """The fight's own, which begins that of each of its actions."""
        encounter = self.scene.encounter
        ids = [encounter.campaign_id, encounter.pk]
        address: str = self._once("address", lambda: reverse("encounters:fight", args=ids))
        return address

    def regions(self, member: Member) -> dict[str, str]:
        shared: dict[str, str] = self._once(
            ("shared", member.is_gm), lambda: self._shared(member.is_gm)
        )
        return shared | self._personal(member)

    def log(self, is_gm: bool) -> tuple[str, int]:
        """The recent lines, and the round that they end in."""

        def render() -> tuple[str, int]:
            page = log.recent(Viewer(self.scene, is_gm))
            return macros("log").page(page, self.address), _last_round(page.lines, 0)

        whole: tuple[str, int] = self._once(("log", is_gm), render)
        return whole

    def new_lines(self, is_gm: bool, after_round: int) -> tuple[str, int]:
        def render() -> tuple[str, int]:
            lines = log.lines_of(Viewer(self.scene, is_gm), self.scene.step)
            return macros("log").lines(lines, after_round).strip(), _last_round(lines, after_round)

        latest: tuple[str, int] = self._once(("lines", is_gm, after_round), render)
        return latest

    def wording(self, is_gm: bool) -> object:
        """When this changes, so may the words of lines already sent."""
        viewer = Viewer(self.scene, is_gm)
        seen = filter(viewer.sees, self.scene.record.now.combatants)
        return self._once(
            ("wording", is_gm), lambda: [(viewer.name(f), viewer.knows(f)) for f in seen]
        )

    def version(self, member: Member) -> str:
        """Names all that his page shows, so that a page just loaded is not sent it all again."""
        everything = "".join([*self.regions(member).values(), self.log(member.is_gm)[0]])
        return blake2b(everything.encode(), digest_size=8).hexdigest()

    def _shared(self, is_gm: bool) -> dict[str, str]:
        viewer = Viewer(self.scene, is_gm)
        return {
            "progress": macros("board").progress(board.progress(viewer)),
            "board": macros("board").sides(board.sides(viewer), is_gm),
        }

    def _personal(self, member: Member) -> dict[str, str]:
        viewer = Viewer.of(self.scene, member)
        wanted = desk(viewer, member)
        if member.is_gm:
            state = console(viewer)
            return {
                "tools": macros("console").tools(state, member, self.address),
                "desk": macros("console").desk(wanted, state, member, self.address),
            }
        own = [board.token(viewer, self.scene.fight.fighters[f]) for f in sorted(viewer.own)]
        ended = self.scene.step.ended
        return {
            "own": macros("player").own(own),
            "desk": macros("player").desk(wanted, member, len(own), ended, self.address),
        }

    def _once(self, key: Hashable, make: Callable[[], Any]) -> Any:
        if key not in self._made:
            self._made[key] = make()
        return self._made[key]


def _last_round(lines: Sequence[log.Line], otherwise: int) -> int:
    return next((line.round for line in reversed(lines) if line.round), otherwise)
