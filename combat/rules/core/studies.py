"""Ready-made studies: a question about a system, and the fights that answer it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

Shape = Literal["comparison", "ranking", "curve"]
"""Each case against the first; the cases by how often the first side wins; or a line of them."""

Sides = dict[str, list[dict[str, Any]]]


class Figure(NamedTuple):
    value: float
    gap: float
    """From the first case, or 0 while that could be noise."""


class CaseResult(NamedTuple):
    wins: Figure
    """The first side's share."""
    rounds: Figure
    deaths: Figure
    undecided: Figure


Results = Mapping[str, CaseResult]
"""By label."""


@dataclass(frozen=True)
class Study:
    key: str
    title: str
    method: str
    """Who fights whom, and what differs between the cases."""
    shape: Shape
    cases: Mapping[str, Mapping[str, Any]]
    """By label, the `sides` and any `house_rules` of a forecast's question. All are skilled."""
    axis: str = ""
    """What a curve's labels are."""
    answer: Callable[[Results], str] | None = None
    """Answers the title in a plain sentence or two."""

    @staticmethod
    def duel(challenger: Mapping[str, Any], rival: Mapping[str, Any], **state: Any) -> Sides:
        """The sides of a case: two sheets, and the challenger's state."""
        return {"Challenger": [{"sheet": challenger, "state": state}], "Rival": [{"sheet": rival}]}
