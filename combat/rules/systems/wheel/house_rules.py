"""Wheel of Time's switches."""

from math import ceil
from typing import Literal

from pydantic import Field

from combat.rules import HouseRules, about


class House(HouseRules):
    damage: Literal["multiplier", "modifier"] = Field(
        default="multiplier",
        title="A weapon’s damage figure",
        description=(
            "Adding it is the author’s own second thought: a margin of 17 with a Sabre then deals "
            "21, not 68. Fights last four times as long, unless Health and armour are lowered too."
        ),
        json_schema_extra=about(
            "source",
            labels={"multiplier": "Multiplies the margin", "modifier": "Adds to the margin"},
        ),
    )
    low_health: bool = Field(
        default=False,
        title="Health 25, armour 1, 2 and 4",
        description=(
            "Health and rest count a quarter and armour a fifth, rounded up, with no sheet to "
            "edit. It goes with adding the damage figure."
        ),
        json_schema_extra=about("house"),
    )
    sweeping_attacks: bool = Field(
        default=False,
        title="Sweeping attacks",
        description=(
            "Each melee blow also strikes every foe who attacks its maker in melee, as in the "
            "author’s example. Without it, a blow strikes only its target."
        ),
        json_schema_extra=about("source"),
    )
    defence_stage: bool = Field(
        default=False,
        title="Announce defences in a stage of their own",
        description=(
            "Once the attacks are known, each says which melee attackers he defends against, as "
            "in the author’s sequence. Without it he says with his declaration whether he defends."
        ),
        json_schema_extra=about("source"),
    )
    extra_attack_points: int = Field(
        default=10,
        ge=0,
        le=100,
        title="Least points for a further blow",
        description=(
            "The price of striking one foe a second time in a round, or more. Without it, a "
            "flurry of 1-point blows does far more than one good one."
        ),
        json_schema_extra=about("house"),
    )

    def health(self, figure: int) -> int:
        return ceil(figure / 4) if self.low_health else figure

    def armour(self, figure: int) -> int:
        return ceil(figure / 5) if self.low_health else figure

    @property
    def further_blow(self) -> int:
        """The least that a blow can be given when it strikes someone a second time."""
        return max(1, self.extra_attack_points)


PRESETS: dict[str, dict[str, object]] = {
    "Standard": {},
    "Damage modifiers": {"damage": "modifier", "low_health": True},
    "As in the author’s example": {"sweeping_attacks": True},
}
