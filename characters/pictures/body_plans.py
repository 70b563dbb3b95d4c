"""The outlines that figures are put together from."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import acos, cos, pi, sin

Point = tuple[float, float]


@dataclass(frozen=True)
class Limb:
    outline: str
    middle: Point
    root: Point
    apart: int = 30
    """The degrees between several, as they fan out from the root."""
    twin: str = ""
    """The transform that gives the other of a pair."""
    at_least: int = 1
    """How many are drawn, however few are named."""
    looks_outward: bool = False
    """Those on the right of a fan are turned about."""


@dataclass(frozen=True)
class Trunk:
    centre: Point
    length: float
    girth: float
    is_upright: bool = False
    whole: str = ""
    """A finer outline, for when it is one location."""

    def piece(self, start: float, end: float, half: int = 0) -> tuple[str, Point]:
        """The outline and middle of a slice. With `half`, only its top (-1) or its bottom (1)."""
        if self.whole and (start, end, half) == (0, 1, 0):
            return self.whole, self.centre
        first, last = acos(1 - 2 * start), acos(1 - 2 * end)
        steps = 2 + round(12 * (last - first) / pi)
        angles = [first + (last - first) * step / steps for step in range(steps + 1)]
        edge = [(-cos(angle), abs(sin(angle)) ** 0.7 * (1 + cos(angle) / 8)) for angle in angles]
        top = [self._at(along, -out * (half < 1)) for along, out in edge]
        bottom = [self._at(along, out * (half > -1)) for along, out in reversed(edge)]
        outline = "M" + " ".join(f"{x:g} {y:g}" for x, y in top + bottom) + "z"
        return outline, self._at(start + end - 1, half / 2)

    def _at(self, along: float, across: float) -> Point:
        x, y = along * self.length / 2, across * self.girth / 2
        x, y = (y, x) if self.is_upright else (x, y)
        return round(self.centre[0] + x, 1), round(self.centre[1] + y, 1)


@dataclass(frozen=True)
class Plan:
    name: str
    box: str
    trunk: Trunk
    limbs: Mapping[str, Limb]
    """Those behind come first."""
    implied: tuple[str, ...]
    """Drawn as part of the trunk, if they are no location of their own."""


_MIRROR = "matrix(-1 0 0 1 120 0)"
_HEAD = "M60 3c9 0 14 6 14 14 0 10-6 19-14 19s-14-9-14-19c0-8 5-14 14-14z"
_TORSO = "M54 39h12l15 6c-1 14-4 28-6 39l3 17-18 9-18-9 3-17c-2-11-5-25-6-39z"
_ARM = "M36 46l3 20-5 16-11 23c1 7-2 14-8 14s-7-8-3-17l8-26 3-18c1-7 6-11 13-12z"
_LEG = "M41 104l17 9-3 35-3 36 1 13H35c-3 0-3-5 0-7l6-6-3-35c-1-17 0-32 3-45z"
_RAISED_WING = "M46 46Q38 14 14 4 2 30 2 72q6-12 13-8 4-14 14-10z"
_HANGING_TAIL = "M70 100q26 14 28 44 2 20 18 24-26 4-28-22-2-22-24-32z"

UPRIGHT = Plan(
    "upright",
    "0 0 120 200",
    Trunk((60, 74), 70, 38, is_upright=True, whole=_TORSO),
    {
        "wing": Limb(_RAISED_WING, (18, 32), (46, 48), twin=_MIRROR),
        "tail": Limb(_HANGING_TAIL, (90, 134), (66, 106), 18),
        "head": Limb(_HEAD, (60, 19), (60, 58), 42),
        "arm": Limb(_ARM, (28, 76), (36, 50), 26, _MIRROR),
        "leg": Limb(_LEG, (47, 138), (48, 108), twin=_MIRROR),
    },
    implied=("head",),
)

_MUZZLE = (
    "M45 72Q36 62 33 50l-11 2-13-3-1-3 12-3-15-1q-3-4 0-7l12-5 5-6 3-12 6 10 6-8 1 12q16 6 24 24z"
    "M20 33l5-1-2 3z"
)
_NECK = (
    "M49 64c-4-15 5-24 1-35l-8 1-11-2-1-3 11-2-14-2q-1-4 3-5l11-5 16-6-3 8c15 10 5 31 10 51z"
    "M41 17l5-1-2 3z"
)
_FORELEG = "M47 80l18 4-4 20 1 23H47q-1-6 6-7l-1-16z"
_HINDLEG = "M99 82l22-6q1 10-3 18l7 12-2 21h-15q-1-6 7-7l1-11q-16-10-19-27z"
_WING = "M64 54Q56 24 68 2q18 10 40 8-9 8-6 17-10 2-9 12-9 2-9 15z"
_TAIL = "M118 59q22 2 24-16 1-11 13-17-5 9-3 20 1 28-32 28z"
_TENTACLE = "M66 86q-5 12 0 24 4 10-5 12-5 0-7-4 0 13 14 10 12-5 8-20-3-10 3-22z"
_COILS = (
    "M38 98q36 14 72 0 18 2 16 15-6 15-52 15t-52-15q-2-13 16-15z"
    "M52 80h42q18 4 16 18-36 14-72 0-2-14 14-18z"
)

LONG_NECK = Limb(_NECK, (55, 32), (56, 64), 44, looks_outward=True)
FOUR_LEGGED = Plan(
    "beast",
    "0 0 160 130",
    Trunk((83, 68), 84, 42),
    {
        "wing": Limb(_WING, (76, 26), (76, 54), 20, "rotate(34 84 56)"),
        "tail": Limb(_TAIL, (140, 60), (118, 66), 26),
        "foreleg": Limb(_FORELEG, (56, 102), (56, 78), 26, "translate(17 -2)"),
        "hindleg": Limb(_HINDLEG, (114, 98), (110, 78), 26, "translate(-17 -2)"),
        "head": Limb(_MUZZLE, (39, 41), (54, 62)),
    },
    implied=("head", "foreleg", "hindleg", "tail"),
)

_RISING_NECK = (
    "M65 66c-4-16 5-26 1-37l-8 1-11-2-1-3 11-2-14-2q-1-4 3-5l11-5 16-6-3 8c15 10 5 33 10 53z"
    "M57 17l5-1-2 3z"
)
_SIDE_WING = "M84 66q6-32 30-46 18 10 42 12-12 5-12 15-12-1-16 10-14-2-20 10-10-2-16 9z"
_RISING_TAIL = "M116 112q22 0 22-20 0-14 16-22-7 10-5 24 2 32-33 32z"

LEGLESS = Plan(
    "beast",
    "0 0 160 130",
    Trunk((72, 74), 38, 46, is_upright=True),
    {
        "wing": Limb(_SIDE_WING, (118, 42), (88, 68), 20, "matrix(-1 0 0 1 152 0)"),
        "tail": Limb(_RISING_TAIL, (141, 104), (116, 119), 22),
        "coil": Limb(_COILS, (73, 114), (73, 200), 12),
        "tentacle": Limb(_TENTACLE, (71, 104), (72, 70), 52, at_least=5),
        "head": Limb(_RISING_NECK, (71, 34), (72, 68), 46, looks_outward=True),
    },
    implied=(),
)
