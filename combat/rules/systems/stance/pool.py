"""The attacker's dice: how many he has, why, and what they show."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

from combat.rules import Dice
from combat.rules.systems.stance.body import CACHED
from combat.rules.systems.stance.fighter import Fight, Fighter
from combat.rules.systems.stance.items import Weapon
from combat.rules.systems.stance.tiers import TIER_OF_FACE

Kind = Literal["precision", "standard", "heavy"]
Keep = Literal["second highest", "highest", "only die", "lowest"]

SIDES: dict[str, int] = {"precision": 4, "standard": 6, "heavy": 8}
BASE = 2
DOUBLE, TRIPLE = 2, 3
MOST_DICE = 7
"""Only effects can reach this. It keeps exact odds quick."""

DICE, POOL, ROLL, KEPT = "Dice", "Dice pool", "Attack roll", "Kept die"
AGAINST = "Attacks against"

TEAMMATE = "Teammate on this foe"
HAMPERED = "Foe hampered"
INJURED = "Foe injured"
OUTCLASSED = "Foe less trained or demoralised"
HIGHER_STANCE = "Higher Stance"
POOR_FOOTING = "Poor footing or visibility"
INJURED_ARM = "Fighting arm injured"
SHIELD = "Foe’s shield"
FROM_BEHIND, FROM_HIDING = "From behind", "Out of hiding"
COVER, BESET = "Foe in cover", "Shooting while beset"

TICKS = {
    "teammate": (TEAMMATE, 1),
    "hampered": (HAMPERED, 1),
    "outclassed": (OUTCLASSED, 1),
    "poor_footing": (POOR_FOOTING, -1),
}
"""What only the people at the table may know: each tick's reason, and the dice that it is worth."""

Reasons = dict[str, int]


def known_reasons(fight: Fight, attacker: Fighter, foe: Fighter, paces: int = 0) -> Reasons:
    """The dice gained and lost for what is in plain sight, with a weapon of that range."""
    reasons = {}
    for ally in fight.in_sight(attacker.side):
        if ally.target == foe.id and ally is not attacker and _presses(fight, ally, foe):
            reasons[TEAMMATE] = 1
            break
    if foe.state.hampered:
        reasons[HAMPERED] = 1
    if attacker.house.stance_advantage:
        if attacker.stance > foe.stance:
            reasons[HIGHER_STANCE] = 1
    elif foe.body_state.injured:
        reasons[INJURED] = 1
    if attacker.body_state.arm_injured:
        reasons[INJURED_ARM] = -1
    if foe.shielded:
        reasons[SHIELD] = -1
    if fight.field:
        _add_position(reasons, fight, attacker, foe, paces)
    return _with_effects(reasons, attacker, foe) if attacker.effects or foe.effects else reasons


def _presses(fight: Fight, ally: Fighter, foe: Fighter) -> bool:
    return not ally.state.retreated and fight.reaches(ally, foe)


def _add_position(
    reasons: Reasons, fight: Fight, attacker: Fighter, foe: Fighter, paces: int
) -> None:
    relation = fight.relation(attacker, foe, paces)
    if relation.unforeseen:
        reasons[FROM_BEHIND if relation.from_behind else FROM_HIDING] = 1
    if relation.in_cover:
        reasons[COVER] = -1
    if relation.beset:
        reasons[BESET] = -1
    route = attacker.place != foe.place and fight.ground.charge(attacker, foe, paces)
    if (fight.ground.field.named[route[-1]] if route else fight.place_of(attacker)).rough:
        reasons[POOR_FOOTING] = -1


def _with_effects(reasons: Reasons, attacker: Fighter, foe: Fighter) -> Reasons:
    against = {f"Foe {e.phrase}": foe.modifiers(AGAINST).get(e.name, 0) for e in foe.effects}
    for name, dice in (attacker.modifiers(DICE) | against).items():
        if dice:
            reasons[name] = reasons.get(name, 0) + dice
    return reasons


def open_ticks(attacker: Fighter, known: Reasons) -> list[str]:
    """The ticks that would change the pool, since no advantage counts twice."""
    no_edge = INJURED in known or attacker.house.stance_advantage
    return [
        tick
        for tick, (reason, _) in TICKS.items()
        if reason not in known and not (reason == OUTCLASSED and no_edge)
    ]


def pool_size(reasons: Reasons) -> int:
    return BASE + sum(reasons.values())


def kinds_of(attacker: Fighter, weapon: Weapon) -> tuple[Kind, ...]:
    """The attacks that he can make with it, those with the biggest dice last."""
    if weapon.range:
        return ("heavy",) if weapon.heavy else ("standard",)
    if weapon.heavy and not attacker.lacks_a_hand_for(weapon):
        return "precision", "standard", "heavy"
    return "precision", "standard"


def short_of_a_lunge(reasons: Reasons) -> int:
    """How many more dice it needs, since it keeps the highest of two or more."""
    return BASE - pool_size(reasons)


def can_lunge(attacker: Fighter, weapon: Weapon, reasons: Reasons) -> bool:
    return not weapon.range and attacker.stance > 0 and short_of_a_lunge(reasons) <= 0


@lru_cache(CACHED)
def dice_for(size: int, kind: str, lunge: bool, small_pool: str) -> tuple[Dice, Keep]:
    """What a pool throws, and which die it keeps."""
    sides = SIDES[kind]
    if size >= BASE:
        return Dice(min(size, MOST_DICE), sides), "highest" if lunge else "second highest"
    if small_pool == "keep_die":
        return Dice(1, sides), "only die"
    fewest = BASE if small_pool == "keep_lower" else BASE + 1
    return Dice(min(fewest + 1 - size, MOST_DICE), sides), "lowest"


@dataclass(unsafe_hash=True, slots=True)
class Throw:
    """Throws that do the same are equal, so exact odds follow them as one."""

    tier: int
    alike: int
    """2 for a double and 3 for a triple."""
    meets_armour: bool
    kept: int = field(compare=False)
    faces: tuple[int, ...] = field(compare=False)


@lru_cache(CACHED)
def read_throw(faces: tuple[int, ...], keep: Keep) -> Throw:
    kept = faces[0 if keep == "highest" else 1 if keep == "second highest" else -1]
    alike = 1 if keep == "lowest" else min(max(map(faces.count, faces)), TRIPLE)
    return Throw(TIER_OF_FACE[kept], alike, alike < TRIPLE, kept, faces)
