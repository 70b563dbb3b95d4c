"""What a Jorune fighter left to himself declares."""

from collections.abc import Sequence

from combat.rules.systems.jorune.arsenal import WeaponProfile
from combat.rules.systems.jorune.fighter import Fight, Fighter
from combat.rules.systems.jorune.items import HELD
from combat.rules.systems.jorune.reach import (
    FoeReach,
    can_attack,
    can_recover,
    is_smothered,
    moves,
    range_between,
)
from combat.rules.systems.jorune.round_state import MOST_HEAVY, Declaration, can_play_for_time

YIELDS_AT = {"aggressive": 14, "balanced": 10, "cautious": 6}
"""He gives up once lasting wounds take this much off his ATT and DEF."""

KEPT_IN_HAND = {"aggressive": 0, "balanced": 2, "cautious": 4}
"""How far ahead he must be before he spends any of his lead on heavy hitting."""

POOR_SHOT = 3
"""With his ATT lower by more than this, he would sooner close than shoot."""

AWKWARD = 8
"""Roughly what the wrong range costs a weapon, in ATT, DEF and damage together."""


def declare(fight: Fight, me: Fighter, *, sees_numbers: bool) -> Declaration:
    arsenal = me.arsenal
    beaten = not arsenal.profiles or (sees_numbers and me.hurt >= YIELDS_AT[me.tactic])
    if beaten and (fight.field or arsenal.missile) and not fight.decided:
        return Declaration("yield")
    foe = fight.choose_foe(me)
    if arsenal.missile and (shot := _shot(fight, me, arsenal.missile, foe)):
        return shot
    if foe is None:
        return Declaration("recover" if can_recover(fight, me) and not fight.decided else "wait")
    if beaten:
        return Declaration("yield")
    return hand_to_hand(fight, me, foe, sees_numbers=sees_numbers)


def hand_to_hand(fight: Fight, me: Fighter, foe: Fighter, *, sees_numbers: bool) -> Declaration:
    arsenal = me.arsenal
    if me.rooted:
        foe = next((one for one in (foe, *fight.foes(me)) if can_attack(fight, me, one)), foe)
    profile, move = arsenal.for_melee, "strike"
    if can_recover(fight, me) and profile.weapon.grip not in HELD:
        return _recover(fight, me, foe, *_best_means(fight, me, foe, unarmed(me)))
    if me.shaken and me.tactic == "cautious" and can_play_for_time(me, profile):
        return Declaration("play_for_time", 0, profile.name, move, profile.stances[0])
    if not profile.wounds or (
        me.house.reach and range_between(fight, me, profile.reach, foe) != profile.reach
    ):
        melee = [each for each in arsenal.profiles.values() if not each.range]
        profile, move = _best_means(fight, me, foe, melee)
        if not move:
            return Declaration()
        if can_recover(fight, me) and profile in unarmed(me):
            return _recover(fight, me, foe, profile, move)
    heavy = sees_numbers and move == "strike" and profile.wounds and me.house.heavy_hitting
    heavy_hit = _heavy_hit(me, profile, foe) if heavy else 0
    return Declaration("attack", foe.id, profile.name, move, profile.stances[0], heavy_hit)


def _shot(
    fight: Fight, me: Fighter, missile: WeaponProfile, close: Fighter | None
) -> Declaration | None:
    """An archer shoots until he must defend himself, and others when `close` finds no foe."""
    arsenal = me.arsenal
    melee, foe = arsenal.for_melee, fight.choose_foe(me, missile.range)
    if foe is None:
        return None
    if arsenal.favourite.range:
        armed = melee.weapon.grip not in ("fist", "kick") and not melee.range
        if armed and _is_set_upon(fight, me):
            return None
    elif close or (missile.attack < melee.attack - POOR_SHOT and fight.least_range(me, foe) == 0):
        return None
    return Declaration("attack", foe.id, missile.name, "strike", missile.stances[0])


def _is_set_upon(fight: Fight, me: Fighter) -> bool:
    if fight.field:
        return fight.ground.is_beset(me)
    return any(foe.target == me.id and not foe.range for foe in fight.foes(me))


def _recover(
    fight: Fight, me: Fighter, foe: Fighter, profile: WeaponProfile, move: str
) -> Declaration:
    if not fight.reaches(me, foe):
        return Declaration("recover")
    return Declaration("recover", foe.id, profile.name, move, profile.stances[0])


def unarmed(me: Fighter) -> list[WeaponProfile]:
    profiles = me.arsenal.profiles.values()
    return [profile for profile in profiles if profile.weapon.grip in ("fist", "kick")]


def _best_means(
    fight: Fight, me: Fighter, foe: Fighter, profiles: list[WeaponProfile]
) -> tuple[WeaponProfile, str]:
    """The weapon and the move that suit the range. The move is empty if none can be used."""
    best, chosen = -999, (me.arsenal.held, "")
    foe_reach = FoeReach.of(fight, me, foe)
    for profile in profiles:
        suitable = profile.worth > best and (profile.wounds or profile is me.arsenal.favourite)
        if not suitable or not (possible := moves(me, profile, foe_reach)):
            continue
        distance = foe_reach.range_for(profile) if me.house.reach else profile.reach
        worth = profile.worth if distance == profile.reach else profile.worth - AWKWARD
        if is_smothered(me, profile, distance):
            worth -= AWKWARD
        if worth > best:
            best, chosen = worth, (profile, _move(me, profile, possible))
    return chosen


def _move(me: Fighter, profile: WeaponProfile, possible: Sequence[str]) -> str:
    if "strike" not in possible:
        return f"close_{profile.reach}"
    return "withdraw" if me.tactic == "cautious" and "withdraw" in possible else "strike"


def _heavy_hit(me: Fighter, profile: WeaponProfile, foe: Fighter) -> int:
    """Half his lead, or what it takes for a good roll to wound through the foe's armour."""
    lead = profile.attack + me.hindered - foe.arsenal.held.defence - foe.hindered
    spare = (lead - KEPT_IN_HAND[me.tactic]) // 2
    needed = foe.sheet.usual_protection - profile.damage - 4
    if spare <= 0 and needed <= 0:
        return 0
    return min(max(spare, needed), MOST_HEAVY)
