"""How a Chimera fighter left to himself spends his turn."""

from dataclasses import dataclass

from combat.rules import UNLIMITED, ActionChoice
from combat.rules.systems.chimera.attack import Blow, best_damage_roll
from combat.rules.systems.chimera.fighter import Fight, Fighter
from combat.rules.systems.chimera.healing import best_healer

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
    weapon = me.weapon
    foe = fight.choose_foe(me, me.range)
    if foe and best_damage_roll(me, weapon) > (foe.resistance if sees_numbers else 0):
        return Choice("attack", foe.id, weapon.name)
    return _second_best(fight, me, foe, sees_numbers=sees_numbers)


def _second_best(fight: Fight, me: Fighter, usual: Fighter | None, *, sees_numbers: bool) -> Choice:
    """Another weapon or another foe; failing that the dying, giving up, or his own wounds."""
    foes = fight.foes(me, UNLIMITED)
    weapons = sorted(me.sheet.profiles.values(), key=lambda w: -best_damage_roll(me, w))
    # No other can do what his heaviest, or else his heaviest missile, cannot.
    best = [weapons[0], *[weapon for weapon in weapons if weapon.ranged][:1]]
    blows = [(weapon, best_damage_roll(me, weapon)) for weapon in best]
    for foe in [usual, *foes] if usual else foes:
        for weapon, blow in blows:
            hurts = blow > (foe.resistance if sees_numbers else 0)
            if hurts and Blow(me, foe, weapon).is_possible(fight):
                return Choice("attack", foe.id, weapon.name)
    if rescue := _rescue(fight, me):
        return rescue
    if usual:
        can_hit = best_damage_roll(me, weapons[0]) > 0
        beaten = me.penalty and not (me.tactic == "aggressive" and can_hit)
        return Choice("yield") if beaten else Choice("attack", usual.id, me.weapon.name)
    if not (fight.field and fight.foes_in_sight(me)) and (wounds := me.treatable()):
        return Choice("heal", me.id, wound=me.most_pressing(wounds))
    return Choice()


def _rescue(fight: Fight, me: Fighter) -> Choice | None:
    """The dying get one roll, so he leaves it to any better healer of his side."""
    if not (dying := fight.those(_is_dying)):
        return None
    allies = fight.allies(me)
    patient = next((fighter for fighter in dying if fighter in allies), None)
    return Choice("tend", patient.id) if patient and best_healer([me, *allies]) is me else None


def _is_dying(fighter: Fighter) -> bool:
    return fighter.state.condition == "dying"
