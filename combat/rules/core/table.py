"""The table: all that a rule gets from outside."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from math import prod
from typing import Any, Generic, TypeVar, TypeVarTuple

from combat.rules.conditions.laid import modifier
from combat.rules.core.dice import Dice
from combat.rules.core.events import Event
from combat.rules.core.fight import Fight
from combat.rules.core.fighter import FighterT, HouseT
from combat.rules.prompts.questions import AnswerT, Question

EventT = TypeVar("EventT", bound=Event)
ItemT = TypeVar("ItemT")
ResultT = TypeVar("ResultT")
OutcomeT = TypeVar("OutcomeT", bound=Hashable)
SubruleFigures = TypeVarTuple("SubruleFigures")
Terms = Mapping[str, int]

LOTS = 1_000_000


class Table(ABC, Generic[FighterT, HouseT]):
    """Rules ask, roll and tell through this, and each kind of table answers in its own way."""

    checks_choices = True
    """Whether a choice is checked again before it is carried out, as the GM may have stepped in."""

    def __init__(self, fight: Fight[FighterT, HouseT]) -> None:
        self.fight = fight
        self._held: list[Event] | None = None

    @abstractmethod
    def ask(self, question: Question[AnswerT]) -> AnswerT: ...

    @abstractmethod
    def roll(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> int:
        """The total of his dice. `what` labels the roll, and is part of its stored key."""

    def rolls_under(self, who: FighterT, dice: Dice, what: str, most: int) -> bool:
        """Whether the total of his dice is this much or less."""
        return self.roll(who, dice, what) <= most

    def pool(self, who: FighterT, dice: Dice, what: str, against: int = 0) -> tuple[int, ...]:
        """The faces of his dice, highest first."""
        die = Dice(1, dice.sides)
        faces = [self.roll(who, die, what, against) for _ in range(dice.number)]
        return tuple(sorted(faces, reverse=True))

    def read_pool(
        self,
        who: FighterT,
        dice: Dice,
        what: str,
        read: Callable[[tuple[int, ...], ItemT], OutcomeT],
        how: ItemT,
    ) -> OutcomeT:
        """What `read` makes of his pool. The exact table follows equal readings as one."""
        return read(self.pool(who, dice, what), how)

    def successes(self, who: FighterT, dice: Dice, what: str, least: int) -> int:
        """How many of his dice show `least` or more. With none, it is minus the number of ones."""
        faces = self.pool(who, dice, what)
        return sum(face >= least for face in faces) or -faces.count(1)

    def tries(
        self, who: FighterT, die: Dice, what: str, tries: int, wanted: Collection[int]
    ) -> int | None:
        """The first of so many rolls to show a wanted face."""
        for _ in range(tries):
            if (face := self.roll(who, die, what)) in wanted:
                return face
        return None

    def throw_together(self, who: FighterT, *rolls: tuple[Dice, str], against: int = 0) -> None:
        """Say that these rolls are sure to follow, so that real dice can be thrown at once."""

    def refer(self, question: Question[AnswerT]) -> AnswerT:
        """Ask the GM, if there is one at this table."""
        return question.tactic(self.fight)

    def lurks(self, fighter: FighterT) -> bool:
        """Whether he is hidden and waits for the GM to spring him. Asking would give him away."""
        return False

    def finish_acting(self) -> None:
        """The turn or round has been played and counted. No later correction bears on it."""

    def lot(self) -> int:
        """A draw from 1 to LOTS, to break ties. Nobody throws it."""
        return 1

    def sum(self, label: str, who: FighterT, given: Terms | None = None, /, **named: int) -> int:
        """Add up labelled terms, and any of his effects on `label`. The terms are his secret.

        They are either named one by one or given as a mapping.
        Another fighter's figure goes in as a sum of his own, negated if need be.
        """
        terms = given or named
        if who.effects:
            return sum(terms.values()) + modifier(who.effects, label)
        return sum(terms.values())

    def product(self, label: str, who: FighterT, /, **factors: int) -> int:
        """Multiply labelled factors, which are shown and kept secret as the terms of a sum are."""
        return prod(factors.values())

    def show(self, label: str, terms: Terms) -> None:
        """Explain the next event with a sum that is nobody's secret, such as a pool of dice."""

    def subrule(
        self,
        rule: Callable[[Any, FighterT, *SubruleFigures], OutcomeT],
        who: FighterT,
        *figures: *SubruleFigures,
    ) -> OutcomeT:
        """Run a small step whose outcome depends only on its dice and these hashable figures.

        The exact table works each such step out once. So it neither asks nor tells, and it uses
        `who` only to roll and to sum.
        """
        return rule(self, who, *figures)

    def as_one(self, rule: Callable[..., OutcomeT], *arguments: object) -> OutcomeT:
        """Run a step that tells nothing. The exact table follows its equal results as one."""
        return rule(self, *arguments)

    def together(
        self, act: Callable[[Any, ItemT], ResultT], items: Iterable[ItemT]
    ) -> list[ResultT]:
        """Do something for each of several at once, so that nobody waits for another's answer.

        Events told meanwhile are shown at once, and take effect when all have finished.
        """
        outermost, results = self._held is None, []
        if outermost:
            held = self._held = []
        for item in items:
            results.append(act(self, item))  # noqa: PERF401 - a comprehension costs a call
        if outermost:
            self._held = None
            for event in held:
                event.apply(self.fight)
        return results

    def tell(self, event: EventT) -> EventT:
        """Say what happened. Go on from the event returned, which may have been shown before.

        It is explained by the rolls and sums made since the last one.
        """
        if self._held is None:
            event.apply(self.fight)
        else:
            self._held.append(event)
        return event


AnyTable = Table[Any, Any]
