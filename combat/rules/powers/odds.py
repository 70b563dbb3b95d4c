"""What powers add to the odds of a prompt."""

from collections.abc import Collection, Hashable, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.field.moving import go
from combat.rules.odds.branching import BranchingTable
from combat.rules.odds.distributions import Distribution
from combat.rules.powers.attacks import FurtherAttacks, PowerAttack, RoundsEnd
from combat.rules.powers.reach import reached
from combat.rules.powers.tactics import Plan, action_planned, best_use, can_use
from combat.rules.powers.triggers import after_falls, after_wound
from combat.rules.prompts.questions import Chances, TooLargeError

WEAPON_ALONE = "before any power on a hit or on falling"
BY_TACTIC = "if foes use their powers by tactics, each as if it were the first to land"


def known_foes_with_powers(
    fight: AnyFight, me: AnyFighter, strangers: Collection[int]
) -> list[AnyFighter]:
    """What `strangers` can do is a secret, so odds take them to have no powers."""
    in_sight = (f for f in fight.with_powers if f.active and not f.hidden)
    return [foe for foe in in_sight if foe.side != me.side and foe.id not in strangers]


def threat_of(fight: AnyFight, foe: AnyFighter, plan: Plan, me: AnyFighter) -> PowerAttack | None:
    if plan.power.is_hostile and me in reached(fight, foe, plan.power, plan.target):
        return PowerAttack(foe, me, plan.power, plan.target.id)
    return None


def threat_each_round(fight: AnyFight, foe: AnyFighter, me: AnyFighter) -> RoundsEnd | None:
    powers = (p for p in foe.sheet.powers_at("round") if p.is_hostile and can_use(fight, foe, p))
    plans = (best_use(fight, foe, power) for power in powers)
    reaches_him = any(plan and threat_of(fight, foe, plan, me) for plan in plans)
    return RoundsEnd(foe, me) if reaches_him else None


class _Sequels:
    """A system's own odds stop at the weapon. This follows its wounds through what they set off."""

    def __init__(self, fight: AnyFight, strangers: Collection[int]) -> None:
        self._fight, self._strangers = fight, strangers
        self._drops: dict[Hashable, Fraction] = {}

    def has(self, id_: int, when: str) -> bool:
        return id_ not in self._strangers and bool(self._fight.fighters[id_].sheet.powers_at(when))

    def counted(self, blow: Chances) -> Chances:
        """Or, where they cannot be counted, it says so."""
        if not (blow.wound and (self.has(blow.attacker, "hit") or self.has(blow.defender, "fall"))):
            return blow
        if blow.wounds:
            with suppress(TooLargeError):
                return replace(blow, drop=self._drop(blow, blow.wounds()))
        return replace(blow, assumed=", ".join(filter(None, [blow.assumed, WEAPON_ALONE])))

    def _drop(self, blow: Chances, wounds: Distribution) -> Fraction:
        one, other = self._fight.fighters[blow.attacker], self._fight.fighters[blow.defender]
        on_hit, on_falling = self.has(one.id, "hit"), self.has(other.id, "fall")
        key = on_hit and RoundsEnd(one, other).likeness(), other.id, wounds
        if key in self._drops:
            return self._drops[key]
        table = BranchingTable(self._fight, {one, other})
        me, victim = table.fight.fighters[one.id], table.fight.fighters[other.id]

        def drops(wound: Any, table: BranchingTable) -> bool:
            if wound is None:
                return False
            event, *fields = wound
            table.tell(event(*fields))
            if on_hit:
                if table.fight.field:
                    # Odds only suppose his charge, but what follows the blow needs him there.
                    go(table, me, table.fight.ground.charge(me, victim, me.range) or ())
                after_wound(table, me, victim)
            if on_falling:
                after_falls(table, only=victim)
            return not victim.active

        ends = wounds.then(lambda wound: table.branches(frozenset(), partial(drops, wound)))
        return self._drops.setdefault(key, ends.chance(bool))


def beside_blows(
    fight: AnyFight,
    me: AnyFighter,
    blows: Sequence[Chances],
    strangers: Collection[int],
    *,
    attacks: bool,
) -> tuple[list[Chances], bool]:
    """In a simultaneous round, the odds with a line for each power, and whether any bears on him.

    A foe who would use a power makes no blow. `attacks` is whether his own lines are blows.
    """
    foes = known_foes_with_powers(fight, me, strangers)
    on_him = {blow.attacker for blow in blows if blow.defender == me.id}
    sequels = _Sequels(fight, strangers)
    lines = [sequels.counted(blow) for blow in blows]
    threats = list[PowerAttack | FurtherAttacks | RoundsEnd | None]()
    for foe in foes:
        if plan := action_planned(fight, foe, usual=me.id if foe.id in on_him else 0):
            lines = [line for line in lines if line.attacker != foe.id]
            threats.append(threat_of(fight, foe, plan, me))
        elif foe.id in on_him and foe.sheet.powers_at("further"):
            threats.append(FurtherAttacks(foe, me))
        threats.append(threat_each_round(fight, foe, me))
    bears_on_him = any(threats) or any(
        foe.id in on_him and foe.sheet.powers_at("hit") for foe in foes
    )
    bears_on_him = bears_on_him or len(lines) < len(blows) or sequels.has(me.id, "fall")
    first = next((blow for blow in blows if blow.attacker == me.id), None)
    if first and attacks and me.sheet.powers_at("further"):
        further = FurtherAttacks(me, fight.fighters[first.defender]).chances(fight)
        lines.append(replace(further, assumed="with further attacks on a line of their own"))
    lines += [threat.chances(fight, BY_TACTIC) for threat in threats if threat]
    return lines, bears_on_him
