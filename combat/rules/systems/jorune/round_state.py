"""How a fighter stands for one round: what he declared, what he rolled, and what befell him."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from combat.rules import ActionChoice
from combat.rules.systems.jorune.arsenal import WeaponProfile
from combat.rules.systems.jorune.charts import D10, HUMAN_CHARTS, OTHER, Chart, Side, Stance
from combat.rules.systems.jorune.fighter import Fighter, Table

DECLARE = "declare"
ATTACKING = ("attack", "recover")
WITH_A_WEAPON = (*ATTACKING, "play_for_time")
MOST_HEAVY = 5
RECOVERING = 5
BEHIND = 6
BEHIND_WITH_SURPRISE = 10
AMBUSHED = 4
"""The surprise of a foe who comes out of hiding, on a field."""

Quarter = Literal["", "behind", Side]
"""Where a foe stands. It is empty for in front."""


@dataclass
class Declaration(ActionChoice):
    weapon: str = ""
    move: str = "strike"
    stance: Stance | None = None
    heavy_hit: int = 0


class RoundState:
    # Only a field changes these.
    in_tight_place = False
    quarters: Mapping[int, Quarter] = {}
    """By foe."""
    ambushers: tuple[int, ...] = ()

    def __init__(
        self, fighter: Fighter, declared: Declaration, began_with: WeaponProfile | None = None
    ) -> None:
        self.fighter, self.declared = fighter, declared
        self.profile = fighter.arsenal.profile(declared.weapon)
        self.stance = declared.stance or self.profile.stances[0]
        self.began_with = began_with or fighter.arsenal.held
        """What was in his hand as the round began, which is what a Disarm takes."""
        self.opponents = self.roll = self.confirming = 0
        self.struck = self.disarmed = False

    @property
    def is_stopped(self) -> bool:
        """Whether he can no longer change the range this round."""
        return self.struck or self.disarmed

    @property
    def can_back_up(self) -> bool:
        return self.fighter.can_back_up and not self.in_tight_place

    def fault(self) -> str:
        """Why he cannot declare this, as "choice: reason". His prompt never offers it."""
        profile, declared = self.profile, self.declared
        if self.stance not in profile.stances:
            allowed = " or ".join(profile.stances)
            return f"stance: {profile.name} is used {allowed} here, not {self.stance}."
        if declared.action == "play_for_time" and not can_play_for_time(self.fighter, profile):
            return f"play_for_time: {profile.name} has no DEF figure above 0 to double."
        if declared.heavy_hit and declared.action not in ATTACKING:
            return f"heavy_hit: it cannot go with {declared.action}."
        if declared.heavy_hit and profile.range:
            return f"heavy_hit: it cannot go with a missile, such as {profile.name}."
        return ""

    def terms(self, roll: int, figure: int, foe: Fighter) -> dict[str, int]:
        """His ATT or DEF against this foe, with all that bears on both alike."""
        me, declared = self.fighter, self.declared
        terms = {"roll": roll, "sheet": figure, **me.hindrances}
        if foe.id in self.ambushers:
            terms["surprised"] = -AMBUSHED
        if me.state.behind == foe.id or (self.quarters and self.quarters.get(foe.id) == "behind"):
            if terms.pop("surprised", 0):
                terms["surprised from behind"] = -BEHIND_WITH_SURPRISE
            else:
                terms["foe behind"] = -BEHIND
        if declared.heavy_hit:
            terms["heavy hit"] = -declared.heavy_hit
        if declared.action == "recover":
            terms["recovering a weapon"] = -RECOVERING
        return terms

    def chart(self, attacker: int) -> Chart:
        """His hit locations, as this attacker finds them."""
        sheet, state, hand = self.fighter.sheet, self.fighter.state, self.profile.hand
        if sheet.creature:
            return sheet.creature.faces
        quarter = self.quarters.get(attacker)
        if attacker == state.behind or quarter == "behind":
            return HUMAN_CHARTS[False, hand]
        if attacker in (state.on_left, state.on_right):
            quarter = "left" if attacker == state.on_left else "right"
        if quarter:
            return HUMAN_CHARTS[True, quarter]
        near = OTHER[hand] if self.stance == "off_arm_near" else hand
        return HUMAN_CHARTS[self.stance != "face_on", near]


def can_play_for_time(me: Fighter, profile: WeaponProfile) -> bool:
    return me.house.playing_for_time and profile.weapon.defence > 0


def throw(table: Table, fighter: Fighter) -> tuple[int, int]:
    """His d10, and the confirming die or 0."""
    roll = table.roll(fighter, D10, "Combat roll")
    return roll, table.roll(fighter, D10, "Confirming roll") if roll in (1, 10) else 0
