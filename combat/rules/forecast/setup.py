"""What a forecast starts from, and what it counts."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from combat.rules.core.sheets import Sheet
from combat.rules.live.record import Combatant, Snapshot

MOST_ROUNDS = 100
CHUNK = 100
"""Fighters times fights. Each chunk has its own seed, so any process may play any of them."""

Misfortune = Literal["put_out", "lastingly_wounded", "killed", "gave_up"]
MISFORTUNES: tuple[Misfortune, ...] = get_args(Misfortune)


@dataclass(frozen=True)
class Setup:
    """The moment from which a fight is forecast, as plain data for another process."""

    sides: tuple[str, ...]
    start: Snapshot
    sheets: Mapping[str, dict[str, Any]]

    @staticmethod
    def of(sides: Sequence[str], start: Snapshot, sheets: Mapping[str, Sheet]) -> "Setup":
        """Whoever waits for the GM's call is taken to arrive in the next round."""
        combatants = {
            id_: replace(c, joins=c.joins or start.round + 1) if c.presence == "waiting" else c
            for id_, c in start.combatants.items()
        }
        used = {c.sheet for c in combatants.values()}
        plain = {digest: sheets[digest].model_dump(mode="json") for digest in sorted(used)}
        return Setup(tuple(sides), replace(start, combatants=combatants, truce=False), plain)

    @property
    def fighters(self) -> list[Combatant]:
        """Those who have a part in what is still to come."""
        return [c for c in self.start.combatants.values() if c.presence in ("present", "waiting")]

    @property
    def sides_in_play(self) -> dict[int, str]:
        return {side: self.sides[side] for side in sorted({c.side for c in self.fighters})}

    @property
    def in_sight(self) -> int:
        return len([c for c in self.fighters if not c.out_of_sight])

    @property
    def chunk(self) -> int:
        """How many fights make a chunk. A page's progress shows it, so the unseen do not count."""
        return max(1, CHUNK // max(1, self.in_sight))


def _by_risk() -> dict[Misfortune, Counter[int]]:
    return {risk: Counter() for risk in MISFORTUNES}


@dataclass
class Tally:
    """Counts of fights. Whole numbers add up alike in any order."""

    fights: int = 0
    undecided: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    """By side."""
    rounds: Counter[int] = field(default_factory=Counter)
    """By how many it took."""
    deaths: Counter[int] = field(default_factory=Counter)
    """By how many died."""
    fates: dict[Misfortune, Counter[int]] = field(default_factory=_by_risk)
    """By fighter."""
    befell: dict[Misfortune, Counter[int]] = field(default_factory=_by_risk)
    """By side: the fights in which it happened to anyone on it, who was not so already."""

    def add(self, other: "Tally") -> None:
        self.fights += other.fights
        self.undecided += other.undecided
        self.wins += other.wins
        self.rounds += other.rounds
        self.deaths += other.deaths
        for risk in MISFORTUNES:
            self.fates[risk] += other.fates[risk]
            self.befell[risk] += other.befell[risk]
