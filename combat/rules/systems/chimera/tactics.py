"""How a Chimera fighter left to himself spends his turn."""

from dataclasses import dataclass

from combat.rules import ActionChoice
from combat.rules.systems.chimera.attack import Blow, best_damage_roll, position_bonus, weapon_for
from combat.rules.systems.chimera.fighter import Fight, Fighter
from combat.rules.systems.chimera.healing import best_healer
from combat.rules.systems.chimera.rolls import AGAINST, POSITION
from combat.rules.systems.chimera.sheet import WeaponProfile

MORALE = {"aggressive": (999, 1), "balanced": (3, 2), "cautious": (2, 1.5)}
"""He yields at this wound penalty, when there are this many foes for each of his own side."""


@dataclass
class Choice(ActionChoice):
    weapon: str = ""
    wound: int = 0


def choose_action(fight: Fight, me: Fighter, *, sees_numbers: bool) -> Choice:
    if me.tactic == "cautious" and (rescue := _rescue(fight, me)):
        return rescue
    penalty, odds = MORALE[me.tactic]
    if me.penalty >= penalty and fight.is_outnumbered(me, odds):
        return _rescue(fight, me) or Choice("yield")
    weapon = weapon_for(fight, me)
    foe = fight.choose_foe(me, weapon.range)
    if foe and _could_hurt(fight, me, weapon, foe, sees_numbers):
        return Choice("attack", foe.id, weapon.name)
    if fight.field and not (foe or me.sheet.shoots or fight.decided):
        return _rescue(fight, me) or Choice()
    return _second_best(fight, me, foe, sees_numbers=sees_numbers)


def _could_hurt(
    fight: Fight, me: Fighter, weapon: WeaponProfile, foe: Fighter, sees_numbers: bool
) -> bool:
    least = foe.resistance if sees_numbers else 0
    bonus = foe.modifier(AGAINST) if sees_numbers and foe.effects else 0
    if not fight.field:
        return best_damage_roll(me, weapon, bonus) > least
    # Most blows could hurt from the worst of positions, which is quicker to tell.
    if best_damage_roll(me, weapon, bonus - (2 * POSITION if weapon.range else 0)) > least:
        return True
    return (
        best_damage_roll(me, weapon, bonus + position_bonus(fight, me, foe, weapon.range)) > least
    )


def _second_best(fight: Fight, me: Fighter, usual: Fighter | None, *, sees_numbers: bool) -> Choice:
    """Another weapon or another foe; failing that the dying, giving up, or his own wounds."""
    weapons = sorted(me.usable_weapons() or [me.weapon], key=lambda w: -best_damage_roll(me, w))
    # No other can do what the heaviest of those with its range cannot.
    best: dict[int, WeaponProfile] = {}
    for weapon in weapons:
        best.setdefault(weapon.range, weapon)
    foes = fight.foes(me, max(best))
    for foe in [usual, *foes] if usual else foes:
        for weapon in best.values():
            hurts = _could_hurt(fight, me, weapon, foe, sees_numbers)
            if hurts and Blow(me, foe, weapon).is_possible(fight):
                return Choice("attack", foe.id, weapon.name)
    if usual and fight.field and 0 in best and _could_hurt(fight, me, best[0], usual, sees_numbers):
        # His missiles are no use from here, so the kernel has him close in.
        return Choice("attack", usual.id, best[0].name)
    if rescue := _rescue(fight, me):
        return rescue
    if usual:
        can_hit = best_damage_roll(me, weapons[0]) > 0
        beaten = me.penalty and not (me.tactic == "aggressive" and can_hit)
        return Choice("yield") if beaten else Choice("attack", usual.id, weapon_for(fight, me).name)
    if not (fight.field and fight.foes_in_sight(me)) and (wounds := me.treatable()):
        return Choice("heal", me.id, wound=me.most_pressing(wounds))
    return Choice()


def _rescue(fight: Fight, me: Fighter) -> Choice | None:
    """The dying get one roll, so he leaves it to any better healer of his side.

    They last until the fight is decided, so a boss has better things to do.
    """
    if me.sheet.boss or not (dying := fight.those(_is_dying)):
        return None
    allies = fight.allies(me)
    own = [fighter for fighter in dying if fighter in allies]
    if not own or best_healer([me, *allies]) is not me:
        return None
    patients = [each for each in own if fight.can_get_to(me, each)] or [
        each for each in own if _can_near(fight, me, each)
    ]
    return Choice("tend", patients[0].id) if patients else None


def _can_near(fight: Fight, me: Fighter, other: Fighter) -> bool:
    return not other.out_of_melee and bool(fight.ground.towards(me, frozenset([other.place])))


def _is_dying(fighter: Fighter) -> bool:
    return fighter.state.condition == "dying"
