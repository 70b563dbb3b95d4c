"""The two sides of a question to the odds calculator."""

from typing import Annotated

from pydantic import Field

from combat.rules import StrictModel
from combat.rules.systems.wheel.blows import MOST_BLOWS
from combat.rules.systems.wheel.fighter import State
from combat.rules.systems.wheel.sheet import Sheet


class Attacks(StrictModel):
    attacks: Annotated[list[int], Field(min_length=1, max_length=MOST_BLOWS)] | None = Field(
        default=None,
        title="Points of each blow",
        description="Leave empty for one blow with the whole skill.",
    )
    first: bool = Field(default=False, title="Acts first")


class Defence(StrictModel):
    defence: Annotated[int, Field(ge=0, le=999)] = Field(default=0, title="Points of defence")


class Side(StrictModel):
    sheet: Sheet = Sheet()
    state: State = State()


class Attacker(Side):
    choices: Attacks = Attacks()


class Defender(Side):
    choices: Defence = Defence()
