"""What the odds calculator is told of the two sides."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from combat.rules import FieldError, Name, StrictModel
from combat.rules.systems.stance.fighter import Fighter, State
from combat.rules.systems.stance.placing import Aim, Aimed, Defend
from combat.rules.systems.stance.pool import TICKS, Kind
from combat.rules.systems.stance.sheet import Sheet
from combat.rules.systems.stance.tactics import Defence


class AttackChoices(StrictModel):
    attack: Kind = Field(default="standard", title="Attack")
    lunge: bool = Field(default=False, title="Lunge")
    teammate: bool = Field(default=False, title=TICKS["teammate"][0])
    hampered: bool = Field(default=False, title=TICKS["hampered"][0])
    outclassed: bool = Field(default=False, title=TICKS["outclassed"][0])
    poor_footing: bool = Field(default=False, title=TICKS["poor_footing"][0])
    target: Name = Field(default="head", title="On a double, strike")


class DefenceChoices(StrictModel):
    direct_to: Name = Field(default="torso", title="Direct the blow to")
    spend: Annotated[int, Field(ge=0, le=999)] = Field(default=0, title="Most Stance to spend")


class Side(StrictModel):
    sheet: Sheet = Sheet()
    state: State = State()

    @model_validator(mode="after")
    def _wounds_fit(self) -> Self:
        for key in self.state.wounds.keys() - self.sheet.body.names.keys():
            message = f"there is a wound on “{key}”, which is not one of the hit locations"
            raise ValueError(message)
        return self


class Attacker(Side):
    choices: AttackChoices = AttackChoices()


class Defender(Side):
    choices: DefenceChoices = DefenceChoices()


def placed(attack: AttackChoices, defence: DefenceChoices, defender: Fighter) -> dict[str, object]:
    """The answers that the two will give once the dice are thrown, by question."""
    target = _location(attack, "target", defender)
    direct_to = _location(defence, "direct_to", defender)
    if direct_to not in defender.body_state.guards():
        reason = f"a blow cannot be directed to “{direct_to}”, which is disabled"
        raise FieldError("direct_to", reason)
    return {Aim.key: Aimed(target), Defend.key: Defence(direct_to, defence.spend)}


def _location(choices: StrictModel, choice: str, defender: Fighter) -> str:
    key: str = getattr(choices, choice)
    if key in defender.body_state.tiers:
        return key
    if choice not in choices.model_fields_set:
        # The default is a part of the human body, which a creature may lack.
        return defender.body_state.guards()[0]
    raise FieldError(choice, f"“{key}” is not one of {', '.join(defender.body_state.tiers)}")
