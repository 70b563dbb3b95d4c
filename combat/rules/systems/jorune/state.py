"""All that a fight changes about a Jorune fighter. The GM sets his position here."""

from dataclasses import dataclass, field
from typing import Annotated, Any

from pydantic import ConfigDict, Field, with_config

from combat.rules import Name, about
from combat.rules.systems.jorune.charts import SEVERITIES, Severity
from combat.rules.systems.jorune.items import Reach, Weapon

MOST = 200
"""Of wounds, or of anything else that a state lists."""
SEVERITY_LABELS = {severity: severity.capitalize() for severity in SEVERITIES}


def _foe(title: str, description: str | None = None) -> Any:
    return Field(ge=0, title=title, description=description, json_schema_extra={"fighter": True})


def _plumbing(title: str, **limits: Any) -> Any:
    return Field(title=title, json_schema_extra=about(rare=True), **limits)


def _gear(title: str, **limits: Any) -> Any:
    return Field(title=title, json_schema_extra=about(unasked=True), **limits)


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True)
class Wound:
    location: Annotated[Name, Field(title="Location")]
    severity: Annotated[
        Severity, Field(title="Severity", json_schema_extra=about(labels=SEVERITY_LABELS))
    ]


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True)
class Range:
    foe: Annotated[int, _foe("Foe")]
    range: Annotated[Reach, Field(title="Range")]


@with_config(ConfigDict(extra="forbid"))
@dataclass(slots=True)
class State:
    wounds: Annotated[list[Wound], Field(max_length=MOST, title="Wounds")] = field(
        default_factory=list
    )
    cornered: Annotated[bool, Field(title="Cannot back up", description="−3 DEF.")] = False
    on_ground: Annotated[
        bool, Field(title="On the ground", description="−5 ATT and DEF until you clear it.")
    ] = False
    surprised: Annotated[
        int, Field(ge=0, le=4, title="Surprised", description="Off ATT and DEF for one round.")
    ] = 0
    behind: Annotated[
        int, _foe("Foe behind", "−6 ATT and DEF against that foe, or −10 if also surprised.")
    ] = 0
    on_left: Annotated[int, _foe("Foe on the left", "That foe finds the left side near.")] = 0
    on_right: Annotated[int, _foe("Foe on the right", "That foe finds the right side near.")] = 0
    fallen: Annotated[bool, _plumbing("Fallen, for one round")] = False
    ranges: Annotated[
        list[Range],
        _plumbing("Ranges", max_length=MOST, description="Kept by whichever is listed first."),
    ] = field(default_factory=list)
    weapon: Annotated[str, _gear("Weapon in hand", max_length=60)] = ""
    dropped: Annotated[list[Name], _plumbing("Weapons dropped", max_length=MOST)] = field(
        default_factory=list
    )
    dropped_at: Annotated[str, _gear("Where they lie", max_length=60)] = ""
    lost: Annotated[list[Name], _gear("Weapons lost to foes", max_length=MOST)] = field(
        default_factory=list
    )
    taken: Annotated[list[Weapon], _gear("Weapons taken from foes", max_length=MOST)] = field(
        default_factory=list
    )
    just_taken: Annotated[bool, _plumbing("Took the weapon in hand last round")] = False
    changed_hands: Annotated[bool, _plumbing("Has moved the weapon to the other hand")] = False
    saved: Annotated[bool, _plumbing("Saved, after a critical wound")] = False

    def lasting_wounds(self) -> list[Wound]:
        return [wound for wound in self.wounds if wound.severity != "superficial"]
