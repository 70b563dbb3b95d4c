"""Therion's switches."""

from pydantic import Field

from combat.rules import HouseRules, about


class House(HouseRules):
    mystic_armour: bool = Field(
        default=True,
        title="Mystic Armour",
        description="Mystic Armour lessens magical damage. Without it, nothing does.",
        json_schema_extra=about("source"),
    )
    damage_carries: bool = Field(
        default=False,
        title="Damage carries below 0",
        description=(
            "The felling blow takes its victim below 0 hit points, so common weapons kill nearly "
            "everyone they fell. Without it, that blow stops at 0 and he starts to bleed."
        ),
        json_schema_extra=about("house"),
    )
