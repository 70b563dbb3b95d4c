"""A skilled fighter's kind of attack and his use of Stance, once the kernel has picked his foe."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from combat.rules import Mind
from combat.rules.systems.stance.attack import Blow
from combat.rules.systems.stance.fighter import Fight, Fighter
from combat.rules.systems.stance.items import Weapon
from combat.rules.systems.stance.pool import (
    TEAMMATE,
    can_lunge,
    dice_for,
    kinds_of,
    known_reasons,
    pool_size,
)
from combat.rules.systems.stance.tactics import Choice, can_retreat, plain_attack, weapon_for

AT_EASE = 0.5
"""What is left of the worth of his Stance while no foe is on him."""
PATIENCE = 30
"""Rounds, over which he tires of retreating. Two who never did could go on for ever."""
UNBALANCED_FOR = 2
"""Blows from each of his side."""


class Best(NamedTuple):
    toll: float
    kind: str


def skilled_turn(mind: Mind, me: Fighter, usual: Choice, foe: Fighter, name: str) -> Choice:
    fight, weapon = mind.fight, weapon_for(mind.fight, me)
    if weapon is None or not fight.can_target(me, foe, weapon.range):
        weapon = me.sheet.weapons[name]
    if not me.can_wield(weapon):
        return usual
    if weapon.range and me.must_reload(weapon):
        return Choice("reload")
    if me.wits == "beast":
        return plain_attack(me, weapon, foe)
    reasons = known_reasons(fight, me, foe, weapon.range)
    size, best_with = pool_size(reasons), _BestWith(mind, me, foe, weapon)
    point = me.worth_of_stance * (1 if mind.attackers_of(me) else AT_EASE)
    gain, kind = best_with(size)
    choice = Choice("attack", foe.id, weapon.name, kind)
    if can_lunge(me, weapon, reasons):
        toll, kind = best_with(size, lunge=True)
        if toll - point > gain:
            gain, choice.attack, choice.lunge = toll - point, kind, True
    regained = (me.full_stance - me.stance) * point * (1 - fight.round / PATIENCE)
    if regained > gain and can_retreat(fight, me):
        gain, choice = regained, Choice("retreat")
    if not (foe.state.hampered or weapon.range) and (side := len(fight.in_sight(me.side))) > 1:
        ganged = size + (TEAMMATE not in reasons)
        now, then = best_with(ganged).toll, best_with(ganged + 1).toll
        if min(UNBALANCED_FOR * side, mind.vigour(foe) / max(0.01, then)) * (then - now) > gain:
            return Choice("hamper", foe.id)
    return choice


class _BestWith:
    """His best kind of attack on one foe, from a pool of any size."""

    def __init__(self, mind: Mind, me: Fighter, foe: Fighter, weapon: Weapon) -> None:
        self._appraiser, self._weapon, self._kinds = mind.appraiser, weapon, kinds_of(me, weapon)
        mine, his = self._builds = mind.build(me), mind.build(foe)
        self._is_spent = not (foe.id in mind.strangers or foe.stance)
        key = weapon.name, self._kinds, self._is_spent, mine.modifiers, his.modifiers
        self._known: dict[tuple[int, bool], Best] = mind.appraiser.kept(
            me.sheet, (key, his.sheet.digest), dict
        )

    def __call__(self, size: int, *, lunge: bool = False) -> Best:
        if (size, lunge) not in self._known:
            self._known[size, lunge] = max(map(partial(self._weigh, size, lunge), self._kinds))
        return self._known[size, lunge]

    def _weigh(self, size: int, lunge: bool, kind: str) -> Best:
        me, foe = map(self._appraiser.fresh, self._builds, (1, 2))
        if self._is_spent:
            foe.state.stance = 0
            foe.refresh()
        choice = Choice("attack", foe.id, self._weapon.name, kind)
        blow = Blow.declare(Fight.between(me, foe), me, choice)
        dice, keep = dice_for(size, kind, lunge, me.house.small_pool)
        blow.declared = replace(blow.declared, dice=dice, keep=keep)
        return Best(self._appraiser.toll(blow).mean, kind)
