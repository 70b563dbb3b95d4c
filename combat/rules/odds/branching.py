"""An exact table whose events take effect, on a copy that goes back after each fall of the dice."""

import pickle
from collections.abc import Callable, Hashable, Iterable, Mapping
from copy import copy
from dataclasses import dataclass, replace
from typing import Any

from combat.rules.conditions.laid import Effect
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.fighter_record import Presence, Spent, Surprise
from combat.rules.core.table import EventT
from combat.rules.odds.distributions import Distribution
from combat.rules.odds.exact import ExactTable
from combat.rules.prompts.questions import TooLargeError

MOST_STEPS = 50_000
"""A step is one run of a rule, or following one outcome further."""
STEPS_TO_GO_BACK = 4


@dataclass(frozen=True, eq=False)
class Version:
    """One way that a fighter may come to be. Those that are alike are one object."""

    id: int
    state: bytes
    effects: tuple[Effect, ...]
    presence: Presence
    active: bool
    place: str
    came_from: str
    surprise: Surprise
    spent: tuple[Spent, ...]
    fall_noted: bool
    counts: tuple[tuple[str, int], ...]


Versions = frozenset[Version]
"""Of those who are no longer as they began."""


class BranchingTable(ExactTable[Any, Any]):
    """It follows a few fighters. What is told of any other is let pass."""

    def __init__(
        self,
        fight: AnyFight,
        followed: Iterable[AnyFighter],
        known: dict[Hashable, Version] | None = None,
        answers: Mapping[str, object] | None = None,
    ) -> None:
        self._copies = {fighter.id: copy(fighter) for fighter in followed}
        own = replace(fight, fighters=fight.fighters | self._copies, queue=copy(fight.queue))
        super().__init__(own, answers or {})
        self._originals, self._known = fight.fighters, {} if known is None else known
        self._first: dict[int, Version] = {}
        self._changed: dict[int, Version | None] = {}
        """None for one who has changed since his version was last taken."""
        self._steps = 0
        self.counts_harm = any(map(_tests_or_mends, self._copies.values()))
        """A check or healing can tell apart two states that any blow treats alike."""

    def spend(self, steps: int) -> None:
        self._steps += steps
        if self._steps > MOST_STEPS:
            raise TooLargeError

    def tell(self, event: EventT) -> EventT:
        if event.who in self._copies:
            self._detach(event.who)
            self._changed[event.who] = None
            event.apply(self.fight)
        return event

    def _detach(self, who: int) -> None:
        """Until he first changes, a copy shares the original's state."""
        if who not in self._first:
            self._first[who] = _version_of(self._originals[who])
            self._restore(self._first[who])

    def version(self, who: int) -> Version:
        """Of one fighter as he is now."""
        if version := self._changed.get(who):
            return version
        fighter = self._copies[who]
        harm = self.counts_harm and fighter.lasting_harm()
        likeness = fighter.active and (fighter.likeness(), harm, *_used(fighter))
        key = who, fighter.presence, fighter.place, likeness
        if key not in self._known:
            self._known[key] = _version_of(fighter)
        return self._known[key]

    def versions(self) -> Versions:
        return frozenset(map(self.version, self._changed))

    def go_to(self, versions: Iterable[Version]) -> None:
        wanted = {version.id: version for version in versions}
        for who in self._changed.keys() - wanted.keys():
            self._restore(self._first[who])
        for who, version in wanted.items():
            if self._changed.get(who) is not version:
                self._detach(who)
                self._restore(version)
        self._changed = dict(wanted)

    def branches(self, start: Versions, rule: Callable[[Any], Hashable]) -> Distribution:
        """What the rule returns for each fall of its dice, always beginning from `start`."""

        def run(table: "BranchingTable") -> Hashable:
            table.spend(STEPS_TO_GO_BACK)
            table.go_to(start)
            return rule(table)

        return self.distribution(run)

    def distribution(self, rule: Callable[..., Hashable], *arguments: object) -> Distribution:
        def counted(table: "BranchingTable") -> Hashable:
            table.spend(1)
            return rule(table, *arguments)

        return super().distribution(counted)

    def _restore(self, version: Version) -> None:
        fighter = self._copies[version.id]
        was_active = fighter.active
        fighter.state = pickle.loads(version.state)  # noqa: S301 - our own bytes, as a quick copy
        fighter.effects, fighter.presence = version.effects, version.presence
        fighter.spent, fighter.fall_noted = version.spent, version.fall_noted
        fighter.counts = version.counts
        if fighter.place != version.place:
            self.fight.put(fighter, version.place, version.came_from)
            fighter.surprise = version.surprise
        fighter.refresh()
        self.fight.follow(fighter, was_active)


def _tests_or_mends(fighter: AnyFighter) -> bool:
    powers = fighter.sheet.powers.values()
    return any(p.lands == "resisted" or (p.does == "heal" and p.when != "action") for p in powers)


def _used(fighter: AnyFighter) -> tuple[tuple[Spent, ...], bool, tuple[tuple[str, int], ...]]:
    return fighter.spent, fighter.fall_noted, fighter.counts


def _version_of(fighter: AnyFighter) -> Version:
    state = pickle.dumps(fighter.state)
    rest = fighter.place, fighter.came_from, fighter.surprise, *_used(fighter)
    return Version(fighter.id, state, fighter.effects, fighter.presence, fighter.active, *rest)
