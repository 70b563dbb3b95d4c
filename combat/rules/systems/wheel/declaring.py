"""Stage 1 of a round: whom to attack and with what, and whether to defend and to guard."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from combat.rules.core.common_events import common_actions, counted
from combat.rules.prompts.controls import Control, Number, Option, Pick, Several, Tick, When
from combat.rules.prompts.questions import Chances, Question, Risk
from combat.rules.systems.wheel.allotting import ALLOT, DECLARE, likely_points, prospects
from combat.rules.systems.wheel.fighter import Fight, Fighter
from combat.rules.systems.wheel.parts import MOST_BLOWS, Declaration, engage
from combat.rules.systems.wheel.prospects import Prospects
from combat.rules.systems.wheel.tactics import declare

ATTACK, DEFEND = Option("attack", "Attack"), Option("defend", "Defend only")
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
    """Whether a foe in sight carries a missile weapon, or any foe has shot."""

    def controls(self, fight: Fight) -> Sequence[Control]:
        me = self.fighter
        targets, usable = _reach(fight, me)
        others = [DEFEND, *common_actions(me)]
        not_attacking: When = [{"action": [option.value for option in others]}]
        # Each is a one-off, so that the default is whatever he has in hand by then.
        weapons = [
            Option(
                name,
                name,
                counted(arm.points, "point"),
                when=[] if name in usable else not_attacking,
                once=True,
            )
            for name, arm in me.arms.items()
        ]
        return [
            Pick("action", "Action", [ATTACK, *others] if targets else others),
            Pick("weapon", "Weapon", weapons, minor=True),
            Pick("target", "Target", targets, when=ATTACKING),
            *self._refinements(targets),
        ]

    def _refinements(self, targets: list[Option]) -> Iterator[Control]:
        me = self.fighter
        if len(targets) > 1:
            yield Several(
                "further", "Further targets", targets, when=ATTACKING, minor=True, once=True
            )
        least = me.house.further_blow
        best = max(arm.points for arm in me.sheet.arms.values())
        if best > least:
            most = min(MOST_BLOWS, 1 + (best - 1) // least)
            note = f"Each after the first needs {counted(least, 'point')}"
            yield Number("blows", "Blows at each", 1, most, note, when=ATTACKING, minor=True)
        if (penalty := me.state.first_penalty) is not None:
            yield Tick("first", "Act first", f"−{penalty} to each attack total", when=ATTACKING)
        if not me.house.defence_stage:
            note = "In melee. Everyone hears of it before splitting points"
            yield Tick("no_defence", "Do not defend", note, when=ATTACKING, minor=True)
        yield Tick("guard", "Guard against missiles", once=self.archers, minor=not self.archers)
        if ALLOT in me.last:
            note = "You are asked again if your attack or your attackers change"
            yield Tick("repeat", "Same points as last round", note, once=True)

    def hint(self, fight: Fight) -> str:
        skilled = any(arm.points for arm in self.fighter.sheet.arms.values())
        return "" if skilled else "An attack needs at least 1 point in a weapon’s skill."

    def tactic(self, fight: Fight) -> Declaration:
        return declare(fight, self.fighter, guard=self.archers)

    def advice(self, fight: Fight) -> Declaration:
        declared = declare(fight, self.fighter, guard=self.archers, may_draw=False)
        return replace(declared, blows=1, first=False, repeat=True)

    def chances(self, fight: Fight, answer: Declaration) -> Sequence[Chances]:
        return [
            replace(blow, assumed=f"with your likely points, and {blow.assumed}")
            for blow in self._prospects(fight, answer).chances()
        ]

    def risk(self, fight: Fight, answer: Declaration) -> Risk | None:
        return self._prospects(fight, answer).risk()

    def _prospects(self, fight: Fight, answer: Declaration) -> Prospects:
        me = self.fighter
        on_me = set(fight.foes_on(me, answer.target, lambda foe: not foe.arm.range))
        others = [f for f in fight.active() if f is not me and not f.hidden]
        guesses = [(f, _likely(f, me.id if f in on_me else f.target)) for f in others]
        part = engage(fight, [(me, answer), *guesses])[me.id]
        return prospects(part, likely_points(part)[0])


def still_possible(fight: Fight, me: Fighter, declared: Declaration) -> bool:
    """Whether he can do what he declared, after all that the GM has changed since."""
    if not me.active or me.state.helpless:
        return True
    if declared.action == "flee":
        return me.can_flee
    if declared.action != "attack" or me.hidden:
        return True
    melee = not me.arm.range
    return declared.weapon == me.arm.name and all(
        fight.can_target(me, fight.fighters[foe], melee=melee)
        for foe in (declared.target, *declared.further)
    )


def _reach(fight: Fight, me: Fighter) -> tuple[list[Option], set[str]]:
    """The foes whom he can attack, and the weapons that reach any of them."""
    skilled = [arm for arm in me.arms.values() if arm.points]
    missiles = tuple(arm.name for arm in skilled if arm.range)
    close = fight.foes(me) if len(skilled) > len(missiles) else []
    foes = fight.foes(me, melee=False) if missiles else close
    if not close:
        return [fight.option(foe.id) for foe in foes], set(missiles if foes else ())
    targets = [fight.option(f.id, weapons=missiles if f.out_of_melee else ()) for f in foes]
    return targets, {arm.name for arm in skilled}


def _likely(other: Fighter, target: int) -> Declaration:
    """He attacks in the way that he last declared, with what he has in hand."""
    last = Declaration(**other.last.get(DECLARE, {"guard": True}))
    return replace(last, action="attack", target=target, weapon=other.arm.name)
