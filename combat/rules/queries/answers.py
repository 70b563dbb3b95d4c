"""The JSON questions about odds and forecasts, which the commands and the API both answer."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, NamedTuple

from pydantic import Field, StringConstraints

from combat.rules.conditions.condition_terms import check_laid, check_list, check_names
from combat.rules.core.errors import FieldError
from combat.rules.core.fighter_record import Breaks, Tactic, Wits
from combat.rules.core.limits import MOST_FIGHTERS, MOST_SIDES
from combat.rules.core.sheets import Sheet
from combat.rules.core.strict import Name, StrictModel
from combat.rules.core.system import AnySystem
from combat.rules.field.battlefield import Battlefield
from combat.rules.field.placing import Band, Occupancy, place_named
from combat.rules.forecast.estimates import forecast_of
from combat.rules.forecast.setup import Setup, Tally
from combat.rules.forecast.simulate import batches, play
from combat.rules.live.record import Combatant, Sheets, Snapshot
from combat.rules.odds.calculator import IllegalChoiceError
from combat.rules.queries.json_input import Place, checked, questions_in, refusal
from combat.rules.registry import SYSTEMS

MOST_ODDS = 5_000
MOST_EFFORT = 20_000
"""Over a whole list, where a plain attack counts 1."""
MOST_FORECASTS = 100
MOST_FIGHTS = 1_000_000
MOST_WORK = 20_000_000
"""Fights times fighters, over a whole list."""
MOST_BATCHES = 64

Object = dict[str, Any]
SideName = Annotated[str, StringConstraints(min_length=1, max_length=60)]
Progress = Callable[[int, int], None]
"""Told how much is done, and out of how much."""


class Query(StrictModel):
    system: str = Field(json_schema_extra={"enum": [*SYSTEMS]})
    house_rules: Object = {}


class OddsQuestion(Query):
    attacker: Object = Field(default={}, description="Any of `sheet`, `state` and `choices`.")
    defender: Object = Field(default={}, description="Any of `sheet`, `state` and `choices`.")


class OddsAnswer(StrictModel):
    outcomes: dict[str, str] = Field(description="Exact fractions, which add up to 1.")


class Entry(StrictModel):
    name: Name | None = None
    sheet: Object = {}
    state: Object = {}
    count: Annotated[int, Field(ge=1, le=MOST_FIGHTERS)] = 1
    tactic: Tactic = "balanced"
    wits: Wits = "simple"
    breaks: Breaks = "never"
    leader: bool = False
    place: str = Field(default="", description="On the `field`. The first, unless given.")


class ForecastQuestion(Query):
    fights: Annotated[int, Field(ge=1, le=MOST_FIGHTS)] = 10_000
    seed: Annotated[int, Field(ge=-(2**64), le=2**64)] = 1
    sides: dict[SideName, Annotated[list[Entry], Field(min_length=1, max_length=MOST_FIGHTERS)]] = (
        Field(min_length=2, max_length=MOST_SIDES)
    )
    field: Battlefield | None = None
    brawl: bool = False


def _unwatched(done: int, total: int) -> None:
    """Nobody is shown the progress."""


def _rules(question: Query, place: Place) -> tuple[AnySystem, Any]:
    if (system := SYSTEMS.get(question.system)) is None:
        fault = f"there is no system called “{question.system[:60]}”, only {', '.join(SYSTEMS)}"
        raise refusal((*place, "system"), fault)
    at = (*place, "house_rules")
    house = checked(system.house_rules.model_validate, question.house_rules, at)
    with _faults_at(at):
        check_list(system, house)
    return system, house


@contextmanager
def _faults_at(place: Place) -> Iterator[None]:
    try:
        yield
    except FieldError as error:
        raise refusal((*place, error.field), str(error)) from None


def _check_conditions(system: AnySystem, house: Any, sheet: Sheet, place: Place) -> None:
    with _faults_at(place):
        check_names(system, house, sheet.conditions)
    for index, item in enumerate(sheet.pack):
        with _faults_at((*place, "carried", index)):
            check_laid(system, house, [item])


def answer_odds(text: bytes, progress: Progress = _unwatched) -> object:
    given, is_list = questions_in(text, MOST_ODDS)
    attacks = [_attack(question, place) for place, question in given]
    if (effort := sum(attack.effort for attack in attacks)) > MOST_EFFORT:
        fault = f"these roll as many dice as {effort:,} plain attacks; the limit is {MOST_EFFORT:,}"
        raise refusal((), fault)
    answers = []
    for place, outcomes, _ in attacks:
        try:
            chances = {outcome: str(chance) for outcome, chance in outcomes().items() if chance}
        except IllegalChoiceError as error:
            raise refusal(place, str(error)) from None
        answers.append(OddsAnswer(outcomes=chances).model_dump())
        progress(len(answers), len(attacks))
    return answers if is_list else answers[0]


class _Attack(NamedTuple):
    place: Place
    outcomes: Callable[[], Mapping[str, object]]
    effort: int


def _attack(given: object, place: Place) -> _Attack:
    question = checked(OddsQuestion.model_validate, given, place)
    system, house = _rules(question, place)
    odds = system.odds
    attacker = checked(odds.attacker.model_validate, question.attacker, (*place, "attacker"))
    defender = checked(odds.defender.model_validate, question.defender, (*place, "defender"))
    for role, side in (("attacker", attacker), ("defender", defender)):
        _check_conditions(system, house, dict(side)["sheet"], (*place, role, "sheet"))
    outcomes = partial(odds.outcomes, house, attacker, defender)
    return _Attack(place, outcomes, odds.effort(house, attacker))


@dataclass(frozen=True)
class PlannedForecast:
    system: AnySystem
    setup: Setup
    fights: int
    seed: int


def answer_forecasts(
    text: bytes,
    most_work: int = MOST_WORK,
    progress: Progress = _unwatched,
    spread: Callable[..., Iterable[Tally]] = map,
) -> object:
    """`spread` is `map`, or that of a pool of processes."""
    given, is_list = questions_in(text, MOST_FORECASTS)
    questions = [asked(question, place) for place, question in given]
    if (work := sum(q.fights * len(q.setup.fighters) for q in questions)) > most_work:
        fault = f"fights times fighters comes to {work:,}, and the limit is {most_work:,}"
        raise refusal(("fights",), fault)
    answers, done, total = [], 0, sum(question.fights for question in questions)
    for q in questions:
        tally = Tally()
        run = partial(play, type(q.system), q.setup, q.seed, q.fights)
        for part in spread(run, batches(q.setup, q.fights, MOST_BATCHES)):
            tally.add(part)
            done += part.fights
            progress(done, total)
        answers.append(forecast_of(q.setup, q.seed, tally).model_dump())
    return answers if is_list else answers[0]


def asked(given: object, place: Place = ()) -> PlannedForecast:
    question = checked(ForecastQuestion.model_validate, given, place)
    system, house = _rules(question, place)
    heads = sum(entry.count for entries in question.sides.values() for entry in entries)
    if heads > MOST_FIGHTERS:
        fault = f"a fight can have {MOST_FIGHTERS} fighters at most, not {heads:,}"
        raise refusal((*place, "sides"), fault)
    sheets: Sheets = {}
    combatants = _combatants(system, house, question, sheets, (*place, "sides"))
    start = replace(Snapshot.of(house, combatants, question.field), brawl=question.brawl)
    setup = Setup.of([*question.sides], start, sheets)
    return PlannedForecast(system, setup, question.fights, question.seed)


def _combatants(
    system: AnySystem, house: Any, question: ForecastQuestion, sheets: Sheets, place: Place
) -> list[Combatant]:
    """Adds to `sheets`."""
    combatants: list[Combatant] = []
    taken = Occupancy(question.field) if question.field else None
    for side, (side_name, entries) in enumerate(question.sides.items()):
        before = len(combatants)
        for index, entry in enumerate(entries):
            at = (*place, side_name, index)
            sheet = checked(system.sheet.model_validate, entry.sheet, (*at, "sheet"))
            _check_conditions(system, house, sheet, (*at, "sheet"))
            sheets[sheet.digest] = sheet
            enlist = partial(system.enlist, house, sheet, id=0, name="", side=side)
            fighter = checked(enlist, entry.state, (*at, "state"))
            for location in fighter.stray_wounds():
                raise refusal((*at, "state", "wounds"), f"there is no location called “{location}”")
            band = Band(side, 0 if fighter.down else entry.count)
            where = _placed(taken, entry.place, band, (*at, "place"))
            for number in range(1, entry.count + 1):
                id_ = len(combatants) + 1
                combatant = Combatant(
                    id=id_,
                    name=_name(entry, number) or f"{side_name} {id_ - before}",
                    side=side,
                    tactic=entry.tactic,
                    wits=entry.wits,
                    breaks=entry.breaks,
                    leader=entry.leader,
                    sheet=sheet.digest,
                    state=entry.state,
                    **where,
                )
                combatants.append(combatant)
    return combatants


def _placed(taken: Occupancy | None, name: str, band: Band, at: Place) -> dict[str, Any]:
    """Their place on the field, and whether it hides them."""
    try:
        if taken is None:
            return {"place": name and place_named(None, name).name}
        found = place_named(taken.field, name)
        taken.take(name, band._replace(heads=0) if found.hidden else band)
    except FieldError as error:
        words = str(error).removesuffix(".")
        raise refusal(at, words[0].lower() + words[1:]) from None
    return {"place": found.name, "hidden": found.hidden}


def _name(entry: Entry, number: int) -> str | None:
    return f"{entry.name} {number}" if entry.name and entry.count > 1 else entry.name
