"""Wounds and healing by the GM's hand, and rest."""

from typing import Annotated, Any, Literal

from pydantic import Field

from combat.rules import Deed, FieldError, Name, PartyRest, about
from combat.rules.systems.jorune.blow import DAMAGE, protection_of
from combat.rules.systems.jorune.charts import D10, Severity, eased, grade_of, worded
from combat.rules.systems.jorune.events import Heals, MeetsFate
from combat.rules.systems.jorune.fate import FATES
from combat.rules.systems.jorune.fighter import Fight, Fighter, Table
from combat.rules.systems.jorune.items import Modifier
from combat.rules.systems.jorune.powers import any_location, inflict
from combat.rules.systems.jorune.state import SEVERITY_LABELS, Wound

ROLLED = "rolled"


class _Injury(Deed):
    location: Name = Field(default=ROLLED, title="Location")
    cause: Name = Field(default="mishap", title="Cause")

    @classmethod
    def choices(cls, fight: Fight, fighter: Fighter) -> dict[str, dict[Any, str]]:
        return {"location": {ROLLED: "Roll for it", **fighter.sheet.locations}}

    def _place(self, table: Table, fighter: Fighter) -> str:
        if self.location in fighter.sheet.locations:
            return self.location
        if self.location != ROLLED:
            raise FieldError("location", f"There is no location called “{self.location}”.")
        return any_location(table, fighter)


class GiveWound(_Injury):
    key = "wound"
    label = "Deal a wound"

    severity: Severity = Field(
        default="minor", title="Severity", json_schema_extra=about(labels=SEVERITY_LABELS)
    )

    def happen(self, table: Table, fighter: Fighter) -> None:
        inflict(table, fighter, self._place(table, fighter), self.severity, self.cause)


class RollDamage(_Injury):
    key = "damage"
    label = "Roll damage"

    bonus: Modifier = Field(default=0, title="Added to the d10")
    armour: bool = Field(default=True, title="Armour counts")
    roll: Annotated[int, Field(ge=1, le=10)] | None = Field(
        default=None, title="The d10 showed", description="Leave empty for the app to roll."
    )

    def happen(self, table: Table, fighter: Fighter) -> None:
        location = self._place(table, fighter)
        roll = self.roll or table.roll(fighter, D10, DAMAGE)
        protection = protection_of(table, fighter, location, chink=not self.armour)
        damage = table.sum("Damage taken", fighter, roll=roll, bonus=self.bonus, Armour=-protection)
        inflict(table, fighter, location, grade_of(damage), self.cause)


def _named(wound: Wound) -> str:
    return f"{wound.location}:{wound.severity}"


class Heal(Deed):
    key = "heal"
    label = "Heal a wound"

    wound: str = Field(default="", max_length=80, title="Wound")
    how: Literal["fully", "one_grade"] = Field(
        default="fully",
        title="Heal it",
        json_schema_extra=about(labels={"fully": "Fully", "one_grade": "By one grade"}),
    )

    @classmethod
    def choices(cls, fight: Fight, fighter: Fighter) -> dict[str, dict[Any, str]]:
        return {
            "wound": {
                _named(wound): f"{worded(wound.location).capitalize()}: {wound.severity}"
                for wound in fighter.state.wounds
            }
        }

    def happen(self, table: Table, fighter: Fighter) -> None:
        wound = {_named(wound): wound for wound in fighter.state.wounds}.get(self.wound)
        if wound is None:
            raise FieldError("wound", "There is no such wound to heal.")
        table.tell(
            Heals(fighter.id, wound, "none" if self.how == "fully" else eased(wound.severity, 1))
        )


class SettleFate(Deed):
    key = "fate"
    label = "Save a life, or lose it"

    fate: Literal["saved", "dies"] = Field(
        default="saved", title="After the critical wound", json_schema_extra=about(labels=FATES)
    )

    def happen(self, table: Table, fighter: Fighter) -> None:
        if fighter.dead or not fighter.down:
            raise FieldError("fate", "Only a critical wound puts a life in danger.")
        table.tell(MeetsFate(fighter.id, saved=self.fate == "saved"))


class Rest(PartyRest):
    grades: Annotated[int, Field(ge=1, le=3)] = Field(
        default=1,
        title="Grades that each wound improves",
        description="Critical becomes major, major minor, and minor heals. You judge the time.",
        json_schema_extra=about("house"),
    )

    def happen(self, table: Table, fighter: Fighter) -> None:
        if not fighter.dead:
            for wound in fighter.state.wounds:
                table.tell(Heals(fighter.id, wound, eased(wound.severity, self.grades)))
