"""How a Therion fighter left to himself spends his turn."""

from dataclasses import dataclass
from operator import attrgetter

from combat.rules.therion.fighter import Fight, Fighter
from combat.rules.therion.items import Weapon

ROUNDS_TO_SPARE = {"aggressive": 0, "balanced": 1, "cautious": 99}
"""He breaks off to treat an ally who has no more rounds to live than this, after this one."""

OUTNUMBERED = {"aggressive": 99, "balanced": 3, "cautious": 2}
"""Badly hurt, he yields to this many foes for each of his own side."""

_BLEEDING = attrgetter("bleeding")


@dataclass
class Action:
    action: str = "wait"
    target: int = 0
    weapon: str = ""
    spell: str = ""
    remedy: str = ""


def choose_action(fight: Fight, me: Fighter, *, sees_numbers: bool) -> Action:
    for ally in fight.those(_BLEEDING):
        if ally.side == me.side and (care := _care_for(fight, me, ally)):
            return care
    if me.state.lost >= me.hit_points and not fight.decided:
        if fight.is_outnumbered(me, OUTNUMBERED[me.tactic]):
            return Action("yield")
        if me.tactic != "aggressive" and me.sheet.remedies and (remedies := me.remedies()):
            return Action("remedy", me.id, remedy=next(iter(remedies)))
    foe = fight.choose_foe(me, melee=not me.weapon.ranged)
    if foe and not (sees_numbers and (me.sheet.spells or _worth(me, foe, me.weapon) <= 0)):
        return Action("attack", foe.id, me.weapon.name)
    return _best_attack(fight, me, foe, sees_numbers=sees_numbers)


def _care_for(fight: Fight, me: Fighter, ally: Fighter) -> Action | None:
    if ally.presence != "present" or ally.hidden:
        return None
    for spell in me.sheet.spells.values():
        if spell.does == "heal" and ally.hit_points + spell.amount > 0:
            return Action("cast", ally.id, spell=spell.name)
    rounds_left = ally.hit_points + ally.sheet.fortitude - 1
    if fight.decided or rounds_left <= ROUNDS_TO_SPARE[me.tactic]:
        return Action("treat", ally.id)
    return None


def _ward(foe: Fighter) -> int:
    return foe.stats.mystic_armour if foe.house.mystic_armour else 0


def _worth(me: Fighter, foe: Fighter, weapon: Weapon) -> float:
    """A rough guide to the damage to expect. The blow itself is worked out by the rules."""
    chance, damage = me.stats.attacks[weapon.name]
    armour = _ward(foe) if weapon.magical else foe.stats.protection
    return min(max(chance - foe.stats.dodge, 0), 100) * (damage - armour) / 100


def _best_attack(fight: Fight, me: Fighter, usual: Fighter | None, *, sees_numbers: bool) -> Action:
    """The best that he can do to his usual foe, or failing that to anyone."""
    foes = fight.foes(me, melee=False)
    for foe in [usual, *foes] if usual else foes:
        attacks = [
            (_worth(me, foe, weapon) if sees_numbers else 1, Action("attack", foe.id, name))
            for name, weapon in me.sheet.weapons.items()
            if fight.can_target(me, foe, melee=not weapon.ranged)
        ]
        ward = _ward(foe) if sees_numbers else 0
        attacks += [
            (spell.amount - ward, Action("cast", foe.id, spell=name))
            for name, spell in me.sheet.spells.items()
            if spell.does == "harm"
        ]
        worth, best = max(attacks, key=lambda attack: attack[0], default=(0, Action()))
        if worth > 0:
            return best
    if usual is None:
        return Action()
    helpless = me.tactic != "aggressive" and me.state.lost >= me.hit_points
    return Action("yield") if helpless else Action("attack", usual.id, me.weapon.name)
