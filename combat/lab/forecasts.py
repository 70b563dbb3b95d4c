"""The forecast of one encounter, with any tactics and wits that the GM tries on its sides."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, get_args

from django import forms

from characters.roster.models import Character
from combat.lab.experiments import Tallies
from combat.lab.fairness import Difficulty, FairFight
from combat.lab.forms import pick
from combat.lab.setups import has_party, home_side, with_each
from combat.rules.core.fighter_record import Tactic, Wits
from combat.rules.forecast.setup import Setup, Tally
from combat.rules.live.record import Combatant

FIRM_FIGHTS = 2500
"""Enough for any chance to be within 2 points."""
CARELESS = "careless"


@dataclass(frozen=True)
class OneFight:
    setup: Setup
    fights: int

    def no_fights(self) -> Tally:
        return Tally()

    def wanted(self, tallies: Tallies) -> dict[str, Setup]:
        """The party is played carelessly as well, once the main figures are firm."""
        is_firm = tallies.get("", Tally()).fights >= min(self.fights, FIRM_FIGHTS)
        if not (is_firm and self.skilled_party):
            return {"": self.setup}
        careless = with_each(self.setup, self.skilled_party, partial(replace, wits="simple"))
        return {"": self.setup, CARELESS: careless}

    @property
    def skilled_party(self) -> list[int]:
        if not has_party(self.setup):
            return []
        home = home_side(self.setup)
        return [c.id for c in self.setup.fighters if c.side == home and c.wits == "skilled"]


class Tactics(forms.Form):
    def __init__(self, setup: Setup, data: Mapping[str, Any]) -> None:
        super().__init__(data)
        self.setup = setup
        for side, name in setup.sides_in_play.items():
            self.fields[f"side{side}"] = _own_or(f"{name}: tactic", get_args(Tactic))
            self.fields[f"wits{side}"] = _own_or(f"{name}: wits", get_args(Wits))

    def applied_to(self, fighter: Combatant) -> Combatant:
        chosen, side = self.cleaned_data, fighter.side
        tactic, wits = chosen.get(f"side{side}"), chosen.get(f"wits{side}")
        return replace(fighter, tactic=tactic or fighter.tactic, wits=wits or fighter.wits)

    def applied(self) -> Setup:
        self.is_valid()
        return with_each(self.setup, self.setup.start.combatants, self.applied_to)

    def fair_fight(
        self, foe: Character, danger: Difficulty, risk: float, *, alone: bool
    ) -> FairFight:
        run = FairFight.of(self.applied(), foe, danger, risk, alone=alone)
        return replace(run, foe=self.applied_to(run.foe))


def _own_or(label: str, values: Sequence[str]) -> forms.ChoiceField:
    choices = [("", "Their own"), *[(value, value.capitalize()) for value in values]]
    return pick(label, choices, required=False)
