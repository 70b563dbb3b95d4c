"""Stage 3 of a round: how many points go to each blow and each defence."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from combat.rules.prompts.controls import IllegalValueError, Split
from combat.rules.prompts.questions import Chances, Question, Risk
from combat.rules.systems.wheel.fighter import Fight, Fighter
from combat.rules.systems.wheel.parts import Declaration, Part, Points
from combat.rules.systems.wheel.prospects import Prospects
from combat.rules.systems.wheel.tactics import percent_on_attack

DECLARE, ALLOT = "declare", "allot"

EVEN = 50
READY = {"Guarded": 25, "Even": EVEN, "All out": 100}
"""The percentage of his points that each ready split puts on attack."""


@dataclass
class Allotment:
    points: Points = field(default_factory=dict)


@dataclass
class Allot(Question[Allotment]):
    key = ALLOT
    title = "Split your points"
    verb = "Fight"
    answer = Allotment
    sealed = True
    fighter: Fighter
    part: Part

    def controls(self, fight: Fight) -> Sequence[Split]:
        return [_split(self.part)]

    def hint(self, fight: Fight) -> str:
        part = self.part
        if self.fighter.defenceless or not part.attackers:
            return ""
        if not part.declared.guard and any(attacker.arm.range for attacker in part.attackers):
            return "You are under fire and did not guard, so only the dice meet the missiles."
        if part.arm.range and not all(attacker.arm.range for attacker in part.attackers):
            return "A missile weapon does not parry, so only the dice meet blows in melee."
        if not part.defences:
            return ""
        return "A defence with 0 points still gets its five dice."

    def tactic(self, fight: Fight) -> Allotment:
        return Allotment(self.part.divided(percent_on_attack(fight, self.fighter)))

    def advice(self, fight: Fight) -> Allotment:
        return Allotment(self.part.divided(EVEN))

    def settled(self, fight: Fight) -> Allotment | None:
        points = _last_points(self.part) if is_as_last_round(self.part) else None
        return None if points is None else Allotment(points)

    def chances(self, fight: Fight, answer: Allotment) -> Sequence[Chances]:
        return prospects(self.part, answer.points).chances()

    def risk(self, fight: Fight, answer: Allotment) -> Risk | None:
        return prospects(self.part, answer.points).risk()


def is_as_last_round(part: Part) -> bool:
    """Whether he has asked to repeat his points, with the same declaration and attackers."""
    me = part.fighter
    if not part.declared.repeat or part.attacker_ids != me.state.attackers:
        return False
    return _same(replace(Declaration(**me.last.get(DECLARE, {})), repeat=True), part.declared)


def _same(one: Declaration, other: Declaration) -> bool:
    return replace(one, further=[*one.further]) == replace(other, further=[*other.further])


def _split(part: Part) -> Split:
    ready = {label: part.divided(percent) for label, percent in READY.items()}
    if not (part.blows and part.defences):
        ready = {"Even": ready["Even"]}
    return Split("points", "Points", part.arm.points, part.shares(), ready)


def _last_points(part: Part) -> Points | None:
    """His last revealed split, if it was among these very shares and he can still afford it."""
    last = part.fighter.last.get(ALLOT, {}).get("points")
    if not last:
        return None
    try:
        points = Split("points", "Points", part.arm.points, part.shares()).check(last, {})
    except IllegalValueError:
        return None
    return points if points == last else None


def likely_points(part: Part) -> tuple[Points, str]:
    """A guess at a split that is still secret, and the words for that guess."""
    if last := _last_points(part):
        return last, "if the foe splits points as last time"
    return part.divided(EVEN), "if the foe splits points evenly"


def prospects(me: Part, points: Points) -> Prospects:
    """With these points of his, and a guess at those of everyone he is fighting."""
    me.points, assumed = points, {}
    for foe in dict.fromkeys([*me.struck(), *me.attackers]):
        foe.points, assumed[foe] = likely_points(foe)
    return Prospects(me, assumed)
