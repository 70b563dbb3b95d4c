"""Brings JSON from an earlier format up to the present one, as it is read.

To begin a new format, add a function to `UPGRADES` and freeze a fixture in tests/formats. The
function is given each part in turn, the innermost first, and changes it in place.
"""

from collections.abc import Callable, Iterator
from typing import Any, Literal

from msgspec.json import decode, encode

from combat.formats.to_2 import count_turns_of_effects

Part = Literal[
    "record",
    "entries",
    "openings",
    "study",
    "snapshot",
    "fighter",
    "event",
    "sheet",
    "state",
    "item",
    "house_rules",
    "edit",
]
Upgrade = Callable[[Part, Any], None]

UPGRADES: dict[int, Upgrade] = {
    2: count_turns_of_effects,
}
"""By the format that each leads to."""
FORMAT = max(UPGRADES)

# Where one part holds others. A star is each member of a list or an object.
_WITHIN: dict[Part, dict[str, Part]] = {
    "record": {
        "start": "snapshot",
        "now": "snapshot",
        "exchange.told.*": "event",
        "proposal.entries": "entries",
    },
    "entries": {"*.told": "event"},
    "openings": {"*": "snapshot"},
    "study": {"cases.*.start": "snapshot", "cases.*.sheets.*": "sheet"},
    "snapshot": {"house": "house_rules", "combatants.*": "fighter"},
    "fighter": {"state": "state"},
    "event": {
        "fields.combatant": "fighter",
        "fields.state": "state",
        "fields.house": "house_rules",
    },
    "edit": {"sheet": "sheet"},
}


def upgraded(part: Part, text: bytes, written_in: int) -> bytes:
    if written_in == FORMAT:
        return text
    value = decode(text)
    for number in range(written_in + 1, FORMAT + 1):
        _apply(UPGRADES[number], part, value)
    return encode(value)


def _apply(upgrade: Upgrade, part: Part, value: Any) -> None:
    for path, inner_part in _WITHIN.get(part, {}).items():
        for inner in _found(value, path.split(".")):
            _apply(upgrade, inner_part, inner)
    upgrade(part, value)


def _found(value: Any, path: list[str]) -> Iterator[Any]:
    if not path:
        yield value
    elif path[0] == "*":
        for member in value.values() if isinstance(value, dict) else value:
            yield from _found(member, path[1:])
    elif isinstance(value, dict) and value.get(path[0]) is not None:
        yield from _found(value[path[0]], path[1:])
