"""The five tiers of damage, and their words."""

from typing import Literal

Edge = Literal["cutting", "blunt", "piercing"]

INJURY, DISABLING, WORST = 3, 4, 5

TIER_OF_FACE = {1: 1, 2: 2, 3: 2, 4: 3, 5: 3, 6: 4, 7: 4, 8: 5}
NUMERALS = {1: "I", 2: "II", 3: "III", 4: "IV", 5: "V"}
VERBS: dict[Edge, tuple[str, ...]] = {
    "cutting": ("nicks", "slashes", "slices", "severs", "savages"),
    "blunt": ("knocks", "clatters", "crunches", "crushes", "obliterates"),
    "piercing": ("pricks", "pokes", "pierces", "impales", "gores"),
}
PLAIN_VERBS = ("grazes", "hurts", "injures", "maims", "ruins")
LOOKS = ("", "grazed", "hurt", "injured", "maimed", "ruined")
"""How a location with each tier looks to anyone."""


def tier_name(tier: int) -> str:
    return f"Tier {NUMERALS[tier]}" if tier else "No wound"


def deepened(old: int, taken: int) -> int:
    """A location's tier once a blow has landed on it. Damage always makes an old wound worse."""
    return min(max(taken, old + 1), WORST) if taken > 0 else old
