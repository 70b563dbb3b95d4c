"""One attack, declared once for play, odds, the calculator and the check for a stalemate."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields
from fractions import Fraction
from operator import attrgetter
from typing import Any, ClassVar, Generic, NamedTuple, Self

from combat.rules.conditions.spending import spend_on_attack
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import FighterT
from combat.rules.core.strict import StrictModel
from combat.rules.core.table import AnyTable
from combat.rules.field.ground import Relation
from combat.rules.odds.distributions import Distribution
from combat.rules.odds.exact import ExactTable
from combat.rules.prompts.questions import Chances

Losses = Sequence[tuple[float, float]]
"""Each share of a fighter's vigour that may be lost, with its chance."""


class Outcome(NamedTuple):
    key: str
    """Its name in the calculator's answer, such as "miss" or "head:2"."""
    hit: bool = False
    wound: bool = False
    drop: bool = False


def chances_of(outcomes: Distribution) -> tuple[Fraction, Fraction, Fraction]:
    """Of a hit, a wound and a fall."""
    hit, wound, drop = (outcomes.chance(attrgetter(what)) for what in ("hit", "wound", "drop"))
    return hit, wound, drop


@dataclass
class Attack(ABC, Generic[FighterT]):
    """A subclass adds a field for each choice that goes into an attack, such as the weapon."""

    sides: ClassVar[tuple[type[StrictModel], type[StrictModel]] | None] = None
    """The calculator's attacker and defender, if they have choices: `sheet`, `state`, `choices`."""
    own_locations: ClassVar[Sequence[str]] = ()
    """The fields of a side, such as `state.wounds`, that name its own hit locations."""
    others_locations: ClassVar[Sequence[str]] = ()
    ganging: ClassVar[Sequence[float]] = ()
    """About how many times as much it does with a comrade on the same foe, with two, and so on."""
    blunts: ClassVar[bool] = False
    """Whether each wound weakens its victim's blows, so the deadliest are best struck first."""
    positions: ClassVar[Mapping[str, str]] = {}
    """What each part of a `Relation` is worth, in a few of the system's own words."""

    attacker: FighterT
    defender: FighterT

    @abstractmethod
    def resolve(self, table: AnyTable) -> Any:
        """The rule itself. It rolls and tells, and returns an Outcome or what `outcome` reads."""

    def outcome(self, result: Any) -> Outcome:
        """An override goes by the result alone, since its events may not have taken effect."""
        outcome: Outcome = result
        return outcome

    @classmethod
    def wording(cls, key: str) -> str:
        """An outcome's key as a person would say it."""
        return key.capitalize()

    @property
    def range(self) -> int:
        """In paces. It is 0 for melee."""
        return 0

    @property
    def weapon_name(self) -> str:
        """By which a counter knows it, so that a shot spends an arrow."""
        return ""

    def spend(self, table: AnyTable) -> None:
        """Once for each attack that is really made."""
        if self.attacker.sheet.counters:
            spend_on_attack(table, self.attacker, self.weapon_name, self.defender.place)

    def relation(self, fight: AnyFight) -> Relation:
        return fight.relation(self.attacker, self.defender, self.range)

    def fault(self, fight: AnyFight) -> str:
        """Why the rules forbid it, as "choice: reason". Who is in reach is judged apart."""
        return ""

    def is_possible(self, fight: AnyFight) -> bool:
        return (
            self.attacker.active
            and self.attacker.may_attack
            and self.attacker.can_use(self.weapon_name)
            and fight.can_target(self.attacker, self.defender, self.range)
            and not self.fault(fight)
        )

    def draw(self, table: AnyTable) -> None:
        """Tell that he takes the weapon in hand, if he holds another."""

    def prepare(self, table: AnyTable) -> None:
        """Tell what he does before any dice are thrown."""
        self.draw(table)

    def call_off(self, table: AnyTable) -> None:
        """It was prepared, and then the GM made it impossible."""

    @classmethod
    def every(cls, attacker: FighterT, defender: FighterT) -> Iterable[Self]:
        """The attacks that he could choose among, wherever the two stand."""
        return [cls(attacker, defender)]

    @classmethod
    def likely(
        cls, fight: AnyFight, attacker: FighterT, defender: FighterT, *, first: bool
    ) -> Self | None:
        """What to expect of him in a system of turns. `first` is whether he leads his comrades."""
        return next((a for a in cls.every(attacker, defender) if a.is_possible(fight)), None)

    @classmethod
    def state_of(cls, side: Any, number: int) -> Any:
        """The state of the calculator's attacker, who is number 1, or its defender."""
        return side.state

    @classmethod
    def from_question(
        cls, fight: AnyFight, attacker: Any, defender: Any
    ) -> tuple[Self, Mapping[str, object]]:
        """The calculator's attack of fighter 1 on 2, and by question the answers given within it.

        It may raise FieldError for a choice that makes no sense.
        """
        return next(iter(cls.every(fight.fighters[1], fight.fighters[2]))), {}

    @classmethod
    def effort(cls, house: Any, sheet: Any, choices: Any = None) -> int:
        """About how many plain attacks could be worked out in the time that one of his takes."""
        return 1

    def outcomes(
        self, fight: AnyFight, answers: Mapping[str, object] | None = None
    ) -> Distribution:
        """Every Outcome. An override may combine the steps of `resolve`, but never restate one."""
        table = ExactTable(fight, answers or {})
        return table.distribution(lambda table: self.outcome(self.resolve(table)))

    def chances(
        self, fight: AnyFight, assumed: str = "", answers: Mapping[str, object] | None = None
    ) -> Chances:
        hit, wound, drop = chances_of(self.outcomes(fight, answers))
        return Chances(self.attacker.id, self.defender.id, hit, wound, drop, assumed)

    def wound(self, outcome: Outcome) -> Hashable:
        """In a simultaneous system, for powers to follow up: an event's class and its fields."""
        raise NotImplementedError

    def as_usual(self, fight: AnyFight) -> Self:
        """For skilled play: one of `every`, as it would be made with a comrade beside him."""
        return self

    def losses(self, fight: AnyFight) -> Losses | None:
        """For skilled play, where running `resolve` over every fall of the dice would not do."""
        return None

    def can_wound(self, fight: AnyFight) -> bool:
        return any(outcome.wound for outcome, _ in self.outcomes(fight).outcomes)

    def likeness(self) -> Hashable:
        """Equal for attacks that would do the same to one defender. Risk works out one of them."""
        choices = [getattr(self, field.name) for field in fields(self)[2:]]
        return self.attacker.sheet.digest, self.attacker.likeness(), repr(choices)


AnyAttack = Attack[Any]
