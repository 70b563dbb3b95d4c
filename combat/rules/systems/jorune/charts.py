"""Where a blow lands, and how bad it is."""

from bisect import bisect_right
from collections.abc import Collection, Iterable
from typing import Literal, NamedTuple

from combat.rules import Dice

D10, D20 = Dice(1, 10), Dice(1, 20)

Side = Literal["left", "right"]
Location = Literal["head", "body", "left_arm", "right_arm", "left_leg", "right_leg"]
Stance = Literal["face_on", "weapon_arm_near", "off_arm_near"]
Severity = Literal["superficial", "minor", "major", "critical", "death"]
Grade = Literal["none", Severity]


class Chart(NamedTuple):
    """A d20's locations. Names are kept apart, so that shared caches can take only the numbers."""

    locations: tuple[str, ...]
    places: tuple[int, ...]
    """For each face from 1 up, its place in `locations`."""

    @staticmethod
    def of(by_face: Iterable[str]) -> "Chart":
        faces = list(by_face)
        locations = tuple(dict.fromkeys(faces))
        return Chart(locations, tuple(map(locations.index, faces)))

    def faces_of(self, locations: Collection[str]) -> tuple[int, ...]:
        faces = enumerate(self.places, 1)
        return tuple([face for face, place in faces if self.locations[place] in locations])


OTHER: dict[Side, Side] = {"left": "right", "right": "left"}
ARMS = ("left_arm", "right_arm")
LEGS = ("left_leg", "right_leg")
STANCES = {
    "face_on": "Face on",
    "weapon_arm_near": "Weapon arm near",
    "off_arm_near": "Off arm near",
}

ROWS = ("{near}_leg", "{far}_leg", "{near}_arm", "{far}_arm", "body", "head")
SIDE_ON = (3, 1, 6, 2, 6, 2)
FACE_ON = (2, 2, 4, 4, 6, 2)
"""How many faces each row has."""

HUMAN_CHARTS: dict[tuple[bool, Side], Chart] = {
    (side_on, near): Chart.of(
        row.format(near=near, far=far)
        for row, faces in zip(ROWS, SIDE_ON if side_on else FACE_ON, strict=True)
        for _ in range(faces)
    )
    for side_on in (True, False)
    for near, far in OTHER.items()
}
"""By whether he is side on, and which side is near."""

LEAST_DAMAGE: dict[Severity, int] = {
    "superficial": 1,
    "minor": 4,
    "major": 8,
    "critical": 11,
    "death": 14,
}
SEVERITIES = tuple(LEAST_DAMAGE)
PENALTIES = {"superficial": 1, "minor": 3, "major": 5}
DISABLING = ("critical", "death")
_GRADES: tuple[Grade, ...] = ("none", *SEVERITIES)
_THRESHOLDS = tuple(LEAST_DAMAGE.values())


def grade_of(damage: int) -> Grade:
    return _GRADES[bisect_right(_THRESHOLDS, damage)]


def eased(severity: Severity, grades: int) -> Grade:
    """A minor wound that gets better is gone, since a superficial one does not last."""
    place = SEVERITIES.index(severity) - grades
    return SEVERITIES[place] if place > 0 else "none"


def worded(location: str) -> str:
    return location.replace("_", " ")
