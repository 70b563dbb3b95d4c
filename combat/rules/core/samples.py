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
    emblem: str = ""
    """One of those in static/img/emblems.svg. With none, his name and weapon suggest one."""


@dataclass(frozen=True)
class Samples:
    campaign: str
    party: Sequence[Sample]
    bestiary: Sequence[Sample]
    """From weak to deadly."""
    encounter: str
    foes: Mapping[str, int]
    """How many of which of the bestiary meet the party in the sample encounter."""

    def sides(self, foes: Mapping[str, int] | None = None) -> dict[str, list[dict[str, Any]]]:
        """For a study: the party against the foes of the sample encounter, or these others."""
        counts = foes or self.foes
        return {
            "Party": [{"sheet": hero.sheet, "tactic": hero.tactic} for hero in self.party],
            "Foes": [
                {"sheet": foe.sheet, "tactic": foe.tactic, "count": counts[foe.name]}
                for foe in self.bestiary
                if foe.name in counts
            ],
        }
