"""Whom a power can be aimed at, and whom it then reaches."""

from collections.abc import Sequence

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.powers.power import Power


def aims(fight: AnyFight, me: AnyFighter, power: Power) -> list[AnyFighter]:
    """Those at whom he can aim it. Only an action leaves time to charge."""
    if not power.takes_target:
        return [me] if power.does != "heal" or is_hurt(me) else []
    if power.whom == "anyone":
        return [*_friends(fight, me, power), *_foes(fight, me, power)]
    if not power.is_hostile:
        return _friends(fight, me, power)
    return fight.foes(me, power.range) if power.when == "action" else _foes(fight, me, power)


def reached(
    fight: AnyFight, me: AnyFighter, power: Power, target: AnyFighter
) -> Sequence[AnyFighter]:
    """The target comes first. Those in hiding are passed over, or the power would find them out."""
    if power.is_single:
        return [target]

    def is_beside(other: AnyFighter) -> bool:
        return where(other) == where(target)

    if power.whom in ("foes", "allies"):
        others = [other for other in aims(fight, me, power) if other is not target]
        others = [
            other for other in others if is_beside(other) or is_in_reach(fight, me, power, other)
        ]
        others.sort(key=lambda other: not is_beside(other))
        return [target, *others[: power.count - 1]]
    if power.whom == "place_allies":
        caught = _friends(fight, me, power)
    else:
        caught = [f for f in fight.active() if not f.hidden and f is not me]
        caught = [f for f in caught if f.side != me.side or power.whom == "place"]
    return [target, *(other for other in caught if other is not target and is_beside(other))]


def next_wave(fight: AnyFight, me: AnyFighter) -> list[AnyFighter]:
    """Those of his side who wait to be called, or else those who are due soonest."""
    own = (f for f in fight.fighters.values() if f.side == me.side)
    waiting = [f for f in own if f.presence == "waiting" and not f.down]
    soonest = min((f.joins or 0 for f in waiting), default=0)
    return [f for f in waiting if (f.joins or 0) == soonest]


def where(fighter: AnyFighter) -> tuple[str, int]:
    """One who is out of the melee has a place to himself."""
    return fighter.place, fighter.id if fighter.out_of_melee else 0


def is_hurt(fighter: AnyFighter) -> bool:
    return fighter.down or fighter.lasting_harm() > 0


def is_in_reach(fight: AnyFight, me: AnyFighter, power: Power, other: AnyFighter) -> bool:
    """From where he stands. With no field, help reaches any ally."""
    is_anywhere = other is me or (fight.field is None and not power.is_hostile)
    return is_anywhere or fight.reaches(me, other, power.range)


def _foes(fight: AnyFight, me: AnyFighter, power: Power) -> list[AnyFighter]:
    return [foe for foe in fight.foes(me, power.range) if is_in_reach(fight, me, power, foe)]


def _friends(fight: AnyFight, me: AnyFighter, power: Power) -> list[AnyFighter]:
    """Himself first. One who has yielded can still be helped."""
    does = power.does
    others = [
        other
        for other in fight.fighters.values()
        if other.side == me.side and other is not me and not other.hidden
        if other.presence == "present" or (other.presence == "yielded" and does != "lay")
    ]
    return [
        f
        for f in (me, *others)
        if not f.dead and (does != "heal" or is_hurt(f))
        if is_in_reach(fight, me, power, f)
        or (power.when == "action" and fight.can_get_to(me, f, power.range))
    ]
