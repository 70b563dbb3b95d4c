"""A skilled fighter's kind of attack and his use of Stance, once the kernel has picked his foe."""

from dataclasses import replace
from functools import partial

from combat.rules import Mind
from combat.rules.systems.stance.attack import Blow
from combat.rules.systems.stance.fighter import Fight, Fighter
from combat.rules.systems.stance.items import Weapon
from combat.rules.systems.stance.pool import TEAMMATE, can_lunge, dice_for, kinds_of, known_reasons, pool_size
from combat.rules.systems.stance.tactics import Choice, can_retreat, plain_attack, weapon_for

LUNGE_PRICE, PRESSED_PRICE = 0.5, 1.0
RETREAT, IDLE_RETREAT = 1.0, 0.5
UNBALANCE = 2.0


def skilled_turn(mind: Mind, me: Fighter, usual: Choice, foe: Fighter, name: str) -> Choice:
    fight, weapon = mind.fight, me.weapon
    if len(me.sheet.weapons) > 1 or me.sheet.counters:
        weapon = weapon_for(fight, me) or weapon
        if not fight.can_target(me, foe, weapon.range):
            weapon = me.sheet.weapons[name]
    if not me.can_wield(weapon):
        return usual
    if weapon.range and me.must_reload(weapon):
        return Choice("reload")
    if mind.strangers:
        return plain_attack(me, weapon, foe)
    reasons = known_reasons(fight, me, foe, weapon.range)
    size, may_lunge = pool_size(reasons), can_lunge(me, weapon, reasons)
    plain, lunging = _options(mind, me, foe, weapon, size, may_lunge)
    point, is_pressed = me.worth_of_stance, bool(mind.foes_on(me))
    best, choice = plain[0], Choice("attack", foe.id, weapon.name, plain[1])
    if (net := lunging[0] - point * (PRESSED_PRICE if is_pressed else LUNGE_PRICE)) > best:
        best, choice.attack, choice.lunge = net, lunging[1], True
    regained = (me.full_stance - me.stance) * point * (RETREAT if is_pressed else IDLE_RETREAT)
    if regained > best and can_retreat(fight, me):
        best, choice = regained, Choice("retreat")
    if not (foe.state.hampered or weapon.range) and fight.standing[me.side] > 1:
        ganged = size + (TEAMMATE not in reasons)
        more = [_options(mind, me, foe, weapon, n, may_lunge=False)[0][0] for n in (ganged, ganged + 1)]
        blows = min(UNBALANCE * fight.standing[me.side], foe.vigour / max(0.01, more[1]))
        if blows * (more[1] - more[0]) > best:
            return Choice("hamper", foe.id)
    return choice


def _options(
    mind: Mind, me: Fighter, foe: Fighter, weapon: Weapon, size: int, may_lunge: bool
) -> list[tuple[float, str]]:
    modifiers = mind.build(me).modifiers, mind.build(foe).modifiers
    kinds = kinds_of(me, weapon)
    key = size, kinds, weapon.name, may_lunge, foe.stance > 0, modifiers, foe.sheet.digest
    return mind.appraiser.kept(me.sheet, key, partial(_weigh, mind, me, foe, weapon, size, may_lunge))


def _weigh(
    mind: Mind, me: Fighter, foe: Fighter, weapon: Weapon, size: int, may_lunge: bool
) -> list[tuple[float, str]]:
    """The toll and the kind of his best attack from a pool of that size, and of his best lunge."""
    one, other = mind.appraiser.fresh(mind.build(me), 1), mind.appraiser.fresh(mind.build(foe), 2)
    if not foe.stance:
        other.state.stance = 0
        other.refresh()

    def toll(kind: str, *, lunge: bool) -> tuple[float, str]:
        blow = Blow.declare(Fight.between(one, other), one, Choice("attack", 2, weapon.name, kind))
        dice, keep = dice_for(size, kind, lunge, me.house.small_pool)
        blow.declared = replace(blow.declared, dice=dice, keep=keep)
        return mind.appraiser.toll(blow).mean, kind

    kinds = kinds_of(me, weapon)
    plain = max(toll(kind, lunge=False) for kind in kinds)
    return [plain, max(toll(kind, lunge=True) for kind in kinds) if may_lunge else (0, "")]
