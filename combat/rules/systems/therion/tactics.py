"""How a Therion fighter left to himself spends his turn. His magic is for the kernel to judge."""

from dataclasses import dataclass
from math import ceil
from operator import attrgetter, itemgetter

from combat.rules import ActionChoice, powers_can_hurt
from combat.rules.systems.therion.fighter import Fight, Fighter
from combat.rules.systems.therion.items import Weapon

ROUNDS_TO_SPARE = {"aggressive": 0, "balanced": 1, "cautious": 99}
"""He breaks off to treat an ally who has no more rounds to live than this, after this one."""


_BLEEDING = attrgetter("bleeding")
_PACES = attrgetter("paces")


@dataclass
class Choice(ActionChoice):
    weapon: str = ""
    spell: str = ""
    remedy: str = ""


def choose_action(fight: Fight, me: Fighter, *, sees_numbers: bool) -> Choice:
    if patient := _patient(fight, me):
        return Choice("treat", patient.id)
    if fight.decided:
        return Choice()
    is_desperate = me.is_badly_hurt and not fight.seems_decided
    if is_desperate and fight.is_outnumbered(me):
        return Choice("yield")
    foe = fight.choose_foe(me, me.range) if me.can_use(me.weapon.name) else None
    if foe and not (sees_numbers and _worth(me, foe, me.weapon) <= 0):
        return Choice("attack", foe.id, me.weapon.name)
    return _best_attack(fight, me, foe, sees_numbers=sees_numbers)


def _patient(fight: Fight, me: Fighter) -> Fighter | None:
    """A bleeding ally whom he can treat now, or else one whom he can get nearer to."""
    further_off = None
    for ally in fight.those(_BLEEDING):
        if ally.side != me.side or not _is_time_to_treat(fight, me, ally):
            continue
        if fight.can_get_to(me, ally):
            return ally
        if fight.field and not (further_off or ally.out_of_melee):
            further_off = ally if fight.ground.towards(me, frozenset([ally.place])) else None
    return further_off


def _is_time_to_treat(fight: Fight, me: Fighter, ally: Fighter) -> bool:
    if not ally.can_be_helped:
        return False
    if fight.seems_decided:
        return True
    rounds_left = ally.hit_points + ally.sheet.fortitude - 1
    return not me.sheet.boss and rounds_left <= _rounds_to_spare(fight, me, ally)


def _rounds_to_spare(fight: Fight, me: Fighter, ally: Fighter) -> int:
    """One who is skilled never leaves it to the last round, and allows for the walk."""
    spare = ROUNDS_TO_SPARE[me.tactic]
    if me.wits != "skilled":
        return spare
    if fight.field is None or fight.can_get_to(me, ally):
        return max(1, spare)
    steps = fight.field.chart_from(me.place).walk_from(me.place).get(ally.place, 0)
    return max(1, spare) + ceil(steps / max(1, me.pace))


def _ward(foe: Fighter) -> int:
    return max(0, foe.stats.mystic_armour) if foe.house.mystic_armour else 0


def _worth(me: Fighter, foe: Fighter, weapon: Weapon) -> float:
    """A rough guide to the damage to expect. The blow itself is worked out by the rules."""
    chance, damage = me.stats.attacks[weapon.name]
    to_hit = chance - foe.stats.dodge
    armour = _ward(foe) if weapon.magical else max(0, foe.stats.protection)
    return min(to_hit, 100) * (damage - armour) / 100 if to_hit > 0 else 0


def _best_attack(fight: Fight, me: Fighter, usual: Fighter | None, *, sees_numbers: bool) -> Choice:
    """The best that he can do to his usual foe, or failing that to anyone."""
    foes = fight.foes(me, max(map(_PACES, me.sheet.weapons.values())))
    tried = set()
    for foe in [usual, *foes] if usual else foes:
        stats = foe.stats
        kind = stats.dodge, stats.protection, stats.mystic_armour, foe.place, foe.out_of_melee
        if kind in tried:
            continue
        tried.add(kind)
        if best := _best_weapon(fight, me, foe, sees_numbers=sees_numbers):
            return Choice("attack", foe.id, best.name)
    if usual is None:
        return Choice()
    helpless = me.tactic != "aggressive" and me.is_badly_hurt
    helpless = helpless and sees_numbers and not powers_can_hurt(me, usual)
    return Choice("yield") if helpless else Choice("attack", usual.id, me.weapon.name)


def _best_weapon(fight: Fight, me: Fighter, foe: Fighter, *, sees_numbers: bool) -> Weapon | None:
    """None if nothing that he has is worth using."""
    attacks = [
        (_worth(me, foe, weapon) if sees_numbers else 1, weapon)
        for weapon in me.sheet.weapons.values()
        if fight.can_target(me, foe, weapon.paces) and me.can_use(weapon.name)
    ]
    worth, best = max(attacks, key=itemgetter(0), default=(0, None))
    return best if worth > 0 else None


def likely_weapon(fight: Fight, me: Fighter, foe: Fighter) -> Weapon | None:
    """What his tactic would attack this foe with."""
    usable = fight.can_target(me, foe, me.range) and me.can_use(me.weapon.name)
    if usable and _worth(me, foe, me.weapon) > 0:
        return me.weapon
    return _best_weapon(fight, me, foe, sees_numbers=True) or (me.weapon if usable else None)
