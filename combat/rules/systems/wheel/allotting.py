"""Stage 3 of a round: how many points go to each blow and each defence."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from combat.rules import Chances, IllegalValueError, Mind, Question, Risk, Split
from combat.rules.systems.wheel.fighter import Fight, Fighter
from combat.rules.systems.wheel.plans import Declaration, Plan, Plans, Points
from combat.rules.systems.wheel.prospects import Prospects
from combat.rules.systems.wheel.skill import skilled_split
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
    plan: Plan
    plans: Plans
    supposed: Mapping[int, Allotment] = field(default_factory=dict)

    def controls(self, fight: Fight) -> Sequence[Split]:
        plan = self.plan
        ready = {label: plan.divided(percent) for label, percent in READY.items()}
        if not (plan.blows and plan.defences):
            ready = {"Even": ready["Even"]}
        return [Split("points", "Points", plan.arm.points, plan.shares(self.plans), ready)]

    def hint(self, fight: Fight) -> str:
        plan, incoming = self.plan, self.plan.incoming.values()
        if self.fighter.defenceless:
            return ""
        if any(attack.unforeseen for attack in incoming):
            return "You have no defence against a foe who catches you unawares."
        if not plan.declared.guard and not all(attack.melee for attack in incoming):
            return "You are under fire and did not guard, so only the dice meet the missiles."
        if not all(attack.can_be_met for attack in incoming):
            return "A missile weapon does not parry, so only the dice meet blows in melee."
        return "A defence with 0 points still gets its five dice." if plan.defences else ""

    def tactic(self, fight: Fight) -> Allotment:
        return Allotment(self.plan.divided(percent_on_attack(fight, self.fighter)))

    def by_wits(self, mind: Mind) -> Allotment:
        if self.fighter.wits == "beast" and not mind.careful:
            return self.tactic(mind.fight)
        return Allotment(skilled_split(mind, self.plan, self.plans))

    def advice(self, fight: Fight) -> Allotment:
        return Allotment(self.plan.divided(EVEN))

    def settled(self, fight: Fight) -> Allotment | None:
        points = _last_points(self.plan, self.plans) if is_as_last_round(self.plan) else None
        return None if points is None else Allotment(points)

    def suppose(self, answers: Mapping[int, Allotment]) -> None:
        self.supposed = answers

    def chances(self, fight: Fight, answer: Allotment) -> Sequence[Chances]:
        return self._prospects(fight, answer).chances()

    def risk(self, fight: Fight, answer: Allotment) -> Risk | None:
        return self._prospects(fight, answer).risk()

    def _prospects(self, fight: Fight, answer: Allotment) -> Prospects:
        return prospects(fight, self.plans, self, {**self.supposed, self.fighter.id: answer})


def is_as_last_round(plan: Plan) -> bool:
    """Whether he has asked to repeat his points, with the same declaration and attackers."""
    me, now = plan.fighter, plan.declared
    if not now.repeat or tuple(plan.incoming) != me.state.attackers:
        return False
    last = Declaration(**me.last.get(DECLARE, {}))
    same_targets = list(last.further) == list(now.further)
    return same_targets and replace(last, repeat=True, further=now.further) == now


def _last_points(plan: Plan, plans: Plans) -> Points | None:
    """His last revealed split, if it was among these very shares and he can still afford it."""
    last = plan.fighter.last.get(ALLOT, {}).get("points")
    if not last:
        return None
    try:
        points = Split("points", "Points", plan.arm.points, plan.shares(plans)).check(last, {})
    except IllegalValueError:
        return None
    return points if points == last else None


def prospects(
    fight: Fight, plans: Plans, asked: Question[Any], given: Mapping[int, Allotment]
) -> Prospects:
    """With these splits, and a guess at that of anyone else who bears on his odds."""
    me = plans[asked.fighter.id]
    own = "" if me.fighter.id in given else "with your likely points, and "
    on_his_attackers = [other for foe in me.incoming for other in plans[foe].incoming]
    assumed = {}
    for who in {me.fighter.id, *me.attacks(), *me.incoming, *on_his_attackers}:
        plan = plans[who]
        if who in given:
            points, how = given[who].points, "as filled in here"
        elif last := _last_points(plan, plans):
            points, how = last, "as last time"
        else:
            points, how = plan.divided(EVEN), "evenly"
        plan.allot(points)
        assumed[who] = f"{own}if the foe splits points {how}"
    return Prospects(fight, plans, me, assumed, asked.strangers)
