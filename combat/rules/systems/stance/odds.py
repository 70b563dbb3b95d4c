"""The exact odds of one attack."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, model_validator

from combat.rules.core.sheets import Name, StrictModel
from combat.rules.odds.calculator import IllegalChoiceError, Odds, opponents
from combat.rules.odds.exact import exact_odds
from combat.rules.prompts.questions import Chances
from combat.rules.systems.stance.blow import declare, strike
from combat.rules.systems.stance.events import Attacks
from combat.rules.systems.stance.fighter import Fight, Fighter, State, Table
from combat.rules.systems.stance.house_rules import House
from combat.rules.systems.stance.placing import Aim, Aimed, Defend
from combat.rules.systems.stance.pool import TICKS, Kind, can_lunge
from combat.rules.systems.stance.sheet import Sheet
from combat.rules.systems.stance.tactics import Action, Defence
from combat.rules.systems.stance.tiers import tier_name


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


def blow_chances(
    fight: Fight,
    attacker: Fighter,
    defender: Fighter,
    choice: Action,
    choices: Mapping[str, object] | None = None,
    assumed: str = "",
) -> Chances:
    attack = declare(fight, attacker, defender, choice)

    def result(table: Table) -> tuple[bool, bool]:
        blow = strike(table, attacker, defender, attack)
        return blow.tier > 0, blow.fate in ("out", "dead")

    odds = exact_odds(fight, result, choices)
    drop = odds.get((True, True), Fraction())
    wound = drop + odds.get((True, False), Fraction())
    return Chances(attacker.id, defender.id, Fraction(1), wound, drop, assumed)


def _outcomes(house: House, attacker: Attacker, defender: Defender) -> Mapping[str, Fraction]:
    one, other = opponents(Fighter, house, attacker, defender)
    fight = Fight(house, {1: one, 2: other})
    attack = _legal_attack(fight, one, other, attacker.choices)
    target = _location(attacker.choices, "target", other)
    direct_to = _location(defender.choices, "direct_to", other)
    if direct_to not in other.condition.guards():
        message = f"direct_to: a blow cannot be directed to “{direct_to}”, which is disabled"
        raise IllegalChoiceError(message)

    def outcome(table: Table) -> str:
        blow = strike(table, one, other, attack)
        return f"{blow.location}:{blow.tier}" if blow.tier else "none"

    choices = {Aim.key: Aimed(target), Defend.key: Defence(direct_to, defender.choices.spend)}
    return exact_odds(fight, outcome, choices)


def _legal_attack(fight: Fight, one: Fighter, other: Fighter, choices: AttackChoices) -> Attacks:
    if choices.attack == "heavy" and not one.weapon.heavy:
        message = f"attack: a heavy attack needs a heavy weapon, and {one.weapon.name} is not one"
        raise IllegalChoiceError(message)
    action = Action("attack", other.id, one.weapon.name, **choices.model_dump(exclude={"target"}))
    attack = declare(fight, one, other, action)
    if choices.lunge and not can_lunge(one, attack.reasons):
        message = "lunge: a lunge needs 1 Stance and a pool of two dice or more"
        raise IllegalChoiceError(message)
    return attack


def _location(choices: StrictModel, choice: str, defender: Fighter) -> str:
    key: str = getattr(choices, choice)
    if key in defender.condition.tiers:
        return key
    if choice not in choices.model_fields_set:
        # The default is a part of the human body, which a creature may lack.
        return defender.condition.guards()[0]
    message = f"{choice}: “{key}” is not one of {', '.join(defender.condition.tiers)}"
    raise IllegalChoiceError(message)


def _wording(outcome: str) -> str:
    if outcome == "none":
        return tier_name(0)
    location, tier = outcome.split(":")
    return f"{tier_name(int(tier))} to the {location.replace('_', ' ')}"


ODDS = Odds(
    Attacker,
    Defender,
    _outcomes,
    _wording,
    own_locations=["state.wounds", "choices.direct_to"],
    others_locations=["choices.target"],
)
