"""One combatant, as every system has him."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from combat.rules.core.conditions import MOST_EFFECTS, Condition, phrase_for
from combat.rules.core.counters import Counter, by_name
from combat.rules.core.display import Appearance, Figures, Gauge
from combat.rules.core.sheets import HouseRules, Sheet
from combat.rules.core.workings import Explained, summed

if TYPE_CHECKING:
    from combat.rules.core.system import AnySystem

Presence = Literal["present", "waiting", "yielded", "fled", "removed"]
Surprise = Literal["", "behind", "hiding", "both"]
Tactic = Literal["aggressive", "balanced", "cautious"]
Wits = Literal["simple", "beast", "skilled"]

FOOT_PACE = 2
VIGOUR_BY_LOOK = (1.0, 0.7, 0.35, 0.1)
"""By the Harm that shows."""

SheetT = TypeVar("SheetT", bound=Sheet)
StateT = TypeVar("StateT")
HouseT = TypeVar("HouseT", bound=HouseRules)


@dataclass(frozen=True)
class Effect:
    """A condition as it lies on a fighter. One made up on the spot may modify just the sum `to`."""

    name: str
    to: str = ""
    modifier: int = 0
    ends: int | None = None
    """The round in which it lapses if the order stays as it is, or None while it lasts."""
    after: int = 0
    """In that round it lapses after this fighter's turn; with 0, as the round begins."""
    turns: int | None = None
    """How many more of its bearer's turns it covers, whatever becomes of the order."""
    condition: Condition | None = None
    """Its definition when it was laid."""
    source: int = 0
    """Who caused it."""
    since: int = 0
    """The round in which it was laid, or 0 if he came with it."""

    @staticmethod
    def of(
        condition: Condition, round_: int, after: int, rounds: int | None = None, source: int = 0
    ) -> "Effect":
        """Laid in that round, once `after` has had his turn. `rounds` overrides its own."""
        turns = rounds or condition.rounds
        ends = turns and max(1, round_) + turns
        return Effect(condition.name, "", 0, ends, after, turns, condition, source, round_)

    @property
    def modifiers(self) -> Sequence[tuple[str, int]]:
        """Each sum's label, and what is added to it."""
        if self.condition:
            return [(each.to, each.by) for each in self.condition.modifiers]
        return [(self.to, self.modifier)] if self.to else ()

    def modifiers_in_words(self) -> list[str]:
        return [f"{by:+} {to}" for to, by in self.modifiers if by]

    @property
    def phrase(self) -> str:
        """What its bearer "is"."""
        return (self.condition and self.condition.phrase) or phrase_for(self.name)

    def is_called(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()

    def is_same_as(self, other: "Effect") -> bool:
        return self.is_called(other.name) and self.to == other.to


def modifier(effects: tuple[Effect, ...], to: str) -> int:
    return sum([by for effect in effects for label, by in effect.modifiers if label == to])


class Spent(NamedTuple):
    """How often he has used a power in this fight, and in which round he last did."""

    power: str
    times: int = 0
    round: int = 0


# Without slots a fighter has too many attributes for Python's quick way of reading them.
@dataclass(kw_only=True, eq=False, slots=True)
class FighterRecord:
    """What a fight stores about a fighter, beside his sheet and his system's own state."""

    id: int
    name: str
    side: int
    cover: str = ""
    """What players call him while his real name is secret."""
    hidden: bool = False
    opened: bool = False
    """Whether every player may know his numbers."""
    character: int | None = None
    """The roster's number for him, where his wounds outlast the fight."""
    player: int | None = None
    """The member to whom the GM has handed him for this fight."""
    presence: Presence = "present"
    joins: int | None = None
    """While he is waiting, the round in which he arrives."""
    place: str = ""
    """On a field, the name of the place that he is in. Empty stands for the first."""
    out_of_melee: bool = False
    """He has a place of his own, across a gap from that one."""
    came_from: str = ""
    arrival: int = 0
    """Higher than that of each who was in his place before him."""
    surprise: Surprise = ""
    """Where he has come from unforeseen. It lasts until his turn is over."""
    fleeing: bool = False
    """He is running for an exit, and his tactic keeps him at it."""
    tactic: Tactic = "balanced"
    wits: Wits = "simple"
    target: int = 0
    initiative: int = 0
    lot: int = 0
    """Breaks ties in the turn order; 0 until drawn."""
    effects: tuple[Effect, ...] = ()
    came_under: tuple[str, ...] = ()
    """The conditions of his sheet that have been laid on him, whether or not they still last."""
    counts: tuple[tuple[str, int], ...] = ()
    """What he has of each counter that has changed, by its casefolded name."""
    thrown: tuple[tuple[str, str], ...] = ()
    """For each thing that he can pick up again, its counter and the place where it lies."""
    spent: tuple[Spent, ...] = ()
    fall_noted: bool = False
    """He is down, and his powers have had their chance to answer that."""
    orders: dict[str, str] = field(default_factory=dict)
    """Standing orders, by question."""
    last: dict[str, dict[str, Any]] = field(default_factory=dict)
    """His last revealed answers, by question."""

    @property
    def out_of_sight(self) -> bool:
        return self.hidden or self.presence == "waiting"


@dataclass(kw_only=True, eq=False, slots=True)
class Fighter(FighterRecord, ABC, Generic[SheetT, StateT, HouseT]):
    """Each system subclasses this. Only events change a fighter."""

    system: ClassVar["AnySystem"]

    sheet: SheetT
    state: StateT
    house: HouseT
    down: bool = field(init=False, default=False)
    dead: bool = field(init=False, default=False)
    active: bool = field(init=False, default=True)

    def __post_init__(self) -> None:
        if self.sheet.conditions:
            self._follow_sheets_conditions()
        self.refresh()

    def refresh(self) -> None:
        if self.effects:
            self.effects = tuple(filter(self._still_stands, self.effects))
        self.assess()
        self.active = not self.down and self.presence == "present"

    def modifier(self, label: str) -> int:
        """What his effects add to one of his sums."""
        return modifier(self.effects, label) if self.effects else 0

    def modifiers(self, label: str) -> dict[str, int]:
        """The same, by each one's name."""
        terms: dict[str, int] = {}
        for effect in self.effects:
            for to, by in effect.modifiers:
                if to == label and by:
                    terms[effect.name] = terms.get(effect.name, 0) + by
        return terms

    def is_under(self, name: str) -> bool:
        return any(effect.is_called(name) for effect in self.effects)

    @property
    def conditions(self) -> list[Condition]:
        return [effect.condition for effect in self.effects if effect.condition]

    @property
    def may_act(self) -> bool:
        return not (self.effects and any(c.forbids == "acting" for c in self.conditions))

    @property
    def may_attack(self) -> bool:
        return not (self.effects and any(c.forbids_attacking for c in self.conditions))

    @property
    def may_move(self) -> bool:
        return not (self.effects and any(c.forbids_moving for c in self.conditions))

    def has_room_for(self, effect: Effect) -> bool:
        return sum(not other.is_same_as(effect) for other in self.effects) < MOST_EFFECTS

    def take_on(self, effect: Effect) -> None:
        """In place of the same one, if he has it."""
        self.effects = (*(other for other in self.effects if not other.is_same_as(effect)), effect)
        if effect.condition and (name := self._state_set_by(effect)):
            is_tick = isinstance(getattr(self.state, name), bool)
            setattr(self.state, name, is_tick or effect.condition.sets_to)

    def shed(self, effect: Effect) -> None:
        if effect in self.effects:
            self.effects = tuple(other for other in self.effects if other != effect)
            name = self._state_set_by(effect)
            if name and name not in map(self._state_set_by, self.effects):
                setattr(self.state, name, getattr(self.system.state(), name))

    def _state_set_by(self, effect: Effect) -> str:
        sets = effect.condition.sets if effect.condition else ""
        return sets if sets and sets in self.system.own_states else ""

    def _still_stands(self, effect: Effect) -> bool:
        """One that stands for a state of the system's own goes when its rules clear that."""
        name = self._state_set_by(effect)
        return not name or bool(getattr(self.state, name))

    def _follow_sheets_conditions(self) -> None:
        before, self.came_under = self.came_under, self.sheet.conditions
        for name in set(before).difference(self.came_under):
            for effect in [effect for effect in self.effects if effect.is_called(name)]:
                self.shed(effect)
        for name in self.came_under:
            if name not in before:
                self.state = copy(self.state)  # The calculator's sides share theirs.
                self.take_on(Effect.of(self.system.condition(self.house, name), 0, 0))

    def natural_counters(self) -> Sequence[Counter]:
        """Those that the rules give him, though his sheet may not list them."""
        return ()

    def counters(self) -> list[Counter]:
        """As they are now."""
        own, counts = by_name(self.sheet.counters), dict(self.counts)
        for key, natural in by_name(self.natural_counters()).items():
            own[key] = own[key].over(natural) if key in own else natural
        return [c.at(counts[key]) if key in counts else c for key, c in own.items()]

    def counter(self, name: str) -> Counter | None:
        return by_name(self.counters()).get(name.casefold())

    def left(self, name: str) -> int:
        for key, count in self.counts:
            if key == name.casefold():
                return count
        counter = self.counter(name)
        return counter.count if counter else 0

    def add_to(self, name: str, amount: int) -> None:
        if counter := self.counter(name):
            count = counter.within_limits(counter.count + amount)
            self.counts = tuple((dict(self.counts) | {name.casefold(): count}).items())

    def can_use(self, weapon: str) -> bool:
        """Unless it spends something that he has run out of."""
        if not self.sheet.counters:
            return True
        counts = dict(self.counts)
        return all(counts.get(c.name.casefold(), c.count) for c in self.sheet.spent_by(weapon))

    @property
    def has_run_out(self) -> bool:
        """Of what some weapon spends."""
        return not all(self.can_use(c.weapon) for c in self.sheet.counters)

    def under(self, name: str, to: str, modifier: int) -> Self:
        """A copy of him with one more effect."""
        return replace(self, effects=(*self.effects, Effect(name, to, modifier)))

    def likeness(self) -> Hashable:
        """Equal for two states of his that any further blow treats alike. Risk follows only one."""
        return repr(self.state), self.effects

    def total(self, label: str, /, **terms: int) -> Explained:
        """One of his sums with its working, his effects included."""
        for name, by in self.modifiers(label).items():
            terms[name] = terms.get(name, 0) + by
        return summed(label, self.id, terms)

    @abstractmethod
    def assess(self) -> None:
        """Set `down`, `dead` and whatever else follows from the state. Runs after each change."""

    @abstractmethod
    def appearance(self) -> Appearance:
        """What anyone can see of him. It must give away none of his numbers."""

    def gauges(self) -> list[Gauge]:
        """What runs down in a fight, his health first. They are among his `figures`."""
        return []

    @property
    def vigour(self) -> float:
        """What his state is worth to skilled play: 1 when fresh, and near 0 when about to fall."""
        if gauges := self.gauges():
            return gauges[0].value / max(1, gauges[0].most)
        return VIGOUR_BY_LOOK[self.appearance().harm]

    @property
    def edge(self) -> float:
        """How much his state leaves of the harm that his blows would do when he was fresh."""
        return 1

    @abstractmethod
    def figures(self) -> Figures:
        """His numbers as they stand now, for those who may know them."""

    @property
    def pace(self) -> int:
        """How many steps he can go in a round. An override lets wounds slow him."""
        if not self.effects and self.sheet.pace is None:
            return FOOT_PACE
        return FOOT_PACE if (pace := self.set_pace) is None else pace

    @property
    def set_pace(self) -> int | None:
        """What his conditions or else his sheet make it, in place of the usual."""
        if not self.may_move:
            return 0
        return min((c.pace for c in self.conditions if c.pace is not None), default=self.sheet.pace)

    @property
    def loaded_range(self) -> int:
        """His `range`, or 0 if he has nothing left to shoot."""
        if self.sheet.counters and self.has_run_out:
            held = self.geared_sheet().in_slot("weapon")
            return self.range if held is None or self.can_use(held.name) else 0
        return self.range

    @property
    def range(self) -> int:
        """Of the weapon in his hand, in paces. It is 0 for melee."""
        return 0

    @property
    def can_flee(self) -> bool:
        """Not if he is cornered, or has no leg to run on."""
        return True

    @property
    def bedridden(self) -> bool:
        """Whether his lasting wounds keep him out of new encounters."""
        return False

    def sheet_now(self) -> SheetT:
        """His sheet with his gear as it is this moment. Outside the rules, read this one.

        `sheet` is the gear that he started with, and his state has what he has done with it.
        """
        return self._counted(self.geared_sheet())

    def geared_sheet(self) -> SheetT:
        """The gear of `sheet_now`. Override it where that differs from what he would take away."""
        return self.lasting()[0]

    def takes_away(self) -> tuple[SheetT, StateT]:
        """`lasting`, with his counters and the conditions that outlast a fight."""
        gathered = copy(self)
        for name, _ in () if self.presence == "fled" else self.thrown:
            gathered.add_to(name, 1)
        sheet, state = self.lasting()
        sheet = gathered._counted(sheet)
        kept = tuple(c.name for c in self.conditions if c.lasts != "fight")
        return sheet if kept == sheet.conditions else sheet.changed(conditions=kept), state

    def _counted(self, sheet: SheetT) -> SheetT:
        """Of a counter that the rules give him, the sheet keeps only what differs."""
        if not self.counts:
            return sheet
        own, natural = by_name(sheet.counters), by_name(self.natural_counters())
        now = by_name(self.counters())
        for key in [key for key, _ in self.counts if key in now]:
            entry = own.get(key) or Counter(name=now[key].name)
            is_full = key in natural and now[key].count == now[key].most
            own[key] = entry.model_copy(update={"left": None if is_full else now[key].count})
            if is_full and entry.most is None and not entry.weapon:
                del own[key]
        return sheet.changed(counters=tuple(own.values()))

    def equip(self, sheet: SheetT) -> None:
        """Take a changed `sheet_now`. An override makes his state forget what that now says."""
        self.sheet, self.counts = sheet, ()
        self._follow_sheets_conditions()

    def adopt(self, house: HouseT) -> None:
        """Go over to other house rules. An override keeps his wounds as grave as they were."""
        self.house = house
        self.refresh()

    def stray_wounds(self) -> list[str]:
        """The locations that his state has wounds on, though his body lacks them."""
        return []

    @abstractmethod
    def lasting_harm(self) -> int:
        """A measure of the wounds in `lasting`, cheap enough to take after every forecast fight."""

    @abstractmethod
    def lasting(self) -> tuple[SheetT, StateT]:
        """The gear and wounds that he takes away from a fight."""


AnyFighter = Fighter[Any, Any, Any]
FighterT = TypeVar("FighterT", bound=AnyFighter)
