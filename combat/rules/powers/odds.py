"""Which of his foes' powers a fighter's odds must count."""

from collections.abc import Collection

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.powers.attacks import PowerAttack, RoundsEnd
from combat.rules.powers.reach import reached
from combat.rules.powers.tactics import Plan, best_use, can_use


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
