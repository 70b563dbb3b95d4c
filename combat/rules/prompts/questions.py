"""What a rule asks a fighter to choose."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, ClassVar, Generic, TypeVar

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.workings import Working
from combat.rules.odds.distributions import Distribution
from combat.rules.prompts.controls import Control, Values
from combat.rules.prompts.prompt import Prompt

if TYPE_CHECKING:
    from combat.rules.wits.mind import Mind

AnswerT = TypeVar("AnswerT")

ASK_ME, BY_TACTIC = "ask", "tactic"


class TooLargeError(Exception):
    """These odds would take too long to work out at the table."""


@dataclass(frozen=True)
class Chances:
    """What one fighter's attack may do to another."""

    attacker: int
    defender: int
    hit: Fraction
    wound: Fraction
    drop: Fraction
    assumed: str = ""
    """What was supposed of a choice not yet revealed. It names nobody."""
    deed: str = ""
    """What a success does, where it is no blow: "Change the range". `hit` is then its chance."""
    others: tuple[int, ...] = ()
    """Further fighters whose numbers went into these odds. A viewer must know them too."""
    wounds: Callable[[], Distribution] | None = field(default=None, compare=False)
    """For powers to follow up: None for no wound, or the event's class and then its fields."""

    def assuming(self, more: str) -> "Chances":
        return replace(self, assumed=", ".join(filter(None, [self.assumed, more])))


@dataclass(frozen=True)
class Risk:
    """What all the foes on one fighter may do to him, between them, before he next chooses."""

    attackers: tuple[int, ...]
    hit: Fraction
    """At least once, as is `wound`."""
    wound: Fraction
    drop: Fraction
    others: tuple[int, ...] = ()
    """Further fighters whose numbers went into these odds. A viewer must know them too."""
    has_drop: bool = True
    """False where that figure would take too long, and so means nothing."""


@dataclass
class Question(ABC, Generic[AnswerT]):
    """A subclass's fields hold the circumstances, and cost little: forecasts call only `tactic`.

    The answer is a dataclass with a field, and a default, for each control.
    """

    ASK_ME: ClassVar[str] = ASK_ME
    BY_TACTIC: ClassVar[str] = BY_TACTIC

    key: ClassVar[str]
    """Stored with each answer."""
    title: ClassVar[str]
    verb: ClassVar[str] = "Go"
    answer: ClassVar[type[Any]]
    sealed: ClassVar[bool] = False
    """Secret, and free to change, until everyone who is asked with him has answered."""
    for_gm: ClassVar[bool] = False
    """The GM's own to judge, whoever plays the fighter. No tactic answers it at a live table."""
    orders: ClassVar[Mapping[str, str]] = {}
    """For a choice made after a roll, its standing orders by key; a player starts with the first.

    They may include ASK_ME and BY_TACTIC, which are otherwise offered last.
    """

    fighter: AnyFighter
    strangers: Collection[int] = field(default=(), kw_only=True)
    """Those whose powers are a secret from whoever asks the odds."""

    @abstractmethod
    def controls(self, fight: AnyFight) -> Sequence[Control]:
        """The legal options. Their words must give away no foe's numbers."""

    @abstractmethod
    def tactic(self, fight: AnyFight) -> AnswerT:
        """A sensible and legal answer, for the GM's fighters and for forecasts."""

    def advice(self, fight: AnyFight) -> AnswerT:
        """The sensible answer for a player. Override it if `tactic` reads a foe's numbers."""
        return self.tactic(fight)

    def by_wits(self, mind: "Mind") -> AnswerT:
        """The answer of one who is skilled or a beast. It may not read a stranger's numbers."""
        return self.advice(mind.fight) if mind.strangers else self.tactic(mind.fight)

    def by_order(self, fight: AnyFight, order: str) -> AnswerT:
        """What one of this question's own standing orders comes to."""
        raise NotImplementedError

    def settled(self, fight: AnyFight) -> AnswerT | None:
        """The answer, where an earlier one has already given it."""
        return None

    def about(self) -> int:
        """The fighter whose name completes the title."""
        return 0

    def body(self) -> int:
        """The fighter whose hit locations he picks among, where they are not his own."""
        return 0

    def hint(self, fight: AnyFight) -> str:
        return ""

    def workings(self) -> Sequence[Working]:
        """Dice to keep in view while choosing."""
        return ()

    def ranges(self, fight: AnyFight) -> dict[str, int]:
        """On a field, by each value of his `weapon` control, how far he could attack with it."""
        return {}

    def suppose(self, answers: Mapping[int, AnswerT]) -> None:
        """Take these answers, by fighter, in place of guesses. They are on the viewer's screen."""

    def chances(self, fight: AnyFight, answer: AnswerT) -> Sequence[Chances]:
        """The exact odds of each blow that he would deal with this answer, and of each foe's."""
        return ()

    def risk(self, fight: AnyFight, answer: AnswerT) -> Risk | None:
        """None where no foe is on him."""
        return None

    def prompt(self, key: str, fight: AnyFight) -> Prompt:
        return Prompt(
            key,
            self.fighter.id,
            self.title,
            list(self.controls(fight)),
            default={},
            about=self.about(),
            hint=self.hint(fight),
            verb=self.verb,
            sealed=self.sealed,
            after_roll=bool(self.orders),
            workings=tuple(self.workings()),
            body=self.body(),
            for_gm=self.for_gm,
            ranges=self.ranges(fight),
            has_odds=type(self).chances is not Question.chances,
        )

    def read(self, values: Values) -> AnswerT:
        answer: AnswerT = self.answer(**values)
        return answer

    @classmethod
    def standing_orders(cls) -> dict[str, str]:
        general = {ASK_ME: "Ask me each time", BY_TACTIC: "Choose for me"}
        return {**cls.orders, **{key: cls.orders.get(key, general[key]) for key in general}}
