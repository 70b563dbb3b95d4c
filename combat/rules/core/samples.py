"""The characters and foes that a system comes with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from combat.rules.core.fighter import Tactic


@dataclass(frozen=True)
class Sample:
    name: str
    notes: str
    sheet: Mapping[str, Any]
    tactic: Tactic = "balanced"


@dataclass(frozen=True)
class Samples:
    campaign: str
    party: Sequence[Sample]
    bestiary: Sequence[Sample]
    """From weak to deadly."""
    encounter: str
    foes: Mapping[str, int]
    """How many of which of the bestiary meet the party in the sample encounter."""
