"""Chimera's switches."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules import HouseRules, about

AUTHORS_TARGETS = "https://welshpiper.com/forums/chimera-development/musings-on-the-target-number"

TargetNumber = Annotated[int, Field(ge=1, le=30)]


class House(HouseRules):
    knock_out: Literal["exceeds", "reaches"] = Field(
        default="exceeds",
        title="Knocked out",
        description=(
            "When the number of wounds, or one wound’s severity, knocks a fighter out. The rule "
            "says above the wound limit; the author’s example has it at the limit."
        ),
        json_schema_extra=about(
            "source", labels={"exceeds": "Above the wound limit", "reaches": "At the wound limit"}
        ),
    )
    target_numbers: tuple[
        Annotated[TargetNumber, Field(title="Primary")],
        Annotated[TargetNumber, Field(title="Secondary")],
        Annotated[TargetNumber, Field(title="Tertiary")],
    ] = Field(
        default=(8, 12, 16),
        title="Target numbers",
        description=(
            "For a primary, a secondary and a tertiary attribute. The author’s earlier 12, 16 and "
            "20 make fights much longer."
        ),
        json_schema_extra=about("author", link=AUTHORS_TARGETS),
    )
    boost_margin: Annotated[int, Field(ge=1, le=20)] = Field(
        default=4,
        title="Points for a boost",
        description="A roll earns a boost each time it beats its target number by this much.",
        json_schema_extra=about("house"),
    )
    # Off unless asked for, as in campaigns and fights that were stored without it.
    severity_stops: bool = Field(
        default=False,
        title="Severity stops at the wound limit + 1",
        description=(
            "No one wound is worse than it takes to knock its victim out. Without this, the last "
            "blow often leaves a penalty that no Heal roll can overcome."
        ),
        json_schema_extra=about("house"),
    )
    both_hands: bool = Field(
        default=False,
        title="Great weapons and bows take both hands",
        description="A shield adds nothing to damage resistance while its bearer holds one.",
        json_schema_extra=about("house"),
    )
