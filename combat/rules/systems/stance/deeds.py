"""Wounds and healing by the GM's hand, rest, and his judgement of the worst wounds."""

from typing import Annotated, ClassVar, Literal

from pydantic import Field

from combat.rules import Deed, FieldError, Name, PartyRest, about, counted
from combat.rules.systems.stance.events import Succumbs
from combat.rules.systems.stance.fighter import Fight, Fighter, Table
from combat.rules.systems.stance.harm import harm, mend
from combat.rules.systems.stance.tiers import DISABLING, INJURY, NUMERALS, WORST

Tiers = Annotated[int, Field(ge=1, le=WORST)]


class AtALocation(Deed):
    least_tier: ClassVar[int] = 0
    refusal: ClassVar[str] = "Choose one of the hit locations."

    location: Name = Field(title="Location")

    @classmethod
    def choices(cls, fight: Fight, fighter: Fighter) -> dict[str, dict[str, str]]:
        names = fighter.sheet.body.names
        return {
            "location": {
                key: f"{names[key]}, tier {NUMERALS[tier]}" if tier else names[key]
                for key, tier in fighter.body_state.tiers.items()
                if tier >= cls.least_tier
            }
        }

    def _present_tier(self, fighter: Fighter) -> int:
        tier = fighter.body_state.tiers.get(self.location, -1)
        if tier < self.least_tier:
            raise FieldError("location", self.refusal)
        if fighter.dead and self.least_tier:
            raise FieldError("location", "The dead do not heal. Correct the figures instead.")
        return tier


class Wound(AtALocation):
    key = "wound"
    label = "Deal a wound"

    tier: Tiers = Field(default=1, title="Tier")
    armour: bool = Field(default=False, title="Armour lessens it")
    cause: Name = Field(default="mishap", title="Cause")

    def happen(self, table: Table, fighter: Fighter) -> None:
        self._present_tier(fighter)
        harm(table, fighter, self.location, self.tier, self.cause, armour=self.armour)


class Heal(AtALocation):
    key = "heal"
    label = "Heal"
    least_tier = 1
    refusal = "Choose a wounded location."

    tiers: Tiers = Field(default=1, title="Tiers healed")
    cause: Name = Field(default="healing", title="Cause")

    def happen(self, table: Table, fighter: Fighter) -> None:
        mend(table, fighter, self.location, self._present_tier(fighter) - self.tiers, self.cause)


class Judge(AtALocation):
    key = "judge"
    label = "Judge a grave wound"
    in_fight = False
    least_tier = DISABLING
    refusal = "Choose a location with a wound of tier IV or V."

    verdict: Literal["mends", "maims", "heals", "kills"] = Field(
        default="mends",
        title="The wound",
        description="Rest does nothing for tiers IV and V until you have judged them.",
        json_schema_extra=about(
            "house",
            labels={
                "mends": "Starts to mend: tier III, which rest heals",
                "maims": "Leaves the limb disabled: tier IV, and he can fight again",
                "heals": "Heals completely",
                "kills": "Proves fatal",
            },
        ),
    )

    def happen(self, table: Table, fighter: Fighter) -> None:
        tier, body = self._present_tier(fighter), fighter.sheet.body
        if self.verdict == "kills":
            table.tell(Succumbs(fighter.id, body.names[self.location]))
            return
        if self.verdict == "maims" and self.location in body.vitals:
            raise FieldError("verdict", "Only a limb can be left disabled.")
        judged = {"mends": INJURY, "maims": DISABLING, "heals": 0}[self.verdict]
        if judged == tier:
            raise FieldError("verdict", "It is disabled already, and stays so if left alone.")
        mend(table, fighter, self.location, judged, "the GM’s judgement")


class Rest(PartyRest):
    weeks: Annotated[int, Field(ge=1, le=52)] = Field(
        default=1,
        title="Weeks",
        description="Wounds of tiers I to III mend by a tier a week.",
        json_schema_extra=about("house"),
    )

    def happen(self, table: Table, fighter: Fighter) -> None:
        cause = f"{counted(self.weeks, 'week')} of rest"
        for location, tier in fighter.wounds().items():
            if tier < DISABLING and not fighter.dead:
                mend(table, fighter, location, tier - self.weeks, cause)
