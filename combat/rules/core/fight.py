"""A fight as it stands at one moment."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Any, Generic

from combat.rules.core.fighter import AnyFighter, Effect, FighterT, HouseT
from combat.rules.prompts.controls import Option, When

_ID = attrgetter("id")


@dataclass(eq=False)
class Fight(Generic[FighterT, HouseT]):
    """It keeps lists of who is what, so that a turn need not look through every fighter."""

    house: HouseT
    fighters: dict[int, FighterT]
    round: int = 1
    queue: list[int] | None = None
    """Who is still to take a turn, next first. None until the round has begun."""
    acted: int = 0
    """Who took this round's latest turn."""
    truce: bool = False
    """The GM has called the fighting off; only its consequences are left to play."""
    round_over: bool = False
    """Play stopped as this round ended. If it goes on, the next one begins."""

    standing: Counter[int] = field(init=False)
    """How many of each side can fight."""
    decided: bool = field(init=False)
    turnover: int = field(init=False, default=0)
    """Goes up whenever those who can fight may have changed."""

    def __post_init__(self) -> None:
        self._options: dict[tuple[int, str, tuple[str, ...]], Option] = {}
        self.recount()

    @staticmethod
    def between(one: AnyFighter, other: AnyFighter) -> "AnyFight":
        return Fight(one.house, {one.id: one, other.id: other})

    def recount(self) -> None:
        """Start the lists afresh, after any change that `follow` is not told of."""
        self._in_sight: dict[int, list[FighterT]] = defaultdict(list)
        self._foes: dict[tuple[int, bool, bool], list[FighterT]] = {}
        self._those: dict[Callable[[FighterT], object], tuple[FighterT, ...]] = {}
        self._due: set[int] = set()
        self.standing = Counter()
        for fighter in self.fighters.values():
            if fighter.active:
                self._count_in(fighter)
            elif fighter.presence == "waiting" and fighter.joins and not fighter.down:
                self._due.add(fighter.side)
        self._judge()

    def follow(self, fighter: FighterT, was_active: bool) -> None:
        """Bring the lists up to date, now that one fighter is hurt, healed, affected or gone."""
        if fighter.active != was_active:
            (self._count_out if was_active else self._count_in)(fighter)
            self._judge()
        elif fighter.presence == "waiting":
            self.recount()
        for test, found in self._those.items():
            if fighter not in found:
                if test(fighter):
                    self._those[test] = tuple(sorted((*found, fighter), key=_ID))
            elif not test(fighter):
                self._those[test] = tuple(other for other in found if other is not fighter)

    def _count_in(self, fighter: FighterT) -> None:
        self.standing[fighter.side] = self.standing.get(fighter.side, 0) + 1
        if not fighter.hidden:
            insort(self._in_sight[fighter.side], fighter, key=_ID)
            self._foes.clear()

    def _count_out(self, fighter: FighterT) -> None:
        for listed in (self._in_sight[fighter.side], *self._foes.values()):
            if fighter in listed:
                listed.remove(fighter)
        self.standing[fighter.side] -= 1
        if not self.standing[fighter.side]:
            self.standing.pop(fighter.side)

    def _judge(self) -> None:
        self.decided = self.truce or len(self._due.union(self.standing)) < 2
        self.turnover += 1

    @property
    def seems_decided(self) -> bool:
        """To one who knows nothing of those out of sight. Players' options go by this."""
        if self.decided:
            return True
        if len([side for side in self._in_sight.values() if side]) > 1:
            return False
        return len({f.side for f in self.fighters.values() if not f.out_of_sight}) > 1

    @property
    def in_lull(self) -> bool:
        """It seems decided, but some who are hidden or yet to arrive could take it up again."""
        if self.truce or not self.seems_decided:
            return False
        able = (f for f in self.fighters.values() if not f.down)
        return len({f.side for f in able if f.presence in ("present", "waiting")}) > 1

    def those(self, test: Callable[[FighterT], object]) -> Sequence[FighterT]:
        """All who pass a test of their own state, by id. Use the same function each time."""
        if test not in self._those:
            self._those[test] = tuple(sorted(filter(test, self.fighters.values()), key=_ID))
        return self._those[test]

    def active(self) -> list[FighterT]:
        return [fighter for fighter in self.fighters.values() if fighter.active]

    def in_sight(self, side: int) -> Sequence[FighterT]:
        """Those of a side who can fight and are not hidden, by id."""
        return self._in_sight[side]

    def is_outnumbered(self, fighter: FighterT, odds: float) -> bool:
        """By so many to one, among those in sight, since it also fills in the players' prompts."""
        own = len(self._in_sight[fighter.side])
        others = sum(map(len, self._in_sight.values())) - own
        if fighter.hidden and fighter.active:
            own += 1
        return others >= odds * own

    def allies(self, fighter: FighterT) -> list[FighterT]:
        """The others of his side who are on the field and in sight, standing or not."""
        return [
            other
            for other in self.fighters.values()
            if other.side == fighter.side
            and other is not fighter
            and other.presence == "present"
            and not other.hidden
        ]

    def can_target(self, fighter: FighterT, foe: FighterT, *, melee: bool = True) -> bool:
        return (
            foe.active
            and foe.side != fighter.side
            and not (foe.hidden or self.truce)
            and not (melee and (fighter.out_of_melee or foe.out_of_melee))
        )

    def foes(self, fighter: FighterT, *, melee: bool = True) -> list[FighterT]:
        key = fighter.side, fighter.out_of_melee, melee
        if key not in self._foes:
            everyone = self.fighters.values()
            self._foes[key] = [f for f in everyone if self.can_target(fighter, f, melee=melee)]
        return self._foes[key].copy()

    def option(self, fighter: int, note: str = "", weapons: tuple[str, ...] = ()) -> Option:
        """A fighter as a target, for those weapons or any. A crowd's prompts all share this one."""
        key = fighter, note, weapons
        if key not in self._options:
            when: When = [{"weapon": [*weapons]}] if weapons else []
            self._options[key] = Option(fighter, note=note, fighter=fighter, when=when)
        return self._options[key]

    def choose_foe(self, fighter: FighterT, *, melee: bool = True) -> FighterT | None:
        """A tactic's target: the same as before, else someone on him, else one in his turn.

        It uses only what anyone can see, since it also fills in the players' prompts.
        """
        foe = self.fighters.get(fighter.target)
        if foe and self.can_target(fighter, foe, melee=melee):
            return foe
        foes = self.foes(fighter, melee=melee)
        for foe in foes:
            if foe.target == fighter.id:
                return foe
        if not foes:
            return None
        # Each of a side starts on a different foe, as a line of fighters would pair off.
        place = bisect_left(self._in_sight[fighter.side], fighter.id, key=_ID)
        return foes[place % len(foes)]

    def foes_on(
        self, fighter: FighterT, target: int = 0, in_melee: Callable[[FighterT], bool] = bool
    ) -> list[FighterT]:
        """The foes in sight who can be expected to attack him next, if he attacks `target`.

        Each keeps to his last target. One who has none turns on an attacker, or pairs off.
        `in_melee` says of a foe whether he must come to close quarters to attack.
        """
        on_him = []
        aim = cache(lambda other: target if other is fighter else self._aim(other))
        for foe in self.foes(fighter, melee=False):
            melee, last = in_melee(foe), self.fighters.get(foe.target)
            if not (last and self.can_target(foe, last, melee=melee)):
                attackers = (other for other in self.foes(foe, melee=melee) if aim(other) == foe.id)
                last = next(attackers, None) or self.choose_foe(foe, melee=melee)
            if last is fighter and self.can_target(foe, fighter, melee=melee):
                on_him.append(foe)
        return on_him

    def _aim(self, fighter: FighterT) -> int:
        """Where all choose at once, one who has no target yet is about to pick his usual one."""
        if fighter.target or self.queue is not None:
            return fighter.target
        foe = self.choose_foe(fighter)
        return foe.id if foe else 0

    def effect(self, name: str, to: str, modifier: int, rounds: int | None, after: int) -> Effect:
        """An effect for so many of its bearer's turns, laid once `after` has had his own."""
        ends = None if rounds is None else self.round + rounds
        return Effect(name, to, modifier, ends, after, rounds)


AnyFight = Fight[Any, Any]
