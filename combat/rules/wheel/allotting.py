"""Stages 2 and 3 of a round: whom to defend against, and with how many points."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from combat.rules.controls import IllegalValueError, Split
from combat.rules.questions import Chances, Question
from combat.rules.wheel.fighter import Fight, Fighter
from combat.rules.wheel.odds import Clash
from combat.rules.wheel.parts import Declaration, Part, Points
from combat.rules.wheel.tactics import percent_on_attack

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
        return "A defence with 0 points still gets its five dice."

    def tactic(self, fight: Fight) -> Allotment:
        return Allotment(self.part.divided(percent_on_attack(fight, self.fighter)))

    def advice(self, fight: Fight) -> Allotment:
        return Allotment(self.part.divided(EVEN))

    def settled(self, fight: Fight) -> Allotment | None:
        me, part = self.fighter, self.part
        before = replace(Declaration(**me.last.get(DECLARE, {})), repeat=True)
        same = _same(before, part.declared) and part.attacker_ids == me.state.attackers
        points = _last_points(part) if same else None
        return None if points is None else Allotment(points)

    def chances(self, fight: Fight, answer: Allotment) -> Sequence[Chances]:
        return chances_with(self.part, answer.points)


def _same(one: Declaration, other: Declaration) -> bool:
    return replace(one, further=[*one.further]) == replace(other, further=[*other.further])


def _split(part: Part) -> Split:
    ready = {label: part.divided(percent) for label, percent in READY.items()}
    if not (part.blows and part.defences):
        ready = {"Even": ready["Even"]}
    return Split("points", "Points", part.arm.points, part.shares(), ready)


def _last_points(part: Part) -> Points | None:
    """His last revealed split, if it was among these very shares and he can still afford it."""
    last = part.fighter.last.get(ALLOT, {}).get("points", {})
    try:
        points = _split(part).check(last, {})
    except IllegalValueError:
        return None
    return points if points == last else None


def likely_points(part: Part) -> tuple[Points, str]:
    """A guess at a split that is still secret, and the words for that guess."""
    if last := _last_points(part):
        return last, "if the foe splits points as last time"
    return part.divided(EVEN), "if the foe splits points evenly"


def chances_with(me: Part, points: Points) -> list[Chances]:
    """The odds of his blows at each foe, and then of each attacker's at him."""
    me.points = points
    targets = dict.fromkeys(foe for blow in me.blows for foe in blow.strikes)
    chances = []
    for attacker, defender in [*((me, foe) for foe in targets), *((a, me) for a in me.attackers)]:
        foe = defender if attacker is me else attacker
        foe.points, assumed = likely_points(foe)
        given = [attacker.points.get(b.key, 0) for b in attacker.blows if defender in b.strikes]
        if blows := [points for points in given if points]:
            chances.append(Clash(attacker, defender, blows).chances(assumed))
    return chances
