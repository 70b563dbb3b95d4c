"""The fields that every campaign can pick from."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from combat.rules.field.battlefield import Battlefield


@dataclass(frozen=True)
class ReadyField:
    name: str
    about: str
    field: Battlefield
    starts: tuple[str, ...]
    """Where each side starts. Any further side starts in the last."""


def _place(name: str, x: int, y: int, *marks: str, room: int | None = None) -> dict[str, Any]:
    return {"name": name, "x": x, "y": y, "room": room} | dict.fromkeys(marks, True)


def _way(one: str, other: str, kind: str = "open", *, behind: bool = False) -> dict[str, Any]:
    return {"between": [one, other], "kind": kind, "behind": behind}


def _field(places: list[dict[str, Any]], ways: list[dict[str, Any]]) -> Battlefield:
    return Battlefield.model_validate({"places": places, "ways": ways})


@cache
def ready_fields() -> dict[str, ReadyField]:
    return {
        "ambush": ReadyField(
            "Ambush on a road",
            "Foes wait in a thicket. A hidden ditch comes out behind the travellers.",
            _field(
                [
                    _place("Road", 50, 50),
                    _place("Way back", 15, 50, "exit"),
                    _place("Way on", 85, 50, "exit"),
                    _place("Thicket", 36, 16, "cover", "rough"),
                    _place("Rocks", 74, 16, "cover"),
                    _place("Ditch", 50, 84, "cover", "hidden"),
                ],
                [
                    _way("Way back", "Road"),
                    _way("Road", "Way on"),
                    _way("Road", "Thicket"),
                    _way("Thicket", "Rocks"),
                    _way("Road", "Rocks", "gap"),
                    _way("Road", "Ditch", behind=True),
                ],
            ),
            ("Road", "Thicket", "Way on"),
        ),
        "bridge": ReadyField(
            "Bridge",
            "Two abreast can hold it. Arrows cross the river from the reeds and the willows.",
            _field(
                [
                    _place("Near bank", 15, 30, "exit"),
                    _place("Bridge", 50, 30, room=2),
                    _place("Far bank", 85, 30, "exit"),
                    _place("Reeds", 26, 76, "cover", "rough"),
                    _place("Willows", 74, 76, "cover"),
                ],
                [
                    _way("Near bank", "Bridge"),
                    _way("Bridge", "Far bank"),
                    _way("Near bank", "Reeds"),
                    _way("Far bank", "Willows"),
                    _way("Reeds", "Willows", "gap"),
                ],
            ),
            ("Near bank", "Far bank"),
        ),
        "doorway": ReadyField(
            "Doorway",
            "One fighter can stop a crowd, but the chamber has no other way out.",
            _field(
                [
                    _place("Chamber", 15, 30),
                    _place("Doorway", 50, 30, room=1),
                    _place("Hall", 85, 30),
                    _place("Alcove", 15, 76, "cover", "tight"),
                    _place("Stairs", 85, 76, "rough", "exit"),
                ],
                [
                    _way("Chamber", "Doorway"),
                    _way("Doorway", "Hall"),
                    _way("Chamber", "Alcove"),
                    _way("Hall", "Stairs"),
                ],
            ),
            ("Chamber", "Hall", "Stairs"),
        ),
        "tavern": ReadyField(
            "Tavern",
            "Tables in the way, a bar to duck behind, a gallery above and two doors out.",
            _field(
                [
                    _place("Taproom", 50, 50),
                    _place("Street", 15, 50, "exit"),
                    _place("Tables", 32, 84, "cover", "rough"),
                    _place("Bar", 85, 50, "cover", "tight", room=3),
                    _place("Kitchen", 74, 84, "exit"),
                    _place("Stairs", 32, 16, room=1),
                    _place("Gallery", 70, 16, "cover"),
                ],
                [
                    _way("Street", "Taproom", "door"),
                    _way("Taproom", "Tables"),
                    _way("Taproom", "Bar"),
                    _way("Bar", "Kitchen", "door"),
                    _way("Taproom", "Stairs"),
                    _way("Stairs", "Gallery"),
                    _way("Taproom", "Gallery", "gap"),
                ],
            ),
            ("Tables", "Taproom", "Street"),
        ),
        "cliff": ReadyField(
            "Cliff path",
            "A climb in single file, with archers able to shoot down from the top.",
            _field(
                [
                    _place("Shore", 15, 84, "exit"),
                    _place("Scree", 52, 84, "rough"),
                    _place("Ledge", 85, 54, "tight", room=1),
                    _place("Clifftop", 62, 16, "exit"),
                    _place("Overhang", 22, 30, "cover"),
                ],
                [
                    _way("Shore", "Scree"),
                    _way("Scree", "Ledge"),
                    _way("Ledge", "Clifftop"),
                    _way("Clifftop", "Overhang"),
                    _way("Overhang", "Scree", "gap"),
                ],
            ),
            ("Shore", "Clifftop"),
        ),
        "chase": ReadyField(
            "Chase",
            "A run through town to the only gate. The second side has a step’s lead.",
            _field(
                [
                    _place("Square", 15, 24),
                    _place("Market", 50, 24),
                    _place("Alley", 85, 24, "tight"),
                    _place("Yard", 85, 76),
                    _place("Lane", 50, 76),
                    _place("Gate", 15, 76, "exit"),
                ],
                [
                    _way("Square", "Market"),
                    _way("Market", "Alley"),
                    _way("Alley", "Yard"),
                    _way("Yard", "Lane"),
                    _way("Lane", "Gate"),
                ],
            ),
            ("Square", "Market"),
        ),
        "blank": ReadyField(
            "Your own",
            "Two places to begin with. Add more, join them, or lay them on a map.",
            _field(
                [_place("Near side", 25, 50), _place("Far side", 75, 50)],
                [_way("Near side", "Far side")],
            ),
            ("Near side", "Far side"),
        ),
    }
