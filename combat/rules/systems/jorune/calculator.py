"""Questions about one attack, as the odds calculator and the API put them."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated, Literal

from pydantic import Field

from combat.rules.core.sheets import Name, StrictModel, about
from combat.rules.odds.calculator import IllegalChoiceError, Odds
from combat.rules.systems.jorune.charts import STANCES, Stance, worded
from combat.rules.systems.jorune.choices import (
    MOST_PULL,
    Aim,
    Aiming,
    Chink,
    Pull,
    Pulling,
    Seeking,
)
from combat.rules.systems.jorune.contest import MOST_HEAVY, Declaration, RoundState
from combat.rules.systems.jorune.fighter import Fight, Fighter
from combat.rules.systems.jorune.house_rules import House
from combat.rules.systems.jorune.items import Reach
from combat.rules.systems.jorune.odds import NO_ATTACK, attack_odds
from combat.rules.systems.jorune.sheet import Sheet
from combat.rules.systems.jorune.state import MOST, State, Wound

SWITCHES = {
    "heavy_hit": "heavy_hitting",
    "play_for_time": "playing_for_time",
    "aim": "aiming",
    "pull": "pulled_blows",
    "chink": "chinks",
}
PLACES = {"left": "on_left", "right": "on_right", "behind": "behind"}


class Position(StrictModel):
    wounds: tuple[Wound, ...] = Field(default=(), max_length=MOST, title="Wounds")
    opponents: Annotated[int, Field(ge=1, le=99)] = Field(default=1, title="Opponents")
    cornered: bool = Field(default=False, title="Cannot back up")
    on_ground: bool = Field(default=False, title="On the ground")
    surprised: Annotated[int, Field(ge=0, le=4)] = Field(default=0, title="Surprised")
    changed_hands: bool = Field(
        default=False,
        title="Weapon in the other hand",
        description="For a useless weapon arm. An attacker changes hands without it.",
    )
    attacked_from: Literal["front", "left", "right", "behind"] = Field(
        default="front", title="Where the other stands"
    )


class AttackersPosition(Position):
    range: Reach | None = Field(
        default=None, title="Range", description="Leave empty for the longer reach."
    )


class Choices(StrictModel):
    stance: Stance | None = Field(
        default=None,
        title="Stance",
        description="With none, the weapon’s usual one.",
        json_schema_extra=about(labels=STANCES),
    )
    heavy_hit: Annotated[int, Field(ge=0, le=MOST_HEAVY)] = Field(default=0, title="Heavy hit")
    play_for_time: bool = Field(default=False, title="Play for time")
    aim: tuple[Name, ...] = Field(default=(), max_length=20, title="Aim for")
    pull: Annotated[int, Field(ge=0, le=MOST_PULL)] = Field(default=0, title="Pull the blow by")
    chink: bool = Field(default=False, title="Roll again on a natural 10")


class Defender(StrictModel):
    sheet: Sheet = Sheet()
    state: Position = Position()
    choices: Choices = Choices()


class Attacker(Defender):
    state: AttackersPosition = AttackersPosition()


def _refuse(choice: str, reason: str) -> IllegalChoiceError:
    return IllegalChoiceError(f"{choice}: {reason}.")


def _round_state(house: House, side: Defender, number: int) -> RoundState:
    given, choices, sheet = side.state, side.choices, side.sheet
    for wound in given.wounds:
        if wound.location not in sheet.protection:
            raise _refuse("wounds", f"there is no location called “{wound.location}”")
    state = State(list(given.wounds), given.cornered, given.on_ground, given.surprised)
    state.changed_hands = given.changed_hands or isinstance(side, Attacker)
    if given.attacked_from in PLACES:
        setattr(state, PLACES[given.attacked_from], 3 - number)
    fighter = Fighter(id=number, name="", side=number, sheet=sheet, state=state, house=house)
    action = "play_for_time" if choices.play_for_time else "attack"
    declared = Declaration(action, stance=choices.stance, heavy_hit=choices.heavy_hit)
    round_state = RoundState(fighter, declared)
    round_state.opponents = given.opponents
    _check(house, round_state, choices)
    return round_state


def _check(house: House, round_state: RoundState, choices: Choices) -> None:
    profile = round_state.profile
    for choice, switch in SWITCHES.items():
        if getattr(choices, choice) and not getattr(house, switch):
            raise _refuse(choice, f"the house rule {switch} is off")
    if round_state.fighter.sheet.weapon.grip == "disarm" and not house.disarming:
        raise _refuse("Disarm", "the house rule disarming is off")
    if round_state.stance not in profile.stances:
        allowed = " or ".join(profile.stances)
        raise _refuse("stance", f"{profile.name} is used {allowed} here, not {round_state.stance}")
    if choices.play_for_time and profile.weapon.defence <= 0:
        raise _refuse("play_for_time", f"{profile.name} has no DEF figure above 0 to double")
    if choices.play_for_time and choices.heavy_hit:
        raise _refuse("heavy_hit", "it cannot go with play_for_time")
    if choices.aim and not profile.tries:
        raise _refuse("aim", f"someone Unfamiliar with {profile.name} cannot aim")


def _outcomes(house: House, attacker: Attacker, defender: Defender) -> Mapping[str, Fraction]:
    one, other = _round_state(house, attacker, 1), _round_state(house, defender, 2)
    choices, sheet = attacker.choices, attacker.sheet
    for location in choices.aim:
        if location not in defender.sheet.protection:
            raise _refuse("aim", f"the defender has no location called “{location}”")
    if (
        one.profile.name if sheet.creature else sheet.wielded.name
    ) not in one.fighter.arsenal.profiles:
        raise _refuse("weapon", "the attacker’s major wounds keep it from being used")
    if house.reach:
        given = attacker.state.range
        one.distance = max(one.profile.reach, other.profile.reach) if given is None else given
        if one.distance > one.profile.reach:
            return NO_ATTACK
    answers = {
        Aim.key: Aiming(choices.aim),
        Pull.key: Pulling(choices.pull),
        Chink.key: Seeking(choices.chink),
    }
    fight = Fight(house, {1: one.fighter, 2: other.fighter})
    return NO_ATTACK if one.fighter.down else attack_odds(fight, one, other, answers)


def _wording(outcome: str) -> str:
    location, _, grade = outcome.rpartition(":")
    if not location:
        return outcome.capitalize()
    return f"{worded(location).capitalize()}: {'no harm' if grade == 'none' else f'{grade} wound'}"


ODDS = Odds(
    Attacker,
    Defender,
    _outcomes,
    _wording,
    own_locations=["state.wounds.location"],
    others_locations=["choices.aim"],
)
