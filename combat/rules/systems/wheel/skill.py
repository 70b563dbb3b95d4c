"""A skilled fighter's declaration and split, once the kernel has picked his foe."""

from functools import lru_cache
from math import exp, log1p

from combat.rules import Mind
from combat.rules.systems.wheel.attack import COVER, Attack, why_unable
from combat.rules.systems.wheel.fighter import Fighter
from combat.rules.systems.wheel.plans import Declaration, Plan, Plans, Points

SPLITS = 0, 0.35, 0.7, 1
"""The shares of his points that he thinks of putting on attack."""
GUESSES = 0.3, 0.6, 1, 1
"""At the share that his foes put on attack. He draws one each round, so that he cannot be read."""
SPREAD = 3.2
"""How the ten dice of a contest blur its margin, as the scale of a logistic curve."""
FEINTS = 3
CAUTION = 1.0


def skilled_declaration(
    mind: Mind, me: Fighter, usual: Declaration, foe: Fighter, weapon: str
) -> Declaration:
    """He keeps to his tactic's weapon if he can, since an archer's sidearm is there to parry."""
    fight, arm = mind.fight, me.arms.get(usual.weapon, me.arm)
    if usual.action != "attack" or not fight.can_target(me, foe, arm.range or 0):
        arm = me.arms[weapon]
    elif arm.melee and me.arms[weapon].melee:
        arm = me.arms[weapon]
    if why_unable(me, arm):
        return usual
    # Further blows cost nothing unless he gives them points.
    unready = foe.defenceless or not foe.arm.melee or (fight.field and fight.relation(me, foe).unforeseen)
    blows = 2 if unready and arm.points > me.house.further_blow else 1
    further = []
    if FEINTS:
        further = [f.id for f in fight.foes(me, arm.range or 0) if f is not foe and fight.reaches(me, f, arm.range or 0)][:FEINTS]
    return Declaration("attack", foe.id, arm.name, usual.guard, blows, further, me.may_act_first)


def skilled_split(mind: Mind, plan: Plan, plans: Plans) -> Points:
    """The best reply to one guess at his foes' splits."""
    me, points = plan.fighter, plan.arm.points
    guess = GUESSES[int(mind.draw(me.id) * len(GUESSES))]
    if mind.strangers or not plan.blows:
        return plan.divided(int(100 * guess))
    first = plan.blows[0]
    attack, foe = plan.aimed[first.target], plans[first.target]
    others = sum([blow.least for blow in plan.blows[1:] if blow.number == 1])
    second = next((b for b in plan.blows if b.target == first.target and b.number == 2), None)
    parry = foe.arm.points * (1 - guess if foe.blows else 1) / max(1, len(foe.defences))
    lead = _lead(attack) - (parry if attack in foe.defences.values() else 0)
    helped = sum(
        [
            _damage(a, _lead(a) + _expected(plans[id_], foe.fighter, 0.7) - parry)
            for id_, a in foe.incoming.items()
            if a is not attack
        ]
    )
    threats = [
        (a, _lead(a) + _expected(plans[id_], me, guess), a in plan.defences.values())
        for id_, a in plan.incoming.items()
    ]
    prize = mind.threat(foe.fighter) * foe.fighter.vigour**0.4
    stake = CAUTION * mind.threat(me) * me.vigour**0.4
    best, free = (-1e9, 0, False), points - others
    for share in SPLITS if plan.defences else (1,):
        given = max(first.least, int(free * share))
        dealt, twice = _damage(attack, lead + given), False
        if second and given >= 2 * second.least:
            both = 2 * _damage(attack, lead + given / 2)
            dealt, twice = max(dealt, both), both > dealt
        each = (free - given) / max(1, len(plan.defences))
        taken = sum([_damage(a, theirs - each * met) for a, theirs, met in threats])
        worth = prize * _cost((helped + dealt) / foe.fighter.health) - stake * _cost(taken / me.health)
        best = max(best, (worth, given, twice))
    _, given, twice = best
    split = {blow.key: blow.least if blow.number == 1 else 0 for blow in plan.blows}
    split[first.key] = given
    if second and twice:
        split[first.key], split[second.key] = given - given // 2, given // 2
    left, places = free - given, len(plan.defences)
    for key in plan.defences:
        split[key] = left // places
        left, places = left - split[key], places - 1
    return split


def _expected(plan: Plan, victim: Fighter, guess: float) -> float:
    """The points of his blow. One who has nobody to meet is sure to spend them all."""
    if plan.declared.target != victim.id:
        return 1
    return plan.arm.points * (guess if plan.defences else 1)


def _lead(attack: Attack) -> float:
    """Before either gives any points."""
    lead = attack.arm.attack - (attack.defenders_arm.defence if attack.arm.melee else 0)
    if attack.defender.defenceless or attack.unforeseen:
        lead = attack.arm.attack + 17
    return lead - COVER * (attack.in_cover + attack.beset)


def _damage(attack: Attack, lead: float) -> float:
    """A rough guide to the damage to expect. The blow itself is worked out by the rules."""
    figure, armour = attack.arm.damage, attack.defender.armour
    if attack.attacker.house.damage == "modifier":
        figure, armour = 1, armour - figure * (lead > 0)
    over = (lead - armour / max(1, figure)) / SPREAD
    return figure * SPREAD * (over if over > 20 else log1p(exp(over)))


def _cost(share: float) -> float:
    """The part of a fighter's worth that goes with about this share of his Health."""
    return _cost_of(int(share * 20) if share < 2 else 40)


@lru_cache(64)
def _cost_of(twentieths: int) -> float:
    left = [max(0, 1 - (twentieths + 0.5) / 20 * luck) for luck in (0.6, 0.8, 1, 1.2, 1.4)]
    return 1 - sum(float(each**0.4) for each in left) / len(left)
