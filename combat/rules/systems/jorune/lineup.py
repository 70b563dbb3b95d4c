"""A round's foes, sorted once for all who face them, so that no declaration looks at each."""

from collections import defaultdict
from collections.abc import Hashable, Mapping
from functools import cached_property

from combat.rules import Option
from combat.rules.systems.jorune.fighter import Fight, Fighter
from combat.rules.systems.jorune.reach import FoeReach


class Lineup:
    """It lasts only as long as the declarations, while nobody changes."""

    def __init__(self, fight: Fight) -> None:
        self.fight = fight
        self._crowds: dict[Hashable, list[set[int]]] = {}
        self._targets: dict[Hashable, list[Option]] = {}

    def by_reach(self, me: Fighter, paces: int) -> dict[FoeReach, set[int]]:
        """His foes within a weapon's range, by all that bears on his moves against them."""
        fight, fighters, met = self.fight, self.fight.fighters, self._met[me.id]
        alike: dict[FoeReach, set[int]] = defaultdict(set)
        for crowd in self._crowds_before(me, paces):
            if strangers := crowd - met:
                alike[FoeReach.of(fight, me, fighters[next(iter(strangers))])] |= strangers
            for foe in crowd & met:
                alike[FoeReach.of(fight, me, fighters[foe])].add(foe)
        return alike

    def targets(self, by_note: Mapping[str, set[int]]) -> list[Option]:
        """One list serves all who have the same foes at the same ranges."""
        key = frozenset((note, frozenset(foes)) for note, foes in by_note.items())
        if key not in self._targets:
            noted = sorted((foe, note) for note, foes in by_note.items() for foe in foes)
            self._targets[key] = [self.fight.option(foe, note) for foe, note in noted]
        return self._targets[key]

    def _crowds_before(self, me: Fighter, paces: int) -> list[set[int]]:
        """His foes, grouped by how they look to one who has not met them."""
        moves = tuple(self.fight.ground.half_moves(me)) if self.fight.field else ()
        key = me.side, me.out_of_melee, moves, paces
        if key not in self._crowds:
            crowds: dict[Hashable, set[int]] = defaultdict(set)
            for foe in self.fight.foes(me, paces):
                arsenal, surprised = foe.arsenal, foe.state.surprised > 0
                crowds[arsenal.held.reach, arsenal.armed, surprised, foe.place].add(foe.id)
            self._crowds[key] = list(crowds.values())
        return self._crowds[key]

    @cached_property
    def _met(self) -> dict[int, set[int]]:
        met: dict[int, set[int]] = defaultdict(set)
        for fighter in self.fight.fighters.values():
            for kept in fighter.state.ranges:
                met[fighter.id].add(kept.foe)
                met[kept.foe].add(fighter.id)
        return met
