"""When a power is worth using, and on whom."""

from collections.abc import Iterable
from operator import attrgetter
from typing import Any, NamedTuple

from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.fighter import AnyFighter
from combat.rules.odds.exact import ExactTable
from combat.rules.powers.power import Power
from combat.rules.powers.reach import aims, friends, next_wave, one_in_each_place, reached
from combat.rules.powers.using import lands_on

ROUNDS_BETWEEN = 3
"""An action that does no harm is taken no more often, or he would never strike a blow."""
FRIENDLY_FIRE = -1.5
_IS_DOWN = attrgetter("down")


class Plan(NamedTuple):
    worth: float
    power: Power
    target: AnyFighter

    def in_place_of(self, choice: Any) -> Any:
        """The answer to the question of what to do."""
        target = self.target.id if self.power.takes_target else 0
        return choice.but(target=target, **self.power.as_an_answer)


def action_planned(
    fight: AnyFight, me: AnyFighter, *, usual: int = 0, to_heal: bool = False
) -> Plan | None:
    """The power that his tactic would use in place of a blow. `to_heal` needs nobody's numbers."""
    best = None
    for power in me.sheet.powers_at("action"):
        does = power.does
        if does == "heal":
            is_apt = bool(fight.those(_needs_healing))
        else:
            is_apt = not to_heal and (does == "harm" or _has_time_for(fight, me, power))
        plan = best_use(fight, me, power, usual) if is_apt and can_use(fight, me, power) else None
        if plan and _beats_a_blow(fight, me, plan):
            best = plan if best is None or _rank(me, plan) > _rank(me, best) else best
    return best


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
    best = None
    for target in _worth_trying(fight, me, power, usual):
        plan = use_on(fight, me, power, target)
        if plan and power.is_single:
            return plan
        if plan and (best is None or plan.worth > best.worth):
            best = plan
    return best


def _worth_trying(
    fight: AnyFight, me: AnyFighter, power: Power, usual: int
) -> Iterable[AnyFighter]:
    """The likeliest come first, so that nobody looks through a whole crowd on each turn."""
    if power.whom == "ally" and power.takes_target:
        if power.does == "heal" and _is_dear(power):
            return _patients(fight, me, power)
        return friends(fight, me, power)
    targets = aims(fight, me, power)
    if power.is_hostile and len(targets) > 1:
        first = fight.fighters.get(usual) or fight.choose_foe(me, power.range)
        if first in targets:
            targets.insert(0, targets.pop(targets.index(first)))
    return targets if power.is_single else one_in_each_place(fight, targets)


def _patients(fight: AnyFight, me: AnyFighter, power: Power) -> Iterable[AnyFighter]:
    """The fallen, and then the badly hurt."""
    needy = fight.those(_needs_healing)
    yield from filter(_IS_DOWN, friends(fight, me, power, filter(_IS_DOWN, needy)))
    yield from friends(fight, me, power, needy)


def _needs_healing(fighter: AnyFighter) -> bool:
    return not fighter.dead if fighter.down else fighter.is_badly_hurt


def _is_dear(power: Power) -> bool:
    """What costs nothing and takes no time is always worth a try."""
    return power.when == "action" or power.cost != "free"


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
            return 1 if not _is_dear(power) or _threat(me, power, one) else 0
        case "heal":
            if one.down or not _is_dear(power):
                return 0 if one.dead else 2
            return 1 if one.is_badly_hurt else 0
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
    known = me.sheet.findings(me.house)
    key = "chances", power.name if power else "", foe.sheet.digest
    if (threat := known.get(key)) is None:
        threat = known[key] = _fresh_threat(me, power, foe)
    return float(threat)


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
