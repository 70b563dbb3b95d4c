"""One combatant, as every system has him."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Literal, NamedTuple, Self, TypeVar

from combat.rules.core.display import Appearance, Figures, Gauge
from combat.rules.core.sheets import HouseRules, Sheet
from combat.rules.core.workings import Explained, summed

if TYPE_CHECKING:
    from combat.rules.core.system import AnySystem

Presence = Literal["present", "waiting", "yielded", "fled", "removed"]
Tactic = Literal["aggressive", "balanced", "cautious"]

FOOT_PACE, MOUNTED_PACE = 2, 4

SheetT = TypeVar("SheetT", bound=Sheet)
StateT = TypeVar("StateT")
HouseT = TypeVar("HouseT", bound=HouseRules)


@dataclass(frozen=True)
class Effect:
    """A named condition, which may modify the sum whose label is `to`."""

    name: str
    to: str = ""
    modifier: int = 0
    ends: int | None = None
    """The round in which it lapses if the order stays as it is, or None while it lasts."""
    after: int = 0
    """In that round it lapses after this fighter's turn; with 0, as the round begins."""
    turns: int | None = None
    """How many more of its bearer's turns it covers, whatever becomes of the order."""

    def is_same_as(self, other: "Effect") -> bool:
        return (self.name.casefold(), self.to) == (other.name.casefold(), other.to)


def modifier(effects: tuple[Effect, ...], to: str) -> int:
    return sum(effect.modifier for effect in effects if effect.to == to)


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
    surprise: Literal["", "behind", "hiding"] = ""
    """Where he has come from unforeseen. It lasts until his turn is over."""
    fleeing: bool = False
    """He is running for an exit, and his tactic keeps him at it."""
    tactic: Tactic = "balanced"
    target: int = 0
    initiative: int = 0
    lot: int = 0
    """Breaks ties in the turn order; 0 until drawn."""
    effects: tuple[Effect, ...] = ()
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
        self.refresh()

    def refresh(self) -> None:
        self.assess()
        self.active = not self.down and self.presence == "present"

    def modifier(self, label: str) -> int:
        """What his effects add to one of his sums."""
        return modifier(self.effects, label) if self.effects else 0

    def under(self, name: str, to: str, modifier: int) -> Self:
        """A copy of him with one more effect."""
        return replace(self, effects=(*self.effects, Effect(name, to, modifier)))

    def likeness(self) -> Hashable:
        """Equal for two states of his that any further blow treats alike. Risk follows only one."""
        return repr(self.state), self.effects

    def total(self, label: str, /, **terms: int) -> Explained:
        """One of his sums with its working, his effects included."""
        for effect in self.effects:
            if effect.to == label:
                terms[effect.name] = terms.get(effect.name, 0) + effect.modifier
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

    @abstractmethod
    def figures(self) -> Figures:
        """His numbers as they stand now, for those who may know them."""

    @property
    def pace(self) -> int:
        """How many steps he can go in a round. An override lets wounds slow him."""
        if self.sheet.pace is not None:
            return self.sheet.pace
        return MOUNTED_PACE if self.sheet.mounted else FOOT_PACE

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
        return self.lasting()[0]

    def equip(self, sheet: SheetT) -> None:
        """Take a changed `sheet_now`. An override makes his state forget what that now says."""
        self.sheet = sheet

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
