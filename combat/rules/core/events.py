"""What rules tell. An event holds ids and final values; it is put into words on reading."""

from dataclasses import dataclass
from typing import Any, ClassVar, Literal, Protocol

from combat.rules.core.display import Harm
from combat.rules.core.fight import AnyFight

Tone = Literal["note", "miss", "hit", "wound", "fall", "heal"]

KINDS: dict[str, type["Event"]] = {}


class Reader(Protocol):
    """Whoever a sentence is worded for."""

    def name(self, fighter: int) -> str: ...

    def knows(self, fighter: int) -> bool:
        """Whether he may know this fighter's numbers, or any figure that gives them away."""


def credited(reader: Reader, cause: str, by: int, patient: int) -> str:
    """What healed someone, and from whom if that was another."""
    return cause if by in (0, patient) else f"{cause}, from {reader.name(by)}"


@dataclass
class Event:
    """Something that happened to, or was done by, the fighter `who`.

    `kind` and the fields are stored, so they keep their names, and a new field needs a default.
    One that names another's weapon or power says whose it is, in `blow` or a field `by`, so that a
    cover name can veil it.
    """

    kind: ClassVar[str]
    fixes_dice: ClassVar[bool] = False
    """Whether an effect that is laid after it comes too late for the turn in hand."""
    who: int

    def __init_subclass__(cls) -> None:
        if "kind" in vars(cls):
            KINDS[cls.kind] = cls

    def sentence(self, reader: Reader) -> str:
        """The line in the log. With none, this reader's log leaves the event out."""
        return ""

    def tone(self) -> Tone:
        return "note"

    def blow(self) -> tuple[int, int] | None:
        """Attacker and defender, if this is a blow. `tone` says how it went.

        The attacker is 0 for harm that nobody dealt, such as bleeding.
        """
        return None

    def force(self) -> Harm:
        """How hard a blow was. Anyone who sees it may know this."""
        return Harm.SERIOUS if self.tone() in ("wound", "fall") else Harm.NONE

    def part_hit(self) -> str:
        """The key of the part of the body that a blow landed on: its `location`, if it has one."""
        return str(getattr(self, "location", ""))

    def is_unseen(self, fight: AnyFight) -> bool:
        """Whether players learn nothing of it, judged before it takes effect."""
        fighter = fight.fighters.get(self.who)
        return fighter is not None and fighter.out_of_sight

    def touches_state(self) -> bool:
        """Whether it may change his wounds or gear."""
        return True

    def apply(self, fight: AnyFight) -> None:
        """Most events change nothing."""


@dataclass
class FighterChange(Event):
    """An event that changes the fighter `who`, and no one else."""

    def change(self, fighter: Any) -> None:
        raise NotImplementedError

    def apply(self, fight: AnyFight) -> None:
        fighter = fight.fighters[self.who]
        was_active = fighter.active
        self.change(fighter)
        fighter.refresh()
        fight.follow(fighter, was_active)
