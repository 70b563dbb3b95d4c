"""The characters and foes that a system comes with."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from combat.rules.core.fighter_record import Tactic, Wits
from combat.rules.core.strict import Origin


@dataclass(frozen=True)
class Sample:
    name: str
    notes: str
    sheet: Mapping[str, Any]
    tactic: Tactic = "balanced"
    emblem: str = ""
    """One of those in static/img/emblems.svg. With none, his name and weapon suggest one."""
    wits: Wits | None = None
    origin: Origin = "house"

    @property
    def retinue(self) -> Mapping[str, int]:
        followers: Mapping[str, int] = self.sheet.get("retinue", {})
        return followers


def foe(
    name: str,
    emblem: str,
    notes: str,
    sheet: Mapping[str, Any],
    tactic: Tactic = "balanced",
    retinue: Mapping[str, int] | None = None,
    wits: Wits = "skilled",
) -> Sample:
    """A line of a bestiary. One with a retinue is a boss, and plays by these `wits`."""
    if retinue:
        boss = {**sheet, "boss": True, "retinue": retinue}
        return Sample(name, notes, boss, tactic, emblem, wits)
    return Sample(name, notes, sheet, tactic, emblem)


def beast(
    name: str, emblem: str, notes: str, sheet: Mapping[str, Any], tactic: Tactic = "balanced"
) -> Sample:
    """No boss is one, since a beast runs once it is badly hurt."""
    return Sample(name, notes, sheet, tactic, emblem, "beast")


@dataclass(frozen=True)
class Samples:
    campaign: str
    party: Sequence[Sample]
    bestiary: Sequence[Sample]
    encounter: str
    foes: Mapping[str, int]
    """How many of which of the bestiary meet the party in the sample encounter."""

    def foe_named(self, name: str) -> Sample | None:
        return next((each for each in self.bestiary if each.name == name), None)

    def sides(self, foes: Mapping[str, int] | None = None) -> dict[str, list[dict[str, Any]]]:
        """For a study: the party against the foes of the sample encounter, or these others."""
        counts = foes or self.foes
        return {
            "Party": [{"sheet": hero.sheet, "tactic": hero.tactic} for hero in self.party],
            "Foes": [
                {"sheet": each.sheet, "tactic": each.tactic, "count": counts[each.name]}
                for each in self.bestiary
                if each.name in counts
            ],
        }
