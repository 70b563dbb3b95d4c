"""Questions about one attack, as the odds calculator and the API put them."""

from typing import Annotated, Literal

from pydantic import Field

from combat.rules import FieldError, Name, StrictModel, about
from combat.rules.systems.jorune.charts import STANCES, Stance
from combat.rules.systems.jorune.choices import MOST_PULL, can_aim
from combat.rules.systems.jorune.fighter import Fighter
from combat.rules.systems.jorune.items import Reach
from combat.rules.systems.jorune.round_state import MOST_HEAVY, Declaration, RoundState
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


def state_of(side: Defender, number: int) -> State:
    given = side.state
    state = State(list(given.wounds), given.cornered, given.on_ground, given.surprised)
    state.changed_hands = given.changed_hands or isinstance(side, Attacker)
    if given.attacked_from in PLACES:
        setattr(state, PLACES[given.attacked_from], 2 if number == 1 else 1)
    return state


def round_state_of(fighter: Fighter, side: Defender) -> RoundState:
    choices, house = side.choices, fighter.house
    for location in fighter.stray_wounds():
        raise FieldError("wounds", f"there is no location called “{location}”.")
    for choice, switch in SWITCHES.items():
        if getattr(choices, choice) and not getattr(house, switch):
            raise FieldError(choice, f"the house rule {switch} is off.")
    if fighter.sheet.weapon.grip == "disarm" and not house.disarming:
        raise FieldError("Disarm", "the house rule disarming is off.")
    action = "play_for_time" if choices.play_for_time else "attack"
    declared = Declaration(action, stance=choices.stance, heavy_hit=choices.heavy_hit)
    state = RoundState(fighter, declared)
    state.opponents = side.state.opponents
    if choices.aim and not can_aim(fighter, state.profile):
        raise FieldError("aim", f"someone Unfamiliar with {state.profile.name} cannot aim.")
    return state


def check_attack(mine: RoundState, his: RoundState, side: Attacker) -> None:
    for location in side.choices.aim:
        if location not in his.fighter.sheet.locations:
            raise FieldError("aim", f"the defender has no location called “{location}”.")
    if side.choices.pull and mine.profile.range:
        raise FieldError("pull", "a shot cannot be pulled.")
    weapon = mine.profile.name if side.sheet.creature else side.sheet.wielded.name
    if weapon not in mine.fighter.arsenal.profiles:
        raise FieldError("weapon", "the attacker’s major wounds keep it from being used.")
