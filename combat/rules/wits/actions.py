"""What a skilled fighter or a beast does with his action."""

from typing import TYPE_CHECKING, Any

from combat.rules.core.fighter import AnyFighter
from combat.rules.field.tactics import holds_his_ground
from combat.rules.powers.tactics import action_planned
from combat.rules.wits.mind import Aim, Mind
from combat.rules.wits.powers import best_power

if TYPE_CHECKING:
    from combat.rules.core.choosing import ChooseAction

HOPELESS = 3
"""However beaten his temper finds him, he fights on unless his foes are this much the stronger."""
POOR_SHOT = 0.5
TOO_RISKY = 0.25
"""The chance of falling before his next turn that a careful fighter will not run."""


def skilled_action(question: "ChooseAction[Any]", mind: Mind) -> Any:
    """Before the ground and his conditions have their say."""
    fight, me = mind.fight, question.fighter
    usual = question.choose(fight, sees_numbers=not mind.strangers)
    patient = fight.fighters.get(usual.target)
    if fight.seems_decided or (patient and patient.down):
        plan = action_planned(fight, me, to_heal=True) if me.sheet.powers else None
        return plan.in_place_of(usual) if plan and plan.target.down else usual
    stays = fight.field is not None and holds_his_ground(fight, me)
    aim = mind.aim(me, sealed=question.sealed, stays=stays) if me.may_attack else None
    if mind.careful and _is_in_peril(mind, me, aim):
        return _leaving(question, mind, usual)
    if question.actions[usual.action].gives_up:
        if _is_hopeless(mind, me):
            return usual
        usual = usual.but(action="wait", target=0)
    if me.sheet.powers and (plan := best_power(mind, me, aim.gain if aim else 0)):
        return plan.in_place_of(usual)
    if aim is None:
        # No plain blow of his could hurt anyone in reach, but some finer choice might.
        foe, means = fight.fighters.get(usual.target), question.actions[usual.action].means
        if foe and means and usual.action == "attack":
            return question.best_attack(mind, usual, foe, getattr(usual, means))
        return usual
    weapon = mind.weapons(me, aim.foe)[0]
    closes = weapon is not aim.weapon and fight.field and not stays and _should_close(mind, me, aim)
    return question.best_attack(mind, usual, aim.foe, (weapon if closes else aim.weapon).name)


def beastly_action(question: "ChooseAction[Any]", mind: Mind) -> Any:
    fight, me = mind.fight, question.fighter
    usual = question.choose(fight, sees_numbers=not mind.strangers)
    idle = usual.but(action="wait", target=0)
    if fight.seems_decided:
        return idle
    if me.is_badly_hurt and question.actions["flee"].is_offered(fight, me):
        return idle.but(action="flee")
    plan = action_planned(fight, me) if me.sheet.powers and not mind.strangers else None
    if plan and (plan.power.is_hostile or plan.target is me):
        return plan.in_place_of(usual)
    other = fight.fighters.get(usual.target)
    if not (question.actions[usual.action].gives_up or (other and other.side == me.side)):
        return usual
    foe = fight.choose_foe(me)
    weapons = [weapon for weapon in mind.weapons(me, foe) if me.can_use(weapon.name)] if foe else []
    return question.best_attack(mind, idle, foe, weapons[0].name) if foe and weapons else idle


def _is_hopeless(mind: Mind, me: AnyFighter) -> bool:
    own, foes = mind.fight.in_sight(me.side) or [me], mind.fight.foes_in_sight(me)
    return mind.strength(foes) > HOPELESS * mind.strength(own)


def _should_close(mind: Mind, me: AnyFighter, aim: Aim) -> bool:
    """Sooner than make a poor shot at a foe who is not coming to him."""
    ground, foe, best = mind.fight.ground, aim.foe, mind.weapons(me, aim.foe)[0]
    if best.range or aim.weapon.toll.mean > POOR_SHOT * best.toll.mean or foe.out_of_melee:
        return False
    is_busy = foe.range or ground.has_any(foe.place, me.side)
    return bool(is_busy and me.can_use(best.name) and ground.towards(me, frozenset([foe.place])))


def _is_in_peril(mind: Mind, me: AnyFighter, aim: Aim | None) -> bool:
    """He may well fall before he acts again, and is badly hurt or can do next to nothing."""
    fight, vigour, stands, on_him = mind.fight, me.vigour, 1.0, mind.attackers_of(me)
    if me.is_badly_hurt and any(foe.id in mind.strangers for foe in on_him):
        return True
    for foe in on_him or fight.foes_on(me):
        if weapons := mind.weapons(foe, me):
            stands *= 1 - weapons[0].toll.drop(vigour)
    risk = 1 - stands
    chance = aim.weapon.toll.gain(mind.vigour(aim.foe)) if aim else 0
    return risk > TOO_RISKY and (me.is_badly_hurt or chance < risk / 5)


def _leaving(question: "ChooseAction[Any]", mind: Mind, usual: Any) -> Any:
    """Yielding is the safer where flight would leave him open to more blows."""
    fight, me, flee = mind.fight, question.fighter, question.actions["flee"]
    gets_away = flee.is_offered(fight, me) and not (question.sealed or flee.is_a_move(fight, me))
    return usual.but(action="flee" if gets_away else "yield", target=0)
