"""Damage, healing and rest for a system that counts in points and needs nothing finer."""

from typing import Annotated

from pydantic import Field

from combat.rules.core.deeds import Deed, PartyRest
from combat.rules.core.errors import FieldError
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.strict import Name
from combat.rules.core.table import AnyTable

Points = Annotated[int, Field(ge=1, le=999)]
EVERYTHING = 99_999


class Damage(Deed):
    key = "damage"
    label = "Deal damage"

    damage: Points = Field(default=1, title="Damage")
    cause: Name = Field(default="mishap", title="Cause")

    def happen(self, table: AnyTable, fighter: AnyFighter) -> None:
        fighter.system.harm(table, fighter, self.damage, "nothing", self.cause)


class Heal(Deed):
    key = "heal"
    label = "Heal"

    amount: Points = Field(default=1, title="Amount")
    cause: Name = Field(default="healing", title="Cause")

    def happen(self, table: AnyTable, fighter: AnyFighter) -> None:
        if fighter.dead:
            raise FieldError("amount", "The dead do not heal. Correct the figures instead.")
        if not fighter.lasting_harm():
            raise FieldError("amount", "There is nothing to heal.")
        fighter.system.heal(table, fighter, self.amount, self.cause)


class Rest(PartyRest):
    amount: Points | None = Field(
        default=None, title="Each heals", description="Leave empty to heal everything."
    )

    def happen(self, table: AnyTable, fighter: AnyFighter) -> None:
        if not fighter.dead:
            fighter.system.heal(table, fighter, self.amount or EVERYTHING, "rest")


PLAIN_DEEDS = (Damage, Heal, Rest)
