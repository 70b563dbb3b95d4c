"""What a fight stores about a fighter, beside his sheet and his system's own state."""

from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from combat.rules.conditions.laid import Effect

Presence = Literal["present", "waiting", "yielded", "fled", "removed"]
Surprise = Literal["", "behind", "hiding", "both"]
Tactic = Literal["aggressive", "balanced", "cautious"]
Breaks = Literal["never", "leader", "half", "either"]
Wits = Literal["simple", "beast", "skilled"]


class Spent(NamedTuple):
    """How often he has used a power in this fight, and in which round he last did."""

    power: str
    times: int = 0
    round: int = 0


# Without slots a fighter has too many attributes for Python's quick way of reading them.
@dataclass(kw_only=True, eq=False, slots=True)
class FighterRecord:
    id: int
    name: str
    side: int
    cover: str = ""
    """What players call him while his real name is secret."""
    hidden: bool = False
    last_seen_as: str = ""
    """What players called him when the GM last hid him from their sight."""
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
    breaks: Breaks = "never"
    """What may break his morale: his leader's fall, half of his side's, or either."""
    leader: bool = False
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
