"""Parts of a page that can be sent alone."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from django.template import engines
from django.template.backends.jinja2 import Jinja2


@cache
def macros(name: str) -> Any:
    backend = engines["jinja2"]
    assert isinstance(backend, Jinja2)
    return backend.env.get_template(f"encounters/{name}.html").module


@dataclass(frozen=True)
class Piece:
    id: str
    shape: object
    """All that it is drawn from, but for the pieces inside it."""
    draw: Callable[[dict[str, str]], str]
    """Given those pieces by id, ready drawn."""
    inside: Sequence["Piece"] = ()

    @staticmethod
    def of(id_: str, html: str) -> "Piece":
        return Piece(id_, html, lambda _: html)

    @cached_property
    def html(self) -> str:
        return self.draw({piece.id: piece.html for piece in self.inside})

    def differences(self, shown: "Piece | None") -> Iterator["Piece"]:
        """The smallest pieces that turn what is shown into this."""
        if shown is None or self._outline != shown._outline:
            yield self
        else:
            for piece, old in zip(self.inside, shown.inside, strict=True):
                yield from piece.differences(old)

    @cached_property
    def _outline(self) -> object:
        return self.shape, [piece.id for piece in self.inside]
