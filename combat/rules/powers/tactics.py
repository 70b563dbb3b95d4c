"""When a power is worth using, and on whom."""

from operator import attrgetter
from typing import NamedTuple

from combat.rules.core.display import Harm
from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.fighter import AnyFighter
from combat.rules.odds.exact import ExactTable
from combat.rules.powers.power import Power
from combat.rules.powers.reach import aims, next_wave, reached, where
from combat.rules.powers.using import lands_on

ROUNDS_BETWEEN = 3
"""An action that does no harm is taken no more often, or he would never strike a blow."""
FRIENDLY_FIRE = -1.5


class Plan(NamedTuple):
    worth: float
    power: Power
    target: AnyFighter


def action_planned(
    fight: AnyFight, me: AnyFighter, *, usual: int = 0, to_heal: bool = False
) -> Plan | None:
    """The power that his tactic would use in place of a blow. `to_heal` needs nobody's numbers."""
    plans = [
        plan
        for power in me.sheet.powers_at("action")
        if (power.does == "heal" or not to_heal) and can_use(fight, me, power)
        if power.does in ("harm", "heal") or _has_time_for(fight, me, power)
        if (plan := best_use(fight, me, power, usual)) and _beats_a_blow(fight, me, plan)
    ]
    return max(plans, key=lambda plan: _rank(me, plan)) if plans else None


def _rank(me: AnyFighter, plan: Plan) -> tuple[float, ...]:
    """Of equals: a curse not yet tried, what is scarce, the most harm, and the most healing."""
    power = plan.power
    is_new_curse = power.does == "lay" and power.is_hostile and not power.spent_by(me).times
    harm, healing = (power.does == "harm") * power.harm, (power.does == "heal") * power.heal
    return plan.worth, is_new_curse, power.cost != "free", harm, healing


def can_use(fight: AnyFight, me: AnyFighter, power: Power) -> bool:
    takes_no_effort = power.when != "action" and power.does != "wave"
    able = me.may_attack if power.is_hostile else me.may_act or takes_no_effort
    return able and power.is_ready(fight, me)


def best_use(fight: AnyFight, me: AnyFighter, power: Power, usual: int = 0) -> Plan | None:
    """Of equally good targets it takes the `usual` one. None if it would do no good."""
    targets = aims(fight, me, power)
    if not targets:
        return None
    if power.is_hostile and len(targets) > 1:
        first = fight.fighters.get(usual) or fight.choose_foe(me, power.range)
        if first in targets:
            targets.insert(0, targets.pop(targets.index(first)))
    if not power.is_single:
        # Any target in a place brings in much the same others.
        by_place = {where(f): f for f in reversed(targets)}
        targets = [target for target in targets if by_place[where(target)] is target]
    best = None
    for target in targets:
        plan = use_on(fight, me, power, target)
        if plan and power.is_single and power.does != "heal":
            return plan
        if plan and (best is None or plan.worth > best.worth):
            best = plan
    return best


def use_on(fight: AnyFight, me: AnyFighter, power: Power, target: AnyFighter) -> Plan | None:
    """A dying burst goes off whoever stands by, as does all else that he does not choose."""
    worth, for_a_friend = 0.0, FRIENDLY_FIRE if power.when == "action" else 0
    for one in reached(fight, me, power, target):
        good = _good_done(fight, me, power, one)
        worth += good * for_a_friend if power.is_hostile and one.side == me.side else good
    return Plan(worth, power, target) if worth > 0 else None


def _good_done(fight: AnyFight, me: AnyFighter, power: Power, one: AnyFighter) -> float:
    """About 1 where it is as good as a blow."""
    match power.does:
        case "harm":
            # What costs nothing and takes no time is always worth a try.
            is_gratis = power.cost == "free" and power.when != "action"
            return 1 if is_gratis or _threat(me, power, one) else 0
        case "heal":
            is_dear = power.when == "action" or power.cost != "free"
            if one.down or not is_dear:
                return 0 if one.dead else 2
            return 1 if one.appearance().harm >= Harm.SERIOUS else 0
        case "end":
            return 1 if power.would_end(one) else 0
        case "wave":
            return len(next_wave(fight, me))
        case "push" if not power.lays:
            return 1 if power.when != "action" and fight.field else 0
        case _:
            return 0 if one.down or one.is_under(power.lays) else 1


def _beats_a_blow(fight: AnyFight, me: AnyFighter, plan: Plan) -> bool:
    """What is scarce is taken to be good, and so is what raises the fallen."""
    power = plan.power
    if power.does == "harm":
        if power.cost != "free" or plan.worth > 1 or not fight.foes(me, me.range):
            return True
        return _threat(me, power, plan.target) >= _threat(me, None, plan.target)
    return power.does != "heal" or plan.target.down or _has_time_for(fight, me, power)


def _has_time_for(fight: AnyFight, me: AnyFighter, power: Power) -> bool:
    """For one that does no harm, whoever it is for."""
    if fight.seems_decided or (power.does == "heal" and me.tactic == "aggressive"):
        return False
    spent = power.spent_by(me)
    is_rested = not spent.times or fight.round >= spent.round + ROUNDS_BETWEEN
    return is_rested or power.cost in ("uses", "recharge")


def _threat(me: AnyFighter, power: Power | None, foe: AnyFighter) -> float:
    """The chances of a wound and of a fall, added up, from a power or else from his best attack.

    They are for the two when fresh, so that a forecast works them out only once.
    """
    known: dict[tuple[str, str], tuple[object, float]] = me.sheet.threats
    key = (power.name if power else "", foe.sheet.digest)
    house, threat = known.get(key, (None, 0))
    if house is not me.house and house != me.house:
        threat = _fresh_threat(me, power, foe)
        known[key] = me.house, threat
    return threat


def _fresh_threat(me: AnyFighter, power: Power | None, foe: AnyFighter) -> float:
    system = me.system
    one = system.enlist(me.house, me.sheet, {}, id=1, name="", side=0)
    other = system.enlist(me.house, foe.sheet, {}, id=2, name="", side=1)
    duel = Fight.between(one, other)
    if power:
        odds = [ExactTable(duel, {}).distribution(lands_on, one, power, other)]
    else:
        odds = [a.outcomes(duel) for a in system.attack.every(one, other) if not a.fault(duel)]
    sums = (each.chance(attrgetter("wound")) + each.chance(attrgetter("drop")) for each in odds)
    return float(max(sums, default=0))
