"""The switches of streamlined hit locations."""

from typing import Literal

from pydantic import Field

from combat.rules import HouseRules, about


class House(HouseRules):
    small_pool: Literal["keep_die", "keep_lower", "keep_lowest"] = Field(
        default="keep_die",
        title="A pool under two dice",
        description=(
            "One die rolls higher than the lower of two, so a shield stops doubles but raises the "
            "die against its bearer. The alternatives keep the lowest of two or three dice for a "
            "pool of 1, of one more for a pool of 0 and so on, with no doubles. With three, two "
            "armoured shield-bearers can hardly hurt each other."
        ),
        json_schema_extra=about(
            "house",
            labels={
                "keep_die": "Roll one die and keep it",
                "keep_lower": "Roll two dice and keep the lower",
                "keep_lowest": "Roll three dice and keep the lowest",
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
