"""Like fighters, gathered so that a crowd stays readable."""

import re
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar


class Named(Protocol):
    @property
    def name(self) -> str: ...


NamedT = TypeVar("NamedT", bound=Named)


@dataclass(frozen=True)
class Crowd(Generic[NamedT]):
    """Several of a kind under their common name, or with no name, one who stands alone."""

    name: str
    members: Sequence[NamedT]


def kind_of(name: str) -> str:
    return re.sub(r" \d+$", "", name)


def gathered(
    things: Iterable[NamedT], least: int, alike: Callable[[NamedT], Hashable] = lambda _: None
) -> list[Crowd[NamedT]]:
    """Those with the same name but for its number, where there are at least so many."""
    kinds: dict[tuple[str, Hashable], list[NamedT]] = {}
    for thing in things:
        kinds.setdefault((kind_of(thing.name), alike(thing)), []).append(thing)
    crowds = []
    for (name, _), members in kinds.items():
        folds = len(members) >= least
        crowds += [Crowd(name, members)] if folds else [Crowd("", [one]) for one in members]
    return crowds
