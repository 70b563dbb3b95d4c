"""How a Chimera fighter left to himself spends his turn."""

from dataclasses import dataclass

from combat.rules.core.dice import D20
from combat.rules.systems.chimera.fighter import Fight, Fighter
from combat.rules.systems.chimera.healing import best_healer
from combat.rules.systems.chimera.items import Weapon

MORALE = {"aggressive": (999, 1), "balanced": (3, 2), "cautious": (2, 1.5)}
"""He yields at this wound penalty, when there are this many foes for each of his own side."""


@dataclass
class Action:
    action: str = "wait"
    target: int = 0
    weapon: str = ""
    wound: int = 0


def choose_action(fight: Fight, me: Fighter, *, sees_numbers: bool) -> Action:
    if me.tactic == "cautious" and (rescue := _rescue(fight, me)):
        return rescue
    penalty, odds = MORALE[me.tactic]
    if me.penalty >= penalty and fight.is_outnumbered(me, odds):
        return _rescue(fight, me) or Action("yield")
    weapon = me.weapon
    foe = fight.choose_foe(me, melee=not weapon.ranged)
    if foe and _heaviest_blow(me, weapon) > (foe.resistance if sees_numbers else 0):
        return Action("attack", foe.id, weapon.name)
    return _second_best(fight, me, foe, sees_numbers=sees_numbers)


def _heaviest_blow(me: Fighter, weapon: Weapon) -> int:
    """A guide to whether an attack is worth making. The rules work out the blow itself."""
    spare = D20.sides - me.needs(me.sheet.attack(weapon))
    return weapon.die * (1 + spare // me.house.boost_margin)


def _second_best(fight: Fight, me: Fighter, usual: Fighter | None, *, sees_numbers: bool) -> Action:
    """Another weapon or another foe; failing that the dying, giving up, or his own wounds."""
    foes = fight.foes(me, melee=False)
    weapons = sorted(me.sheet.weapons.values(), key=lambda w: -_heaviest_blow(me, w))
    # No other can do what his heaviest, or else his heaviest missile, cannot.
    best = [weapons[0], *[weapon for weapon in weapons if weapon.ranged][:1]]
    blows = [(weapon, _heaviest_blow(me, weapon)) for weapon in best]
    for foe in [usual, *foes] if usual else foes:
        for weapon, blow in blows:
            hurts = blow > (foe.resistance if sees_numbers else 0)
            if hurts and fight.can_target(me, foe, melee=not weapon.ranged):
                return Action("attack", foe.id, weapon.name)
    if rescue := _rescue(fight, me):
        return rescue
    if usual:
        beaten = me.penalty and (me.tactic != "aggressive" or _heaviest_blow(me, weapons[0]) <= 0)
        return Action("yield") if beaten else Action("attack", usual.id, me.weapon.name)
    if wounds := me.treatable():
        return Action("heal", me.id, wound=me.most_pressing(wounds))
    return Action()


def _rescue(fight: Fight, me: Fighter) -> Action | None:
    """The dying get one roll, so he leaves it to any better healer of his side."""
    if not (dying := fight.those(_is_dying)):
        return None
    allies = fight.allies(me)
    patient = next((fighter for fighter in dying if fighter in allies), None)
    return Action("tend", patient.id) if patient and best_healer([me, *allies]) is me else None


def _is_dying(fighter: Fighter) -> bool:
    return fighter.state.condition == "dying"


def likely_weapon(fight: Fight, me: Fighter, foe: Fighter) -> Weapon | None:
    """What his tactic would attack this foe with."""
    weapons = me.sheet.weapons.values()
    in_reach = [w for w in weapons if fight.can_target(me, foe, melee=not w.ranged)]
    if me.weapon in in_reach and _heaviest_blow(me, me.weapon) > foe.resistance:
        return me.weapon
    return max(in_reach, key=lambda weapon: _heaviest_blow(me, weapon), default=None)
