"""A body drawn from the names of its hit locations, whatever they are."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from characters.pictures.body_plans import FOUR_LEGGED, LEGLESS, LONG_NECK, UPRIGHT, Limb, Plan
from combat.rules.core.display import Part

# The first that fits. Whatever fits none is a share of the trunk.
_KINDS = {
    "wing": r"\bwing",
    "tail": r"tail|sting",
    "tentacle": r"tentacle|tendril|\broots?\b|vine",
    "coil": r"coil",
    "head": r"head|skull|\bjaws?\b|\bmaw\b|snout|beak",
    "foreleg": r"(fore|front) ?-?(leg|limb|paw|foot|feet|claw)",
    "hindleg": r"(hind|rear|back) ?-?(leg|limb|paw|foot|feet|claw)",
    "arm": r"\barms?\b|\bhands?\b|claw|pincer",
    "leg": r"\blegs?\b|\bfoot\b|\bfeet\b|limb",
    "front": r"neck|throat|breast|chest|shoulder|thorax|forequarter",
    "rear": r"haunch|hindquarter|rump|abdomen",
    "back": r"back|shell|carapace|spine",
    "belly": r"belly|underside",
}
_PATTERNS = {kind: re.compile(words, re.IGNORECASE) for kind, words in _KINDS.items()}
_ALONG_THE_TRUNK = ("front", "middle", "back", "belly", "rear")


@dataclass(frozen=True)
class Shape:
    outline: str
    middle: tuple[float, float]
    transform: str = ""


@dataclass(frozen=True)
class Region:
    part: Part
    shapes: list[Shape] = field(default_factory=list)
    """The last bears the mark of its harm."""


@dataclass(frozen=True)
class Figure:
    plan: Plan
    regions: Sequence[Region]
    """Those behind come first."""


def figure_of(parts: Sequence[Part]) -> Figure:
    kinds: dict[str, list[Region]] = defaultdict(list)
    for part in parts:
        fitting = (kind for kind, words in _PATTERNS.items() if words.search(part.label))
        kinds[next(fitting, "middle")].append(Region(part))
    plan = _plan_for(kinds)
    _rename_legs(kinds, plan)
    for kind in kinds.keys() - plan.limbs.keys() - set(_ALONG_THE_TRUNK):
        kinds["middle"] += kinds.pop(kind)
    trunk = [region for kind in _ALONG_THE_TRUNK for region in kinds[kind]]
    for kind in plan.limbs:
        # A man faces the reader. A beast shows its left side, which is in front.
        kinds[kind].sort(key=_leftness, reverse=plan is not UPRIGHT)
    limbs = [region for kind in plan.limbs for region in reversed(kinds[kind])]
    # A beast has a head and legs even where its chart names none.
    bearers = trunk or limbs[-1:]
    for kind, limb in plan.limbs.items():
        if kind == "head" and plan is FOUR_LEGGED and len(kinds[kind]) > 1:
            _attach(LONG_NECK, kinds[kind])
        elif kinds[kind]:
            _attach(limb, kinds[kind])
        elif kind in plan.implied and not (kind == "foreleg" and kinds["wing"]):
            bearers[-1 if kind in ("hindleg", "tail") else 0].shapes.extend(_both(limb))
    if trunk:
        _divide_trunk(plan, kinds)
    else:
        bearers[0].shapes.append(Shape(*plan.trunk.piece(0, 1)))
    # The rear bears legs that would overlap the rest. “Legs” can be both fore and hind.
    in_order = limbs + trunk[::-1]
    return Figure(plan, list({id(region): region for region in in_order}.values()))


def _plan_for(kinds: dict[str, list[Region]]) -> Plan:
    has = set(kinds)
    if {"arm", "leg"} <= has and len(kinds["leg"]) <= 2 and not has & {"foreleg", "hindleg"}:
        return UPRIGHT
    if has & {"coil", "tentacle"} and not has & {"leg", "foreleg", "hindleg"}:
        return LEGLESS
    return FOUR_LEGGED


def _rename_legs(kinds: dict[str, list[Region]], plan: Plan) -> None:
    """On four legs, arms are forelegs, and legs that are only numbered are shared out."""
    if plan is FOUR_LEGGED:
        legs = kinds.pop("leg", [])
        kinds["foreleg"] += kinds.pop("arm", [])
        if not (kinds["foreleg"] or kinds["wing"]):
            kinds["foreleg"] += legs[: max(1, len(legs) // 2)]
            legs = legs[len(legs) // 2 :]
        kinds["hindleg"] += legs


def _attach(limb: Limb, regions: Sequence[Region]) -> None:
    """Several of a kind fan out. One name for a pair, such as “Wings”, gets both."""
    if limb.twin and len(regions) == 1:
        regions[0].shapes.extend(_both(limb))
        return
    in_order = list(regions) * max(1, limb.at_least // len(regions))
    half = (len(regions) + 1) // 2
    sides = [(in_order[:half], ""), (in_order[half:], limb.twin)] if limb.twin else [(in_order, "")]
    for side, twin in sides:
        for region, turn in zip(side, _fan(limb, len(side)), strict=True):
            region.shapes.append(Shape(limb.outline, limb.middle, f"{twin} {turn}".strip()))


def _leftness(region: Region) -> int:
    words = region.part.label.casefold().split()
    return ("left" in words) - ("right" in words)


def _both(limb: Limb) -> list[Shape]:
    return [Shape(limb.outline, limb.middle, twin) for twin in dict.fromkeys([limb.twin, ""])]


def _fan(limb: Limb, count: int) -> Iterator[str]:
    apart = min(limb.apart, 2.6 * limb.apart / count)
    for place in range(count):
        turn = apart * (place - (count - 1) / 2)
        x, y = limb.root
        about = f" matrix(-1 0 0 1 {2 * x} 0)" if limb.looks_outward and turn > 0 else ""
        yield f"rotate({turn:.0f} {x} {y}){about}" if turn else ""


def _divide_trunk(plan: Plan, kinds: dict[str, list[Region]]) -> None:
    """Into slices from end to end. A back lies over a belly in one slice, twice as wide."""
    over_and_under = list(zip(kinds["back"], kinds["belly"], strict=False))
    paired = len(over_and_under)
    alone = kinds["front"] + kinds["middle"] + kinds["back"][paired:] + kinds["belly"][paired:]
    slices = [*((one,) for one in alone), *over_and_under, *((one,) for one in kinds["rear"])]
    whole, done = sum(map(len, slices)), 0
    for regions in slices:
        start, done = done, done + len(regions)
        for region, half in zip(regions, (-1, 1) if regions[1:] else (0,), strict=True):
            region.shapes.append(Shape(*plan.trunk.piece(start / whole, done / whole, half)))
