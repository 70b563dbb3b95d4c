"""What a fighter left to himself declares, and how much he risks on attack."""

from combat.rules.systems.wheel.attack import why_unable
from combat.rules.systems.wheel.fighter import Fight, Fighter
from combat.rules.systems.wheel.plans import Declaration
from combat.rules.systems.wheel.sheet import Arm

ON_ATTACK = {
    "aggressive": (70, 90, 60, 80, 70),
    "balanced": (50, 70, 30, 60, 40),
    "cautious": (30, 40, 70, 30, 40),
}
"""Percentages of his points. They vary, since two sides that always hold back never finish."""


def percent_on_attack(fight: Fight, me: Fighter) -> int:
    percentages = ON_ATTACK[me.tactic]
    return percentages[(fight.round + me.id + me.state.lost) % len(percentages)]


def declare(fight: Fight, me: Fighter, *, guard: bool, may_draw: bool = True) -> Declaration:
    """It reads nothing of a foe but what anyone can see."""
    arm = me.arm
    desperate = me.state.lost >= me.health and not fight.decided
    if desperate and fight.is_outnumbered(me):
        return Declaration("yield", 0, arm.name, guard)
    if arm.range and may_draw:
        arm = _sidearm(fight, me) or arm
    foe = likely_foe(fight, me, arm)
    if foe is None:
        able = [other for other in me.arms.values() if not why_unable(me, other)]
        # If it was for want of a foe in range, no shorter weapon will find one.
        tried = (arm.range or 0) if arm in able else -1
        longer = [other for other in able if (other.range or 0) > tried]
        for arm in sorted(longer, key=lambda arm: -arm.points):
            if (foe := likely_foe(fight, me, arm)) and not _would_sooner_close(fight, me, arm, foe):
                break
        else:
            unskilled = not able and me.can_flee and fight.foes(me) and not fight.decided
            return Declaration("flee" if unskilled else "wait", 0, me.arm.name, guard)
    # With no defence to beat, each further blow brings five more dice of damage.
    unready = foe.defenceless or (
        fight.field and fight.relation(me, foe, arm.range or 0).unforeseen
    )
    flurry = unready and arm.points > me.house.further_blow
    return Declaration("attack", foe.id, arm.name, guard, 2 if flurry else 1, (), me.may_act_first)


def likely_foe(fight: Fight, me: Fighter, arm: Arm) -> Fighter | None:
    return None if why_unable(me, arm) else fight.choose_foe(me, arm.range or 0)


def _would_sooner_close(fight: Fight, me: Fighter, arm: Arm, foe: Fighter) -> bool:
    """Than shoot, with under half the skill that he has in the weapon in his hand."""
    poor_shot = arm.range and me.arm.melee and 2 * arm.points < me.arm.points
    return bool(poor_shot) and fight.least_range(me, foe) == 0


def _sidearm(fight: Fight, me: Fighter) -> Arm | None:
    """What an archer draws when he is set upon in melee, since a bow does not parry."""
    if not _is_set_upon(fight, me):
        return None
    held = me.sheet.weapons
    sidearms = [a for a in me.arms.values() if a.points and a.melee and not held[a.name].natural]
    return max(sidearms, key=lambda arm: arm.points, default=None)


def _is_set_upon(fight: Fight, me: Fighter) -> bool:
    if fight.field:
        return fight.ground.is_beset(me)
    attackers = (fight.fighters.get(foe) for foe in me.state.attackers)
    return any(foe and foe.arm.melee and fight.can_target(me, foe) for foe in attackers)
