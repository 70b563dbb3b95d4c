"""A dose of poison, and its passing."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, get_args

from pydantic import Field

from combat.rules import FighterChange, Reader, StrictModel, about

Amount = Annotated[int, Field(ge=0, le=999)]
Rounds = Annotated[int, Field(ge=1, le=99)]
Stat = Literal["strength", "agility", "fortitude", "psyche"]


class Poison(StrictModel):
    damage: Amount = Field(default=2, title="Damage each round")
    rounds: Rounds = Field(default=5, title="Rounds")
    effect: Literal["none", "paralysis", Stat] = Field(
        default="none",
        title="While it lasts",
        json_schema_extra=about(
            labels={
                "none": "Nothing more",
                "paralysis": "Paralysis",
                "strength": "Loss of Strength",
                "agility": "Loss of Agility",
                "fortitude": "Loss of Fortitude",
                "psyche": "Loss of Psyche",
            }
        ),
    )
    loss: Annotated[int, Field(ge=1, le=20)] = Field(
        default=1,
        title="Points of a stat lost",
        json_schema_extra=about(counts_if={"effect": list(get_args(Stat))}),
    )

    @cached_property
    def a_round_later(self) -> "Poison":
        return self.model_copy(update={"rounds": self.rounds - 1})


@dataclass
class PoisonWanes(FighterChange):
    kind = "therion.poison_wanes"
    left: list[Poison]
    paralysis: int | None = None

    def change(self, fighter: Any) -> None:
        fighter.state.doses, fighter.state.paralysis = list(self.left), self.paralysis

    def sentence(self, reader: Reader) -> str:
        return "" if self.left or self.paralysis else f"{reader.name(self.who)} is free of poison."
