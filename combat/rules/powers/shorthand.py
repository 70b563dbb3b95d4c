"""A short way to write a power in a system's catalogue or bestiary."""

from typing import Any

_IMPLIED: dict[str, dict[str, str]] = {
    "condition": {"does": "lay"},
    "harm": {"does": "harm"},
    "heal": {"does": "heal", "whom": "self"},
    "check": {"lands": "resisted"},
    "uses": {"cost": "uses"},
    "recharge": {"cost": "recharge"},
    "counter": {"cost": "counter"},
}


def power(name: str, **fields: Any) -> dict[str, Any]:
    """Its fields, with those that go without saying: one with a `check` is resisted, and so on."""
    implied = {
        key: to for given in _IMPLIED if given in fields for key, to in _IMPLIED[given].items()
    }
    return {"kind": "power", "name": name, **implied, **fields}
