"""Whether a fight could go on for ever, since nobody can hurt a foe."""

from collections.abc import Iterable
from operator import attrgetter, itemgetter, le

from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.fighter import AnyFighter
from combat.rules.powers.stalemate import powers_can_hurt

_POST = attrgetter("side", "place", "out_of_melee")


def nobody_can_hurt(fight: AnyFight) -> bool:
    if len(fight.standing) < 2 or any(c.harm for f in fight.active() for c in f.conditions):
        return False
    kinds = {
        (_POST(f), f.sheet.digest, repr(f.state), f.effects, f.spent, f.counts): f
        for f in fight.active()
    }
    targets = _softest(kinds.values())
    return not any(
        attacker.side != target.side and threatens(fight, attacker, target)
        for attacker in kinds.values()
        for target in targets
    )


def threatens(fight: AnyFight, attacker: AnyFighter, foe: AnyFighter) -> bool:
    system, paces = attacker.system, fight.least_range(attacker, foe)
    if paces is None:
        return False
    if powers_can_hurt(attacker, foe, paces):
        return True
    if not paces:
        return system.can_hurt(attacker, foe)
    duel, attacks = Fight.between(attacker, foe), system.attack.every(attacker, foe)
    return any(a.range >= paces and not a.fault(duel) and a.can_wound(duel) for a in attacks)


def _softest(fighters: Iterable[AnyFighter]) -> list[AnyFighter]:
    """All but those who have a comrade beside them who is no better defended in any way."""
    kept: list[tuple[AnyFighter, tuple[int, ...]]] = []
    for fighter, own in sorted(((f, f.system.defences(f)) for f in fighters), key=itemgetter(1)):
        comrades = (theirs for other, theirs in kept if _POST(other) == _POST(fighter))
        if not (own and any(all(map(le, theirs, own)) for theirs in comrades)):
            kept.append((fighter, own))
    return [fighter for fighter, _ in kept]
