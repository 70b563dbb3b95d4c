"""How a fighter stands for one round: what he declared, what he rolled, and what befell him."""

from dataclasses import dataclass

from combat.rules import ActionChoice
from combat.rules.systems.jorune.arsenal import WeaponProfile
from combat.rules.systems.jorune.charts import D10, HUMAN_CHARTS, OTHER, Chart, Stance
from combat.rules.systems.jorune.fighter import Fighter, Table

DECLARE = "declare"
ATTACKING = ("attack", "recover")
MOST_HEAVY = 5
RECOVERING = 5


@dataclass
class Declaration(ActionChoice):
    weapon: str = ""
    move: str = "strike"
    stance: Stance | None = None
    heavy_hit: int = 0


class RoundState:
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
        return ""

    def terms(self, roll: int, figure: int, foe: Fighter) -> dict[str, int]:
        """His ATT or DEF against this foe, with all that bears on both alike."""
        me, declared = self.fighter, self.declared
        hindrances = me.hindrances_from_behind() if me.state.behind == foe.id else me.hindrances
        terms = {"roll": roll, "sheet": figure, **hindrances}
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
        if attacker == state.behind:
            return HUMAN_CHARTS[False, hand]
        if attacker in (state.on_left, state.on_right):
            return HUMAN_CHARTS[True, "left" if attacker == state.on_left else "right"]
        near = OTHER[hand] if self.stance == "off_arm_near" else hand
        return HUMAN_CHARTS[self.stance != "face_on", near]


def can_play_for_time(me: Fighter, profile: WeaponProfile) -> bool:
    return me.house.playing_for_time and profile.weapon.defence > 0


def throw(table: Table, fighter: Fighter) -> tuple[int, int]:
    """His d10, and the confirming die or 0."""
    roll = table.roll(fighter, D10, "Combat roll")
    return roll, table.roll(fighter, D10, "Confirming roll") if roll in (1, 10) else 0
