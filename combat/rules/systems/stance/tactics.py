"""What a fighter left to himself does: on his turn, with a double, and under a blow."""

from dataclasses import dataclass, replace
from functools import lru_cache

from combat.rules import ActionChoice
from combat.rules.systems.stance.body import CACHED, BodyState
from combat.rules.systems.stance.fighter import Fight, Fighter
from combat.rules.systems.stance.items import Weapon
from combat.rules.systems.stance.pool import can_lunge, kinds_of, known_reasons

RESERVE = {"aggressive": 0, "balanced": 2, "cautious": 99}
"""He lunges only while he has more Stance than this."""

WORTH_A_RETREAT = {"aggressive": 99, "balanced": 3, "cautious": 2}
"""Badly hurt and with no Stance left, he gives up a turn to recover this much."""


STANCE_PRICE = {"aggressive": 1.5, "balanced": 0.9, "cautious": 0.5}
"""The peril that a point of Stance must spare him before he spends it."""

FALL = 100


@dataclass
class Choice(ActionChoice):
    weapon: str = ""
    attack: str = "standard"
    lunge: bool = False
    teammate: bool = False
    hampered: bool = False
    outclassed: bool = False
    poor_footing: bool = False


@dataclass(frozen=True)
class Defence:
    location: str = ""
    spend: int = 0


def plain_attack(me: Fighter, weapon: Weapon, foe: Fighter) -> Choice:
    """With its biggest dice, since the doubles of smaller ones seldom make up for the damage."""
    return Choice(
        "attack", foe.id, weapon.name, kinds_of(me, weapon)[-1] if weapon.heavy else "standard"
    )


def choose_action(fight: Fight, me: Fighter) -> Choice:
    body_state, tactic = me.body_state, me.tactic
    if 2 * body_state.total >= body_state.body.wound_limit and not fight.decided:
        if fight.is_outnumbered(me):
            return Choice("yield")
        if not me.stance and me.full_stance >= WORTH_A_RETREAT[tactic] and can_retreat(fight, me):
            return Choice("retreat")
    choice = plain_action(fight, me)
    if choice.target and me.stance > RESERVE[tactic]:
        reasons = known_reasons(fight, me, fight.fighters[choice.target])
        choice.lunge = can_lunge(me, me.sheet.weapons[choice.weapon], reasons)
    return choice


def plain_action(fight: Fight, me: Fighter) -> Choice:
    """It spends no Stance, and gives up no attack."""
    weapon = weapon_for(fight, me)
    if weapon is None:
        return Choice("pick_up" if any(at == me.place for _, at in me.thrown) else "yield")
    if weapon.range and me.must_reload(weapon):
        return Choice("reload")
    if foe := fight.choose_foe(me, weapon.range):
        return plain_attack(me, weapon, foe)
    return Choice("retreat" if me.can_retreat and not fight.field else "wait")


def can_retreat(fight: Fight, me: Fighter) -> bool:
    return me.can_retreat and not fight.place_of(me).tight


def weapon_for(fight: Fight, me: Fighter) -> Weapon | None:
    """The one in hand, unless a foe is too close for it or none is close enough."""
    held = me.weapon
    if not (me.sheet.shoots or me.sheet.counters):
        return held
    usable = [each for each in (held, *me.sheet.weapons.values()) if me.can_wield(each)]
    blade = next((each for each in usable if not each.range), None)
    missiles = sorted((each for each in usable if each.range), key=me.must_reload)
    if not (blade and missiles):
        return blade or next(iter(missiles), None)
    missile = missiles[0]
    if blade is held:
        shoots = not fight.foes(me) and fight.foes(me, missile.range)
        return missile if shoots else blade
    if fight.field and fight.ground.is_beset(me):
        return blade
    pressed = me.must_reload(missile) and any(fight.reaches(me, foe) for foe in fight.foes(me))
    return blade if pressed else missile


@lru_cache(CACHED)
def peril(body_state: BodyState) -> float:
    """A rough measure of how badly off he is, in tiers."""
    vital = sum(body_state.tiers[key] for key in body_state.body.vitals)
    handicaps = [body_state.injured, body_state.arm_injured].count(True) + len(body_state.disabled)
    arm = body_state.tiers.get(body_state.body.weapon_arm, 0)
    fall = 2 * FALL if body_state.dead else FALL if body_state.out else 0
    return body_state.total + vital / 4 + arm / 16 + 1.5 * handicaps + fall


def left_by(body_state: BodyState, defence: Defence, tier: int, *, armoured: bool) -> BodyState:
    """His body after a blow of this tier."""
    armour = body_state.body.armour[defence.location] if armoured else 0
    return body_state.struck(defence.location, tier - armour - defence.spend)


@lru_cache(CACHED)
def best_defence(
    body_state: BodyState, tier: int, aimed: str, armoured: bool, stance: int, price: float
) -> Defence:
    """Where the blow costs least, counting the Stance spent on it."""
    defences = [
        Defence(location, spend)
        for location in ([aimed] if aimed else body_state.guards())
        for spend in range(max(0, min(stance, tier)) + 1)
    ]

    def cost(defence: Defence) -> float:
        return peril(left_by(body_state, defence, tier, armoured=armoured)) + price * defence.spend

    return min(defences, key=cost)


@lru_cache(CACHED)
def best_aim(body_state: BodyState, tier: int, armoured: bool, stance: int) -> str:
    """Where the blow does most after all the foe's Stance, or else costs him most of it."""

    def harm(location: str) -> list[float]:
        defences = (Defence(location, stance), Defence(location))
        return [peril(left_by(body_state, d, tier, armoured=armoured)) for d in defences]

    return max(body_state.remaining(), key=harm)


def as_seen(body_state: BodyState) -> BodyState:
    """What an onlooker can tell: the wounds and where there is armour, but none of the numbers."""
    armour = {key: min(tiers, 1) for key, tiers in body_state.body.armour.items()}
    body = replace(body_state.body, armour=armour, wound_limit=FALL)
    return BodyState(body, tuple(body_state.tiers.values()))
