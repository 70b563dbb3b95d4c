"""The switches of streamlined hit locations."""

from typing import Literal

from pydantic import Field

from combat.rules import HouseRules, about


class House(HouseRules):
    small_pool: Literal["keep_die", "keep_lowest"] = Field(
        default="keep_die",
        title="A pool under two dice",
        description=(
            "One die rolls higher than the lower of two, so a shield stops doubles but raises the "
            "die against its bearer. The alternative keeps the lowest of three dice for a pool of "
            "1, of four for a pool of 0 and so on, with no doubles. That makes shields very strong."
        ),
        json_schema_extra=about(
            "house",
            labels={
                "keep_die": "Roll one die and keep it",
                "keep_lowest": "Roll extra dice and keep the lowest",
            },
        ),
    )
    stance_advantage: bool = Field(
        default=False,
        title="Higher Stance is an advantage",
        description=(
            "An attacker gains a die for having more Stance than the foe, before paying for a "
            "lunge. He no longer gains one against the injured, less trained or demoralised."
        ),
        json_schema_extra=about("source"),
    )
    both_hands: bool = Field(
        default=False,
        title="Great weapons and bows take both hands",
        description=(
            "A shield counts for nothing while its bearer holds one. With a disabled arm he makes "
            "no heavy attack with it, and cannot shoot it at all."
        ),
        json_schema_extra=about("house"),
    )
