"""What a power is worth to a skilled fighter, in the same terms as a blow."""

from combat.rules.core.fighter import AnyFighter
from combat.rules.powers.power import Power
from combat.rules.powers.reach import aims, reached, where
from combat.rules.powers.tactics import Plan, best_use, can_use
from combat.rules.wits.appraisal import worth
from combat.rules.wits.mind import MOST_WEIGHED, Mind

A_STRANGER_HEALS = 0.3
MOST_ROUNDS_AHEAD = 6
MOST_STRETCH = 4


def best_power(mind: Mind, me: AnyFighter, to_beat: float) -> Plan | None:
    fight, best = mind.fight, None
    for power in me.sheet.powers.values():
        if power.when != "action" or not can_use(fight, me, power):
            continue
        if power.does in ("end", "wave"):
            # There is no telling what these are worth, so each counts as a good blow.
            if plan := best_use(fight, me, power):
                best, to_beat = plan, 1.2 * to_beat * plan.worth
            continue
        for target in _targets(mind, me, power):
            gain = 0.0
            for one in reached(fight, me, power, target):
                gain += _gain(mind, me, power, one)
            if gain > to_beat:
                best, to_beat = Plan(gain, power, target), gain
    return best


def _targets(mind: Mind, me: AnyFighter, power: Power) -> list[AnyFighter]:
    targets = aims(mind.fight, me, power)
    if power.whom not in ("foe", "ally", "foes", "allies"):
        return [*{where(target): target for target in targets}.values()]
    if len(targets) > MOST_WEIGHED:
        return sorted(targets, key=mind.vigour)[:MOST_WEIGHED]
    return targets


def _gain(mind: Mind, me: AnyFighter, power: Power, one: AnyFighter) -> float:
    if power.does == "heal":
        return _healing(mind, power, one)
    if one.down:
        return 0
    good = 0.0
    if power.does == "harm":
        toll = mind.appraiser.harm(power, mind.build(me), mind.build(one))
        good = -mind.threat(one) * toll.gain(mind.vigour(one))
    if power.lays and not one.is_under(power.lays):
        good += _laying(mind, me, power, one)
    return good if one.side == me.side else -good


def _healing(mind: Mind, power: Power, patient: AnyFighter) -> float:
    if patient.presence != "present":
        return 0
    before = 0 if patient.down else mind.vigour(patient)
    if patient.id in mind.strangers:
        after = min(1, before + A_STRANGER_HEALS)
    else:
        after = mind.appraiser.healing(power, patient)
    return mind.threat(patient) * (worth(after) - worth(before))


def _laying(mind: Mind, me: AnyFighter, power: Power, bearer: AnyFighter) -> float:
    """The good that it does its bearer, over what is left of the fight."""
    foes = mind.fight.foes_in_sight(bearer)
    if not foes:
        return 0
    foe = next((foe for foe in foes if foe.id == bearer.target), foes[0])
    sway = mind.appraiser.sway(power, mind.build(me), mind.build(bearer), mind.build(foe))
    vigour, threat = mind.vigour(bearer), mind.threat(bearer)
    attackers = [foe.target for foe in foes].count(bearer.id)
    pressure = mind.threat(foe) * max(attackers, 0.5)
    to_win = len(foes) * mind.vigour(foe) / (threat * max(1, len(mind.fight.in_sight(bearer.side))))
    rounds = min(sway.rounds or MOST_ROUNDS_AHEAD, vigour / pressure, to_win / 2)
    vigour_then = vigour - rounds * sway.suffered
    if sway.taken and (weapons := mind.weapons(foe, bearer)):
        # It stretches or shortens as much of his vigour as blows will take while it lasts.
        blow = weapons[0].toll.mean
        blows = max(attackers, _likely_attackers(mind, bearer, len(foes)))
        at_stake = min(vigour, blow * blows * min(sway.rounds or MOST_ROUNDS_AHEAD, to_win))
        vigour_then += at_stake * (blow / max(blow + sway.taken, blow / MOST_STRETCH) - 1)
    return rounds * sway.dealt * mind.threat(foe) + threat * (worth(vigour_then) - worth(vigour))


def _likely_attackers(mind: Mind, fighter: AnyFighter, foes: int) -> float:
    """Half of them, if he is the one of his side whom skilled foes would pick."""
    side = mind.fight.in_sight(fighter.side)[:MOST_WEIGHED]
    return foes / 2 if fighter is max(side, key=mind.allure, default=None) else 0.5
