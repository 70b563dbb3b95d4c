from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from combat.rules import Appearance, Figures, Gauge, Harm
from combat.rules import Fighter as BaseFighter


@dataclass
class State:
    bruises: Annotated[int, Field(ge=0, le=99, title="Bruises")] = 0


class Fighter(BaseFighter):
    def assess(self):
        self.down = self.state.bruises >= self.house.bruises

    def appearance(self):
        if self.down:
            return Appearance("out cold", Harm.GRAVE)
        words, harm = ("bruised", Harm.LIGHT) if self.state.bruises else ("unhurt", Harm.NONE)
        return Appearance(words, harm, self.sheet.weapon.name)

    def gauges(self):
        return [Gauge("Grit", max(0, self.house.bruises - self.state.bruises), self.house.bruises)]

    def figures(self):
        swing = self.total("Swing", brawn=self.sheet.brawn, weapon=self.sheet.weapon.bonus)
        return Figures([swing], self.gauges())

    def lasting_harm(self):
        return self.state.bruises

    def lasting(self):
        return self.sheet, State(self.state.bruises)
