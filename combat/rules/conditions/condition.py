"""A condition as a campaign defines it. Once it is laid on a fighter it is an `Effect`."""

import re
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.core.measures import DIFFICULTIES
from combat.rules.core.strict import Name, StrictModel, about

MOST_CONDITIONS = 60
"""In a campaign's list."""
MOST_EFFECTS = 20
"""On one fighter."""

Rounds = Annotated[int, Field(ge=1, le=9999)]
Amount = Annotated[int, Field(ge=0, le=999)]
Forbidden = Literal["nothing", "moving", "attacking", "moving_and_attacking", "acting"]
Lasts = Literal["fight", "rest", "always"]

LASTS = {
    "fight": "It is gone",
    "rest": "It lasts until a rest",
    "always": "It lasts until you end it",
}

_DESCRIBES_SOMEONE = re.compile(
    r"\w+[^e]ed|\w+less|\w+ible|(?:burn|bleed|fly|sleep|drown|chok|rag|regenerat|climb|swimm)ing"
    r"|prone|held|bound|blind|deaf|asleep|afraid|unaware|unconscious|drunk|sick|slow|weak|berserk"
    r"|frozen|shaken|hidden|stuck|caught|(?:on|in|off) .+"
)


def phrase_for(name: str) -> str:
    """What someone "is" under a condition of this name: "mounted", but "under Bless"."""
    plain = name.lower()
    return plain if _DESCRIBES_SOMEONE.fullmatch(plain) else f"under {name}"


class Modifier(StrictModel):
    to: Name = Field(title="Modifies")
    by: Annotated[int, Field(ge=-999, le=999)] = Field(default=-1, title="By")


class Condition(StrictModel):
    """`condition_terms.check` holds it to one system's sums, checks and amounts."""

    name: Name = Field(title="Name")
    modifiers: tuple[Modifier, ...] = Field(default=(), max_length=8, title="Modifiers")
    forbids: Forbidden = Field(
        default="nothing",
        title="Forbids",
        json_schema_extra=about(labels={"acting": "Doing anything at all"}),
    )
    harm: Amount = Field(default=0, title="Harm each round", description="Armour does not help.")
    heal: Amount = Field(default=0, title="Healing each round")
    rounds: Rounds | None = Field(
        default=None, title="Ends after, in rounds", description="Leave empty for no limit."
    )
    check: str = Field(
        default="",
        max_length=60,
        title="Ends on a check of",
        description="Made as each round ends, from the round after it was laid.",
    )
    difficulty: Literal[-2, -1, 0, 1, 2] = Field(
        default=0, title="That check is", json_schema_extra=about(labels=DIFFICULTIES)
    )
    ends_with_source: bool = Field(
        default=False, title="Ends when whoever caused it falls or leaves"
    )
    lasts: Lasts = Field(
        default="fight", title="After the fight", json_schema_extra=about(labels=LASTS)
    )
    pace: Annotated[int, Field(ge=0, le=16)] | None = Field(
        default=None,
        title="Pace",
        description="Steps a round on a field, in place of the usual.",
        json_schema_extra=about(rare=True),
    )
    phrase: str = Field(
        default="",
        max_length=60,
        title="The log says “is …”",
        description="Such as “knee-deep in mud”, where the name would read badly.",
        json_schema_extra=about(rare=True),
    )
    sets: str = Field(
        default="",
        max_length=60,
        title="Stands for",
        description="A state that the system has rules of its own for.",
        json_schema_extra=about(rare=True),
    )
    sets_to: Annotated[int, Field(ge=1, le=99)] = Field(
        default=1,
        title="Its strength",
        description="Where that state is a number.",
        json_schema_extra=about(rare=True),
    )

    @property
    def forbids_moving(self) -> bool:
        return self.forbids in ("moving", "moving_and_attacking", "acting")

    @property
    def forbids_attacking(self) -> bool:
        return self.forbids in ("attacking", "moving_and_attacking", "acting")
