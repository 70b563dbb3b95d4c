"""The roll: one d10 each, ATT against DEF."""

from dataclasses import dataclass
from typing import Literal

from combat.rules.core.dice import D10
from combat.rules.systems.jorune.arsenal import WeaponProfile
from combat.rules.systems.jorune.charts import Stance
from combat.rules.systems.jorune.fighter import CORNERED, Fighter, Table
from combat.rules.systems.jorune.reach import is_smothered

Result = Literal["fall", "miss", "hit", "exceptional"]
LANDED: tuple[Result, ...] = ("hit", "exceptional")

MOST_HEAVY = 5
OUTNUMBERED = 2
RECOVERING = 5
TOO_CLOSE_ATT = 3
TOO_CLOSE_DEF = 5
SMOTHERED_DEF = 10


@dataclass
class Declaration:
    action: str = "wait"
    target: int = 0
    weapon: str = ""
    move: str = "strike"
    stance: Stance | None = None
    heavy_hit: int = 0


class RoundState:
    """How one fighter stands for one round: what he declared, and then what he rolled."""

    __slots__ = (
        "action",
        "began_with",
        "confirming",
        "distance",
        "fighter",
        "foe",
        "heavy_hit",
        "move",
        "opponents",
        "profile",
        "roll",
        "stance",
        "target",
    )

    def __init__(
        self, fighter: Fighter, declared: Declaration, began_with: WeaponProfile | None = None
    ) -> None:
        arsenal = fighter.arsenal
        self.fighter = fighter
        self.profile = arsenal.profile(declared.weapon)
        self.action = declared.action
        self.target = declared.target
        self.move = declared.move
        self.stance = declared.stance or self.profile.stances[0]
        self.heavy_hit = declared.heavy_hit
        self.began_with = (began_with or arsenal.held).weapon
        """What was in his hand as the round began, which is what a Disarm takes."""
        self.foe: RoundState | None = None
        self.distance: int | None = None
        """The range to his foe, where reach counts."""
        self.opponents = self.roll = self.confirming = 0

    def terms(self, figure: int, foe: Fighter) -> dict[str, int]:
        """His ATT or DEF against this foe, with all that bears on both alike."""
        me = self.fighter
        hindrances = me.hindrances_from_behind() if me.state.behind == foe.id else me.hindrances
        terms = {"roll": self.roll, "sheet": figure, **hindrances}
        if self.heavy_hit:
            terms["heavy hit"] = -self.heavy_hit
        if self.action == "recover":
            terms["recovering a weapon"] = -RECOVERING
        return terms


def throw(table: Table, fighter: Fighter) -> tuple[int, int]:
    """His d10, and the confirming die or 0."""
    roll = table.roll(fighter, D10, "Combat roll")
    return roll, table.roll(fighter, D10, "Confirming roll") if roll in (1, 10) else 0


def judge(margin: int, roll: int, confirming: int) -> Result:
    """What comes of an attack whose ATT is `margin` above the foe's DEF."""
    if confirming != roll:
        return "hit" if margin > 0 else "miss"
    if roll == 1:
        return "miss" if margin > 0 else "fall"
    return "exceptional" if margin > 0 else "hit"


def contest(table: Table, attacker: RoundState, defender: RoundState) -> Result:
    margin = lead(table, attacker, defender)
    if attacker.confirming:
        show_confirming(table, attacker)
    return judge(margin, attacker.roll, attacker.confirming)


def show_confirming(table: Table, round_state: RoundState) -> None:
    table.sum("Confirming roll", round_state.fighter, roll=round_state.confirming)


def lead(table: Table, attacker: RoundState, defender: RoundState) -> int:
    """How far the attacker's ATT is above the defender's DEF."""
    me, foe = attacker.fighter, defender.fighter
    attack = attacker.terms(attacker.profile.attack, foe)
    defence = defender.terms(defender.profile.defence, me)
    if attacker.opponents > 1 and me.house.outnumbered_lowers_attack:
        attack["outnumbered"] = -OUTNUMBERED * (attacker.opponents - 1)
    if defender.opponents > 1:
        defence["outnumbered"] = -OUTNUMBERED * (defender.opponents - 1)
    if foe.state.cornered:
        defence["cornered"] = -CORNERED
    if defender.action == "play_for_time":
        defence["playing for time"] = defender.profile.weapon.defence
    if (distance := attacker.distance) is not None:
        if distance < attacker.profile.reach:
            attack["too close"] = -TOO_CLOSE_ATT
        if distance < defender.profile.reach:
            smothered = is_smothered(foe, defender.profile, distance)
            defence["too close"] = -SMOTHERED_DEF if smothered else -TOO_CLOSE_DEF
    return table.sum("ATT", me, attack) - table.sum("DEF", foe, defence)
