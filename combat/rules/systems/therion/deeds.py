"""Damage, poison and healing by the GM's hand, and rest."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules import Deed, FieldError, Name, PartyRest, about, counted
from combat.rules.systems.therion.events import Poisoned, Treated
from combat.rules.systems.therion.fighter import Fighter, Table
from combat.rules.systems.therion.harm import harm, heal
from combat.rules.systems.therion.poison import Poison, PoisonWanes

Points = Annotated[int, Field(ge=1, le=999)]


class Damage(Deed):
    key = "damage"
    label = "Deal damage"

    damage: Points = Field(default=1, title="Damage")
    meets: Literal["nothing", "armour", "mystic_armour"] = Field(
        default="nothing",
        title="Lessened by",
        json_schema_extra=about(
            labels={"nothing": "Nothing", "armour": "Armour", "mystic_armour": "Mystic Armour"}
        ),
    )
    cause: Name = Field(default="mishap", title="Cause")

    def happen(self, table: Table, fighter: Fighter) -> None:
        harm(table, fighter, self.damage, self.meets, self.cause)


class Heal(Deed):
    key = "heal"
    label = "Heal"

    amount: Points = Field(default=1, title="Hit points")
    cause: Name = Field(default="healing", title="Cause")

    def happen(self, table: Table, fighter: Fighter) -> None:
        if fighter.dead:
            raise FieldError("amount", "The dead do not heal. Correct the figures instead.")
        if not fighter.state.lost:
            raise FieldError("amount", "There is nothing to heal.")
        heal(table, fighter, self.amount, self.cause)


class GivePoison(Deed, Poison):
    key = "poison"
    label = "Poison"
    between_fights = False

    def happen(self, table: Table, fighter: Fighter) -> None:
        table.tell(Poisoned(fighter.id, Poison(**self.model_dump())))


class Treat(Deed):
    key = "treat"
    label = "Stop bleeding and poison"
    between_fights = False

    def happen(self, table: Table, fighter: Fighter) -> None:
        poisoned = fighter.state.doses or fighter.paralysed
        if not (fighter.bleeding or poisoned):
            raise FieldError("", "There is no bleeding or poison to stop.")
        if fighter.bleeding:
            table.tell(Treated(fighter.id))
        if poisoned:
            table.tell(PoisonWanes(fighter.id, []))


class Rest(PartyRest):
    days: Annotated[int, Field(ge=1, le=365)] = Field(default=1, title="Days")
    care: bool = Field(
        default=False,
        title="With medical care",
        description="Heals the Fortitude score each day, in place of the modifier.",
        json_schema_extra=about("source"),
    )

    def happen(self, table: Table, fighter: Fighter) -> None:
        if fighter.state.lost and not fighter.dead:
            sheet = fighter.whole
            daily = sheet.fortitude if self.care else max(1, sheet.modifier("fortitude"))
            cause = f"{counted(self.days, 'day')} of {'care' if self.care else 'rest'}"
            heal(table, fighter, daily * self.days, cause)
