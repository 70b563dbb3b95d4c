"""Whom a power can be aimed at, and whom it then reaches."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.powers.power import Power


def aims(fight: AnyFight, me: AnyFighter, power: Power) -> list[AnyFighter]:
    """Those at whom he can aim it. Only an action leaves time to charge."""
    if not power.takes_target:
        return [me] if power.does != "heal" or is_hurt(me) else []
    if power.whom == "anyone":
        return [*friends(fight, me, power), *_foes(fight, me, power)]
    if not power.is_hostile:
        return list(friends(fight, me, power))
    return fight.foes(me, power.range) if power.when == "action" else _foes(fight, me, power)


def reached(
    fight: AnyFight, me: AnyFighter, power: Power, target: AnyFighter
) -> Sequence[AnyFighter]:
    """The target comes first. Those in hiding are passed over, or the power would find them out."""
    if power.is_single:
        return [target]
    there = where(target)
    if power.whom in ("foes", "allies"):
        others = [other for other in aims(fight, me, power) if other is not target]
        beside = (other for other in others if where(other) == there)
        away = (f for f in others if where(f) != there and is_in_reach(fight, me, power, f))
        return [target, *islice(chain(beside, away), power.count - 1)]
    caught: Iterable[AnyFighter]
    if power.whom == "place_allies":
        caught = friends(fight, me, power)
    elif power.whom == "place_foes":
        caught = fight.foes_in_sight(me)
    else:
        caught = [f for f in fight.active() if not f.hidden and f is not me]
    return [target, *[other for other in caught if other is not target and where(other) == there]]


def one_in_each_place(fight: AnyFight, targets: list[AnyFighter]) -> list[AnyFighter]:
    """The first there. Any other would bring much the same people into an area."""
    if not fight.has_ground:
        return targets[:1]
    firsts: dict[tuple[str, int], AnyFighter] = {}
    for target in targets:
        firsts.setdefault(where(target), target)
    return [*firsts.values()]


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


def friends(
    fight: AnyFight, me: AnyFighter, power: Power, among: Iterable[AnyFighter] | None = None
) -> Iterator[AnyFighter]:
    """Those whom he can use it on, himself first. One who has yielded can still be helped."""
    heals, helps_yielded = power.does == "heal", power.does != "lay"
    if not me.dead and (not heals or is_hurt(me)):
        yield me
    for other in fight.fighters.values() if among is None else among:
        if other.side != me.side or other is me or other.hidden or other.dead:
            continue
        is_there = other.presence == "present" or (other.presence == "yielded" and helps_yielded)
        if is_there and (not heals or is_hurt(other)) and _can_help(fight, me, power, other):
            yield other


def _can_help(fight: AnyFight, me: AnyFighter, power: Power, other: AnyFighter) -> bool:
    if is_in_reach(fight, me, power, other):
        return True
    return power.when == "action" and fight.can_get_to(me, other, power.range)
