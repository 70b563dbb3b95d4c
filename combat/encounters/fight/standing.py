"""What the GM can set on any fighter, declared once for the forms and the API."""

from typing import Annotated, Any

from pydantic import Field

from combat.rules.core.fighter_record import Breaks, FighterRecord, Presence, Tactic, Wits
from combat.rules.core.strict import Name, StrictModel, about

Round = Annotated[int, Field(ge=1, le=9999)]


_BREAKS = {
    "never": "Never",
    "leader": "When the leader falls",
    "half": "At half strength",
    "either": "At either of those",
}
BreaksField = Annotated[Breaks, Field(title="Breaks", json_schema_extra=about(labels=_BREAKS))]
LeaderField = Annotated[
    bool, Field(title="Leads the side", description="With no leader marked, a boss does.")
]


class Standing(StrictModel):
    name: Name = Field(title="Name")
    cover: str = Field(
        default="", max_length=60, title="Cover name", description="What the players see."
    )
    side: Annotated[int, Field(ge=0, le=99)] = Field(default=0, title="Side")
    tactic: Tactic = Field(default="balanced", title="Tactic")
    wits: Wits = Field(default="simple", title="Wits")
    breaks: BreaksField = "never"
    leader: LeaderField = False
    hidden: bool = Field(default=False, title="Hidden from players")
    opened: bool = Field(default=False, title="Players see the numbers")
    out_of_melee: bool = Field(default=False, title="Out of melee")
    presence: Presence = Field(
        default="present",
        title="Presence",
        json_schema_extra=about(
            labels={
                "present": "On the field",
                "waiting": "Yet to arrive",
                "yielded": "Yielded",
                "fled": "Fled",
                "removed": "Removed",
            }
        ),
    )
    player: int | None = Field(default=None, title="Handed to", json_schema_extra=about(rare=True))
    joins: Round | None = Field(
        default=None, title="Arrives in round", json_schema_extra=about(rare=True)
    )
    target: int = Field(default=0, title="Target", json_schema_extra={"fighter": True})
    initiative: Annotated[int, Field(ge=-9999, le=9999)] = Field(
        default=0,
        title="Initiative",
        description="Counts from the next round.",
        json_schema_extra=about(rare=True),
    )
    lot: Annotated[int, Field(ge=0, le=9_999_999)] = Field(
        default=0,
        title="Lot",
        description="The higher lot goes first in a tie. With 0, initiative is rolled afresh.",
        json_schema_extra=about(rare=True),
    )

    @classmethod
    def of(cls, fighter: FighterRecord) -> dict[str, Any]:
        values = {name: getattr(fighter, name) for name in cls.model_fields}
        # A number added to a long name can take it past what may be typed.
        return values | {"name": fighter.name[-60:], "cover": fighter.cover[-60:]}


class OneOff(StrictModel):
    """A condition that the GM makes up on the spot."""

    name: Name = Field(title="Another condition")
    rounds: Round | None = Field(
        default=None, title="Rounds", description="Leave empty to end it by hand."
    )
    to: str = Field(default="", max_length=60, title="Modifies")
    modifier: Annotated[int, Field(ge=-999, le=999)] = Field(default=0, title="By")
