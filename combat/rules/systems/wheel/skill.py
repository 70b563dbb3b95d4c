"""A skilled fighter's declaration and split, once the kernel has picked his foe."""

from math import ceil, exp, log1p

from combat.rules import Mind, worth
from combat.rules.systems.wheel.attack import COVER, Attack, why_unable
from combat.rules.systems.wheel.blows import Blow
from combat.rules.systems.wheel.fighter import Fighter
from combat.rules.systems.wheel.plans import Declaration, Plan, Plans, Points

MOST_FEINTS = 3
"""Each costs a point, brings its own five dice, and thins out its target's defence."""
SPLITS = 0, 0.35, 0.7, 1
"""The shares of his points that he thinks of putting on attack."""
GUESSES = 0.3, 0.6, 1, 1
"""At the share that others put on attack. He draws one each round, so that he cannot be read."""
SPREAD = 3.2
"""How the ten dice of a contest blur its margin, as the scale of a logistic curve."""
USUAL_ROLL = 17
STEPS = 20
LUCK = 0.6, 0.8, 1, 1.2, 1.4
COSTS = [
    1 - sum(worth(1 - (step + 0.5) / STEPS * luck) for luck in LUCK) / len(LUCK)
    for step in range(2 * STEPS + 1)
]
"""The part of a fighter's worth that goes with about so many twentieths of his Health."""


def skilled_declaration(
    mind: Mind, me: Fighter, usual: Declaration, foe: Fighter, weapon: str
) -> Declaration:
    fight, arm, best = mind.fight, me.arms.get(usual.weapon, me.arm), me.arms[weapon]
    # His tactic knows when an archer must draw a sidearm, to parry with.
    is_apt = usual.action == "attack" and fight.can_target(me, foe, arm.range or 0)
    if not is_apt or arm.melee == best.melee:
        arm = best
    if why_unable(me, arm):
        return usual
    paces = arm.range or 0
    is_open = foe.defenceless or not foe.arm.melee or fight.relation(me, foe, paces).unforeseen
    blows = 2 if is_open and arm.points > me.house.further_blow else 1
    feints = []
    if me.wits != "beast" and not (paces and me.sheet.counters):
        near = (f for f in mind.weighed(me) if f is not foe and fight.reaches(foe, f))
        feints = [other.id for other in near][: min(MOST_FEINTS, arm.points // 4)]
    return Declaration("attack", foe.id, arm.name, usual.guard, blows, feints, me.may_act_first)


def skilled_split(mind: Mind, plan: Plan, plans: Plans) -> Points:
    """The best reply to one guess at the others' splits."""
    guess = GUESSES[int(mind.draw(plan.fighter.id) * len(GUESSES))]
    if not plan.blows:
        return plan.divided(0)
    first = plan.blows[0]
    second = next((b for b in plan.blows if b.target == first.target and b.number == 2), None)
    points = {blow.key: blow.least if blow.number == 1 else 0 for blow in plan.blows}
    free = plan.arm.points - sum(points.values()) + first.least
    if mind.strangers:
        given, twice = max(first.least, int(free * (guess if plan.defences else 1))), False
    else:
        given, twice = _best_reply(mind, plan, plans, guess, (first, second), free)
    points[first.key] = given
    if second and twice:
        points[first.key], points[second.key] = given - given // 2, given // 2
    left = free - given
    guarded = _guarded(plan, plans)
    points |= dict.fromkeys(plan.defences, 0)
    for done, key in enumerate(guarded):
        points[key] = ceil(left / (len(guarded) - done))
        left -= points[key]
    return points


def _guarded(plan: Plan, plans: Plans) -> list[str]:
    """His defences against those who attack him alone, if any do. The rest may be feints."""
    defences = plan.defences.items()
    earnest = [key for key, attack in defences if len(plans[attack.attacker.id].aimed) == 1]
    return earnest or [*plan.defences]


def _best_reply(
    mind: Mind, plan: Plan, plans: Plans, guess: float, blows: tuple[Blow, Blow | None], free: int
) -> tuple[int, bool]:
    """His points for his chief foe, and whether to make two blows of them."""
    me, (first, second) = plan.fighter, blows
    attack, his = plan.aimed[first.target], plans[first.target]
    foe, guarded = his.fighter, [plan.defences[key] for key in _guarded(plan, plans)]
    parry = his.arm.points * (1 - guess if his.blows else 1) / max(1, len(his.defences))
    lead = _lead(attack) - (parry if attack.can_be_met else 0)
    helped = 0.0
    for id_, other in his.incoming.items():
        if other is not attack and plans[id_].declared.target == foe.id:
            helped += _damage(other, _lead(other) + 0.7 * other.arm.points - parry)
    threats = []
    for other in [a for id_, a in plan.incoming.items() if len(plans[id_].aimed) == 1]:
        share = guess if plans[other.attacker.id].defences else 1
        is_met = any(other is each for each in guarded)
        threats.append((other, _lead(other) + share * other.arm.points, is_met))
    prize, stake = mind.threat(foe) * worth(foe.vigour), mind.threat(me) * worth(me.vigour)
    replies = []
    for share in SPLITS if threats and guarded else (1,):
        given = max(first.least, int(free * share))
        once = _damage(attack, lead + given)
        twice = 2 * _damage(attack, lead + given / 2) if second and given >= 2 * second.least else 0
        each = (free - given) / max(1, len(guarded))
        taken = sum([_damage(other, theirs - each * is_met) for other, theirs, is_met in threats])
        gain = prize * _cost(foe, helped + max(once, twice)) - stake * _cost(me, taken)
        replies.append((gain, given, twice > once))
    return max(replies)[1:]


def _lead(attack: Attack) -> int:
    """Before either gives any points."""
    lead = attack.arm.attack - COVER * (attack.in_cover + attack.beset)
    if attack.defender.defenceless or attack.unforeseen:
        return lead + USUAL_ROLL
    return lead - attack.defenders_arm.defence if attack.arm.melee else lead


def _damage(attack: Attack, lead: float) -> float:
    """A rough guide to the damage to expect. The blow itself is worked out by the rules."""
    figure, armour = max(1, attack.arm.damage), attack.defender.armour
    if attack.attacker.house.damage == "modifier":
        figure, armour = 1, armour - figure * (lead > 0)
    over = (lead - armour / figure) / SPREAD
    return figure * SPREAD * (over if over > STEPS else log1p(exp(over)))


def _cost(victim: Fighter, damage: float) -> float:
    return COSTS[min(int(STEPS * damage / max(1, victim.health)), 2 * STEPS)]
