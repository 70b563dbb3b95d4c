"""How a system describes a fighter, so that pages can draw him without knowing the system."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum

from combat.rules.core.workings import Explained


class Harm(IntEnum):
    NONE = 0
    LIGHT = 1
    SERIOUS = 2
    GRAVE = 3


@dataclass(frozen=True)
class Part:
    """A hit location. Head, body or torso, and the four limbs are drawn as a human figure."""

    key: str
    label: str
    harm: Harm = Harm.NONE
    wounds: str = ""
    armoured: bool = False


@dataclass(frozen=True)
class Appearance:
    words: str
    """His state in a word or two: "unhurt", "badly hurt", "dying"."""
    harm: Harm
    holds: str = ""
    signs: Sequence[str] = ()
    """Anything else in plain sight: "on the ground", "poisoned"."""
    body: Sequence[Part] = ()


@dataclass(frozen=True)
class Gauge:
    label: str
    value: int
    most: int


@dataclass(frozen=True)
class Figures:
    totals: Sequence[Explained]
    """The few that matter in a fight, most important first."""
    gauges: Sequence[Gauge] = ()
    track: Sequence[int] = ()
    """The severity of each open wound, where the system keeps them apart by number."""
    notes: Sequence[str] = ()
    more: Sequence[Explained] = ()
    """Further totals, which only the sheet has room for."""
