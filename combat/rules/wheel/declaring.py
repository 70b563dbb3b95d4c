"""Stage 1 of a round: whom to attack and with what, and whether to guard against missiles."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from combat.rules.common import COMMON_ACTIONS, counted
from combat.rules.controls import Allowed, Control, Number, Option, Pick, Several, Tick, When
from combat.rules.questions import Chances, Question
from combat.rules.wheel.allotting import ALLOT, DECLARE, chances_with, likely_points
from combat.rules.wheel.fighter import Fight, Fighter
from combat.rules.wheel.parts import MOST_BLOWS, Declaration, engage
from combat.rules.wheel.tactics import declare

ATTACK = Option("attack", "Attack")
OTHER_ACTIONS = [Option("defend", "Defend only"), *COMMON_ACTIONS]
ATTACKING: When = [{"action": ["attack"]}]


@dataclass
class Declare(Question[Declaration]):
    key = DECLARE
    title = "Declare your action"
    verb = "Declare"
    answer = Declaration
    sealed = True
    fighter: Fighter
    archers: bool
    """Whether a foe in sight holds a missile weapon."""

    def controls(self, fight: Fight) -> Sequence[Control]:
        reach = _reach(fight, self.fighter)
        targets = [
            Option(foe, fighter=foe, when=[{"weapon": weapons}]) for foe, weapons in reach.items()
        ]
        usable = {name for weapons in reach.values() for name in weapons}
        not_attacking: When = [{"action": [option.value for option in OTHER_ACTIONS]}]
        weapons = [
            Option(
                name, name, counted(arm.points, "point"), when=not_attacking * (name not in usable)
            )
            for name, arm in self.fighter.sheet.arms.items()
        ]
        return [
            Pick("action", "Action", [ATTACK, *OTHER_ACTIONS] if reach else OTHER_ACTIONS),
            Pick("weapon", "Weapon", weapons, minor=True),
            Pick("target", "Target", targets, when=ATTACKING),
            *self._refinements(targets),
        ]

    def _refinements(self, targets: list[Option]) -> Iterator[Control]:
        me = self.fighter
        if len(targets) > 1:
            yield Several("further", "Further targets", targets, when=ATTACKING, minor=True)
        least = me.house.further_blow
        best = max(arm.points for arm in me.sheet.arms.values())
        if best > least:
            most = min(MOST_BLOWS, 1 + (best - 1) // least)
            note = f"Each after the first needs {counted(least, 'point')}"
            yield Number("blows", "Blows at each", 1, most, note, when=ATTACKING, minor=True)
        if (penalty := me.state.first_penalty) is not None:
            yield Tick("first", "Act first", f"−{penalty} to each attack total", when=ATTACKING)
        yield Tick("guard", "Guard against missiles", minor=not self.archers)
        if ALLOT in me.last:
            note = "You are asked again if your attack or your attackers change"
            yield Tick("repeat", "Same points as last round", note, once=True)

    def hint(self, fight: Fight) -> str:
        skilled = any(arm.points for arm in self.fighter.sheet.arms.values())
        return "" if skilled else "An attack needs at least 1 point in a weapon’s skill."

    def tactic(self, fight: Fight) -> Declaration:
        return declare(fight, self.fighter, guard=self.archers)

    def advice(self, fight: Fight) -> Declaration:
        return replace(self.tactic(fight), blows=1, first=False, repeat=True)

    def chances(self, fight: Fight, answer: Declaration) -> Sequence[Chances]:
        me = self.fighter
        others = [f for f in fight.active() if f is not me and not f.hidden]
        guesses = [(other, _likely(fight, other, me, answer)) for other in others]
        part = engage(fight, [(me, answer), *guesses])[me.id]
        return [
            replace(blow, assumed=f"with your likely points, and {blow.assumed}")
            for blow in chances_with(part, likely_points(part)[0])
        ]


def _reach(fight: Fight, me: Fighter) -> dict[int, Allowed]:
    """Each foe that he can attack, and the weapons that he could use."""
    reach: dict[int, Allowed] = {}
    for name, arm in me.sheet.arms.items():
        for foe in fight.foes(me, melee=not arm.range) if arm.points else ():
            reach.setdefault(foe.id, []).append(name)
    return dict(sorted(reach.items()))


def _likely(fight: Fight, other: Fighter, me: Fighter, mine: Declaration) -> Declaration:
    """He keeps to his last target. With none left, he turns on whoever attacks him."""
    last = Declaration(**other.last.get(DECLARE, {"guard": True}))
    kept = fight.fighters.get(other.target)
    target = kept.id if kept and kept.active else me.id * (other.id == mine.target)
    return replace(last, action="attack", target=target, weapon=other.arm.name)
