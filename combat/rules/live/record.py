"""A fight as it is stored. Opening one reads this and never runs the rules."""

from collections.abc import Iterable
from copy import deepcopy
from dataclasses import dataclass, field, fields, replace
from functools import cache
from typing import Annotated, Any

from pydantic import Field, TypeAdapter

from combat.rules.core.checks import CheckTerms
from combat.rules.core.events import KINDS, Event
from combat.rules.core.fight import AnyFight, Fight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.fighter_record import FighterRecord
from combat.rules.core.sheets import HouseRules, Sheet
from combat.rules.core.system import AnySystem
from combat.rules.core.workings import Working
from combat.rules.field.battlefield import Battlefield
from combat.rules.prompts.controls import Values
from combat.rules.prompts.prompt import Prompt

Sheets = dict[str, Sheet]
"""A fight's sheets by digest. Each is stored once, beside the record."""

RECORD_FIELDS = tuple(particular.name for particular in fields(FighterRecord))
_PROGRESS_FIELDS = [f.name for f in fields(Fight) if f.init and f.name not in ("house", "fighters")]


@dataclass(kw_only=True)
class Combatant(FighterRecord):
    """A fighter as stored."""

    sheet: str
    state: dict[str, Any] = field(default_factory=dict)

    @staticmethod
    def of(system: AnySystem, fighter: AnyFighter) -> "Combatant":
        state = system.states.dump_python(fighter.state, mode="json")
        return Combatant(sheet=fighter.sheet.digest, state=state, **particulars_of(fighter))

    def enlist(self, system: AnySystem, house: object, sheets: Sheets) -> Any:
        return system.enlist(house, sheets[self.sheet], self.state, **particulars_of(self))


def particulars_of(source: FighterRecord) -> dict[str, Any]:
    return {name: getattr(source, name) for name in RECORD_FIELDS}


@dataclass(frozen=True)
class Snapshot:
    house: dict[str, Any]
    combatants: dict[int, Combatant]
    round: int = 1
    queue: list[int] | None = None
    acted: int = 0
    truce: bool = False
    round_over: bool = False
    field: Battlefield | None = None
    brawl: bool = False

    @staticmethod
    def of(
        house: HouseRules, combatants: Iterable[Combatant], field: Battlefield | None = None
    ) -> "Snapshot":
        """Before the first round."""
        by_id = {c.id: c for c in combatants}
        if field:
            first = field.first_place
            by_id = {id_: replace(c, place=c.place or first) for id_, c in by_id.items()}
            field = field.found({c.place for c in by_id.values() if not c.out_of_sight})
        return Snapshot(house.model_dump(mode="json"), by_id, field=field)

    def restore(self, system: AnySystem, sheets: Sheets) -> AnyFight:
        house = system.house_rules.model_validate(self.house)
        fighters = {id_: c.enlist(system, house, sheets) for id_, c in self.combatants.items()}
        return Fight(house, fighters, **deepcopy(progress_of(self)))

    def after(self, system: AnySystem, fight: AnyFight, changed: Iterable[int]) -> "Snapshot":
        """The fight as it is now, given who has changed since this snapshot."""
        combatants = dict(self.combatants)
        for id_ in sorted(fight.fighters.keys() & changed):
            combatants[id_] = Combatant.of(system, fight.fighters[id_])
        house = fight.house.model_dump(mode="json")
        return Snapshot(house, combatants, **deepcopy(progress_of(fight)))


def progress_of(source: AnyFight | Snapshot) -> dict[str, Any]:
    """All of a fight but its house rules and fighters. `Snapshot` needs a field for each."""
    return {name: getattr(source, name) for name in _PROGRESS_FIELDS}


@dataclass(frozen=True)
class StoredEvent:
    """An event as stored."""

    kind: str
    fields: dict[str, Any]

    @staticmethod
    def of(event: Event) -> "StoredEvent":
        return StoredEvent(event.kind, _adapter(event.kind).dump_python(event, mode="json"))

    def event(self) -> Any:
        return _adapter(self.kind).validate_python(self.fields)


@cache
def _adapter(kind: str) -> TypeAdapter[Any]:
    return TypeAdapter(KINDS[kind])


@dataclass(frozen=True)
class LogEntry:
    """A line of the log."""

    told: StoredEvent
    round: int
    workings: tuple[Working, ...] = ()
    unseen: bool = False
    """Its fighter was hidden at the time, so players never learn of it."""
    already_down: bool = False
    """Its fighter had fallen before it happened."""


@dataclass
class Exchange:
    """What has been chosen, rolled and shown since the current round or turn began."""

    answers: dict[str, Values] = field(default_factory=dict)
    told: dict[str, StoredEvent] = field(default_factory=dict)
    landed: list[str] = field(default_factory=list)
    """The keys of the events that have taken effect, and of the GM's corrections, in order."""


@dataclass(frozen=True)
class Proposal:
    """A result that only the GM has seen. Nothing of it has happened yet."""

    entries: list[LogEntry]
    throws: list[Prompt]
    """The dice behind it, each with its faces as the default, for him to change."""


@dataclass
class Check:
    """One that the GM has asked of a fighter. It is kept only while it waits for real dice."""

    who: int
    test: str
    difficulty: Annotated[int, Field(ge=-2, le=2)] = 0
    purpose: str = ""
    secret: bool = False
    real_dice: bool = False
    answers: dict[str, Values] = field(default_factory=dict)

    @staticmethod
    def of(who: int, terms: CheckTerms) -> "Check":
        return Check(who, **terms.model_dump(include=set(CheckTerms.model_fields)))


@dataclass
class Record:
    start: Snapshot
    """As the current exchange began."""
    now: Snapshot
    """With all that has been shown, even what the rules hold back until the round's end."""
    exchange: Exchange = field(default_factory=Exchange)
    prompts: list[Prompt] = field(default_factory=list)
    sealed: list[Prompt] = field(default_factory=list)
    """Answered and not yet revealed, each with its answer as the default."""
    run_until: int = 0
    """The last round in which the GM's fighters go by their tactics without being asked."""
    paused: bool = False
    """A whole round went by with nobody to ask, so the next one waits for the GM."""
    vetting: bool = False
    """Results wait, as a proposal, for the GM to confirm them."""
    proposal: Proposal | None = None
    lull: bool = False
    """To the players the fight seems won. It waits for the GM, who knows of more to come."""
    goes_on: bool = False
    """The GM has said to play on through this lull."""
    choices: dict[str, Values] = field(default_factory=dict)
    """What was chosen in this step, by prompt key, so that undo can offer it again."""
    checks: list[Check] = field(default_factory=list)

    @staticmethod
    def at(moment: Snapshot) -> "Record":
        """With no exchange under way."""
        return Record(moment, moment)

    def every_prompt(self) -> list[Prompt]:
        return [*self.prompts, *self.sealed, *(self.proposal.throws if self.proposal else ())]
