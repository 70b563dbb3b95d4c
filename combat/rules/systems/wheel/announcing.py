"""Stage 2 of a round, where it is played: which melee attackers to defend against."""

from collections.abc import Sequence
from dataclasses import dataclass

from combat.rules import Question, Several
from combat.rules.systems.wheel.allotting import is_as_last_round
from combat.rules.systems.wheel.fighter import Fight, Fighter
from combat.rules.systems.wheel.plans import Plan


@dataclass
class Announcement:
    ignored: Sequence[int] = ()
    """Not those whom he defends against, so that a repeated answer leaves out no newcomer."""


@dataclass
class Announce(Question[Announcement]):
    key = "announce"
    title = "Announce your defence"
    verb = "Announce"
    answer = Announcement
    sealed = True
    fighter: Fighter
    plan: Plan

    def controls(self, fight: Fight) -> Sequence[Several]:
        attackers = [fight.option(foe) for foe in self.plan.parried()]
        return [Several("ignored", "Do not defend against", attackers)]

    def hint(self, fight: Fight) -> str:
        return "You defend against every attacker whom you leave unticked."

    def tactic(self, fight: Fight) -> Announcement:
        return Announcement()

    def settled(self, fight: Fight) -> Announcement | None:
        last = self.fighter.last.get(self.key)
        return Announcement(**last) if last and is_as_last_round(self.plan) else None
