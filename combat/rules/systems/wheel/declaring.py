"""Stage 1 of a round: whom to attack and with what, and whether to defend and to guard."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from combat.rules import (
    Action,
    BranchingTable,
    Control,
    Lots,
    Mind,
    Number,
    Option,
    Pick,
    RoundOdds,
    SealedChoice,
    SealedMoves,
    Several,
    Tick,
    When,
    counted,
)
from combat.rules.systems.wheel.allotting import ALLOT, DECLARE, prospects
from combat.rules.systems.wheel.attack import Attack, why_unable
from combat.rules.systems.wheel.blows import MOST_BLOWS
from combat.rules.systems.wheel.fighter import Fight, Fighter
from combat.rules.systems.wheel.plans import Declaration, engage
from combat.rules.systems.wheel.revealing import reveal
from combat.rules.systems.wheel.skill import skilled_declaration
from combat.rules.systems.wheel.tactics import declare, likely_foe

ATTACKING: When = [{"action": ["attack"]}]


class Strike(Action):
    """The round plays it out, once everyone has split his points."""

    key = "attack"
    label = "Attack"
    means = "weapon"

    def choices(self, me: Fighter) -> dict[str, str]:
        return {name: counted(arm.points, "point") for name, arm in me.arms.items()}

    def targets(self, fight: Fight, me: Fighter, means: str) -> list[Fighter]:
        arm = me.arms[means]
        return [] if why_unable(me, arm) else fight.foes(me, arm.range or 0)

    def range(self, me: Fighter, means: str) -> int:
        return me.arms.get(means, me.arm).range or 0

    def controls(self, fight: Fight, me: Fighter) -> list[Control]:
        controls: list[Control] = []
        least = me.house.further_blow
        best = max(arm.points for arm in me.arms.values())
        if best > least:
            most = min(MOST_BLOWS, 1 + (best - 1) // least)
            note = f"Each after the first needs {counted(least, 'point')}"
            controls.append(
                Number("blows", "Blows at each", 1, most, note, when=ATTACKING, minor=True)
            )
        if me.may_act_first:
            cost = f"−{me.state.first_penalty}"
            note = f"{cost} to each attack total"
            controls.append(Tick("first", "Act first", note, cost=cost, when=ATTACKING))
        if not me.house.defence_stage:
            note = "In melee. Everyone hears of it before splitting points"
            controls.append(
                Tick("no_defence", "Do not defend", note, once=True, when=ATTACKING, minor=True)
            )
        return controls

    def is_possible(self, fight: Fight, me: Fighter, choice: Declaration) -> bool:
        """One whom the GM has hidden again is not asked, since that would give him away."""
        if me.hidden:
            return True
        # On a field, a further target who is out of reach is only passed over.
        for target in (choice.target, *(() if fight.field else choice.further)):
            foe = fight.fighters[target]
            if not Attack(me, foe, me.arm, foe.arm).is_possible(fight):
                return False
        return choice.weapon == me.arm.name


class Defend(Action):
    key = "defend"
    label = "Defend only"
    reveals = False
    allows_step = True


STRIKE = Strike()


@dataclass
class Declare(SealedChoice[Declaration]):
    key = DECLARE
    title = "Declare your action"
    verb = "Declare"
    answer = Declaration
    own_actions = (STRIKE, Defend())
    fighter: Fighter
    archers: bool
    """Whether a foe in sight carries a missile weapon, or any foe has shot."""

    def own_controls(self, fight: Fight, offered: Sequence[Action]) -> Sequence[Control]:
        return list(self._controls(fight, offered))

    def _controls(self, fight: Fight, offered: Sequence[Action]) -> Iterator[Control]:
        me = self.fighter
        reach = STRIKE.uses(fight, me)
        not_attacking: When = [{"action": [a.key for a in offered if a is not STRIKE]}]
        # Each is a one-off, so that the default is whatever he has in hand by then.
        weapons = [
            Option(name, name, note, when=[] if name in reach else not_attacking, once=True)
            for name, note in STRIKE.choices(me).items()
        ]
        targets = _target_options(fight, reach) if reach else []
        yield Pick("weapon", "Weapon", weapons, minor=True)
        yield self.with_power_targets(fight, Pick("target", "Target", targets, when=ATTACKING))
        if len(targets) > 1:
            yield Several(
                "further", "Further targets", targets, when=ATTACKING, minor=True, once=True
            )
        yield from STRIKE.controls(fight, me)
        yield Tick("guard", "Guard against missiles", once=self.archers, minor=not self.archers)
        if ALLOT in me.last:
            note = "You are asked again if your attack or your attackers change"
            yield Tick("repeat", "Same points as last round", note, once=True)

    def hint(self, fight: Fight) -> str:
        skilled = any(arm.points for arm in self.fighter.arms.values())
        return "" if skilled else "An attack needs at least 1 point in a weapon’s skill."

    def choose(self, fight: Fight, *, sees_numbers: bool) -> Declaration:
        if sees_numbers:
            return declare(fight, self.fighter, guard=self.archers)
        declared = declare(fight, self.fighter, guard=self.archers, may_draw=False)
        return replace(declared, blows=1, first=False, repeat=True)

    def best_attack(self, mind: Mind, usual: Declaration, foe: Any, weapon: str) -> Declaration:
        return skilled_declaration(mind, self.fighter, usual, foe, weapon)

    def expected(self, fight: Fight, answer: Declaration) -> dict[int, Declaration]:
        given = {**self.supposed, self.fighter.id: answer}
        known = [f for f in fight.active() if f.id in given or not f.hidden]
        return {f.id: given.get(f.id) or _likely(fight, f) for f in known}

    def rehearse(self, fight: Fight, declared: Mapping[int, Declaration], lots: Lots) -> RoundOdds:
        left = {fight.fighters[id_]: own for id_, own in declared.items()}
        if fight.field:
            table = BranchingTable(fight, left)
            fight = table.fight
            copies = {fight.fighters[id_]: own for id_, own in declared.items()}
            left = reveal(table, copies, self.actions, SealedMoves(table, self.actions, lots))
        return prospects(fight, engage(fight, left.items()), self, {})


def _target_options(fight: Fight, reach: Mapping[str, Sequence[Any]]) -> list[Option]:
    """A foe whom only some of his weapons reach is offered with those alone."""
    by_reach = sorted(reach.values(), key=len)
    close, foes = set(by_reach[0]), by_reach[-1]
    if len(close) == len(foes):
        return [fight.option(foe.id) for foe in foes]
    reached = {weapon: set(own) for weapon, own in reach.items()}

    def weapons(foe: Fighter) -> tuple[str, ...]:
        return () if foe in close else tuple(name for name, own in reached.items() if foe in own)

    return [fight.option(foe.id, weapons=weapons(foe)) for foe in foes]


def _likely(fight: Fight, other: Fighter) -> Declaration:
    """He attacks in the way that he last declared, with what he has in hand.

    All declare at once, so his target is the same whoever is asking, and whatever they choose.
    """
    last = Declaration(**other.last.get(DECLARE, {"guard": True}))
    foe = likely_foe(fight, other, other.arm)
    target = foe.id if foe else 0
    return replace(last, action="attack", target=target, weapon=other.arm.name, step="")
