"""Damage and healing by the GM's hand, and rest."""

from typing import Annotated

from pydantic import Field

from combat.rules import Deed, FieldError, Name, PartyRest, about, counted
from combat.rules.systems.wheel.fighter import Fighter, Table
from combat.rules.systems.wheel.powers import harm, heal
from combat.rules.systems.wheel.sheet import MOST_HEALTH

RESTING, WITH_CARE = 5, 10
"""Health regained each day."""

Amount = Annotated[int, Field(ge=1, le=MOST_HEALTH)]


class Damage(Deed):
    key = "damage"
    label = "Deal damage"

    damage: Amount = Field(default=10, title="Damage")
    armour: bool = Field(default=False, title="Armour lessens it")
    cause: Name = Field(default="mishap", title="Cause")

    def happen(self, table: Table, fighter: Fighter) -> None:
        harm(table, fighter, self.damage, "armour" if self.armour else "nothing", self.cause)


class Heal(Deed):
    key = "heal"
    label = "Heal"

    amount: Amount = Field(default=10, title="Health")
    cause: Name = Field(default="healing", title="Cause")

    def happen(self, table: Table, fighter: Fighter) -> None:
        if not fighter.state.lost:
            raise FieldError("amount", "There is nothing to heal.")
        heal(table, fighter, self.amount, self.cause)


class Rest(PartyRest):
    days: Annotated[int, Field(ge=1, le=365)] = Field(default=1, title="Days")
    care: bool = Field(
        default=False,
        title="With care",
        description="Heals twice as fast.",
        json_schema_extra=about("house"),
    )

    def happen(self, table: Table, fighter: Fighter) -> None:
        if fighter.state.lost:
            daily, cause = (WITH_CARE, "care") if self.care else (RESTING, "rest")
            amount = fighter.house.health(daily * self.days)
            heal(table, fighter, amount, f"{counted(self.days, 'day')} of {cause}")
