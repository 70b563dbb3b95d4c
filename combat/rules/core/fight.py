"""A fight as it stands at one moment."""

import dataclasses
from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain
from operator import attrgetter
from typing import Any, Generic

from combat.rules.conditions.laid import Effect
from combat.rules.core.fighter import AnyFighter, FighterT, HouseT
from combat.rules.field.battlefield import Battlefield, Place
from combat.rules.field.ground import FACE_TO_FACE, ONE_PLACE, OPEN_GROUND, Ground, Relation
from combat.rules.prompts.controls import Option, When

OUTNUMBERED = {"aggressive": 99, "balanced": 3, "cautious": 2}
"""Badly hurt, he gives up against this many foes for each of his own side."""
_ID = attrgetter("id")
_RANGE = attrgetter("range")


@dataclasses.dataclass(eq=False)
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
    field: Battlefield | None = None
    brawl: bool = False
    """Blows are pulled, so that they put a fighter out and do not kill."""

    standing: Counter[int] = dataclasses.field(init=False)
    """How many of each side can fight."""
    decided: bool = dataclasses.field(init=False)
    seems_decided: bool = dataclasses.field(init=False)
    """To one who knows nothing of those out of sight. Players' options go by this."""
    turnover: int = dataclasses.field(init=False, default=0)
    """Goes up whenever those who can fight may have changed."""

    def __post_init__(self) -> None:
        self._options: dict[tuple[int, str, tuple[str, ...]], Option] = {}
        self.recount()

    @staticmethod
    def between(one: AnyFighter, other: AnyFighter) -> "AnyFight":
        """Just the two of them, with nothing in the way."""
        return Fight(one.house, {one.id: one, other.id: other})

    def recount(self) -> None:
        """Start the lists afresh, after any change that `follow` is not told of."""
        self._in_sight: dict[int, list[FighterT]] = defaultdict(list)
        self._foes: dict[int, list[FighterT]] = {}
        self._those: dict[Callable[[FighterT], object], tuple[FighterT, ...]] = {}
        self._due: set[int] = set()
        self.standing = Counter()
        self._lay_ground()
        self.with_powers = [f for f in self.fighters.values() if f.sheet.powers]
        self.with_triggers = [f for f in self.with_powers if f.sheet.has_triggers]
        self.with_morale = [f for f in self.fighters.values() if f.breaks != "never"]
        for fighter in self.fighters.values():
            if fighter.active:
                self._count_in(fighter)
            elif fighter.presence == "waiting" and fighter.joins and not fighter.down:
                self._due.add(fighter.side)
        self._judge()

    def _lay_ground(self) -> None:
        """A hidden place is found as soon as someone is seen in it."""
        self.has_ground = self.field is not None
        """Without it, everyone can reach everyone."""
        fighters = self.fighters.values()
        if self.field:
            for fighter in fighters:
                if fighter.place not in self.field.named:
                    fighter.place = self.field.first_place
            seen = (f for f in fighters if f.presence == "present" and not f.hidden)
            self.field = self.field.found({fighter.place for fighter in seen})
            self.ground: Ground[FighterT] = Ground(self.field)
        elif any(f.out_of_melee for f in fighters) and not any(f.place for f in fighters):
            # Two who are taken off a field, to be compared, have places and no ground.
            self.has_ground, self.ground = True, Ground(ONE_PLACE)

    def put(self, fighter: FighterT, place: str, came_from: str) -> None:
        """Move him, with no regard to the rules of moving."""
        if self.field is None or place not in self.ground.places:
            return
        self.ground.remove(fighter)
        fighter.place, fighter.came_from = place, came_from
        fighter.arrival = self.ground.arrival_in(place) if came_from else 0
        if fighter.active and not fighter.hidden:
            self.ground.add(fighter)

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
                    at = bisect_left(found, fighter.id, key=_ID)
                    self._those[test] = (*found[:at], fighter, *found[at:])
            elif not test(fighter):
                at = found.index(fighter)
                self._those[test] = found[:at] + found[at + 1 :]

    def _count_in(self, fighter: FighterT) -> None:
        self.standing[fighter.side] = self.standing.get(fighter.side, 0) + 1
        if not fighter.hidden:
            insort(self._in_sight[fighter.side], fighter, key=_ID)
            self._foes.clear()
            if self.has_ground:
                self.ground.add(fighter)

    def _count_out(self, fighter: FighterT) -> None:
        for listed in (self._in_sight[fighter.side], *self._foes.values()):
            if fighter in listed:
                listed.remove(fighter)
        if self.has_ground:
            self.ground.remove(fighter)
        self.standing[fighter.side] -= 1
        if not self.standing[fighter.side]:
            self.standing.pop(fighter.side)

    def _judge(self) -> None:
        self.decided = self.truce or len(self._due.union(self.standing)) < 2
        self.seems_decided = self.decided or self._one_side_is_seen_to_have_won()
        self.turnover += 1

    def _one_side_is_seen_to_have_won(self) -> bool:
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
        if (found := self._those.get(test)) is None:
            found = self._those[test] = tuple(sorted(filter(test, self.fighters.values()), key=_ID))
        return found

    def active(self) -> list[FighterT]:
        return [fighter for fighter in self.fighters.values() if fighter.active]

    def in_sight(self, side: int) -> Sequence[FighterT]:
        """Those of a side who can fight and are not hidden, by id."""
        return self._in_sight[side]

    def is_outnumbered(self, fighter: FighterT, odds: float = 0) -> bool:
        """By so many to one, or else by as many as his tactic gives up against.

        Only those in sight count, since it also fills in the players' prompts.
        """
        own = len(self._in_sight[fighter.side])
        others = sum(map(len, self._in_sight.values())) - own
        if fighter.hidden and fighter.active:
            own += 1
        return others >= (odds or OUTNUMBERED[fighter.tactic]) * own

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

    def can_target(self, fighter: FighterT, foe: FighterT, paces: int = 0) -> bool:
        """With a weapon of that range, or 0 for melee, and with a charge if need be."""
        return self._is_open_to(fighter, foe) and (
            not self.has_ground or self.ground.charge(fighter, foe, paces) is not None
        )

    def _is_open_to(self, fighter: FighterT, foe: FighterT) -> bool:
        """Wherever the two stand."""
        return foe.active and foe.side != fighter.side and not (foe.hidden or self.truce)

    def can_get_to(self, fighter: FighterT, other: FighterT, paces: int = 0) -> bool:
        """Whether he can bring anyone, friend or foe, within that range and still act."""
        return not self.has_ground or self.ground.charge(fighter, other, paces) is not None

    def reaches(self, fighter: FighterT, other: FighterT, paces: int = 0) -> bool:
        """From where he stands."""
        if not self.has_ground or other is fighter:
            return True
        return self.ground.in_range(fighter, fighter.place, other, paces)

    def relation(self, attacker: FighterT, defender: FighterT, paces: int = 0) -> Relation:
        return self.ground.relation(attacker, defender, paces) if self.field else FACE_TO_FACE

    def place_of(self, fighter: FighterT) -> Place:
        return self.ground.place_of(fighter) if self.field else OPEN_GROUND

    def least_range(self, one: FighterT, other: FighterT) -> int | None:
        """The range that the two could close to, given time. None if nothing could reach."""
        return self.ground.least_range(one, other) if self.has_ground else 0

    def foes_in_sight(self, fighter: FighterT) -> list[FighterT]:
        """Those who can fight, by id, wherever they are."""
        side = fighter.side
        if side not in self._foes:
            others = [] if self.truce else [own for n, own in self._in_sight.items() if n != side]
            self._foes[side] = sorted(chain(*others), key=_ID)
        return self._foes[side].copy()

    def foes(self, fighter: FighterT, paces: int = 0) -> list[FighterT]:
        """Those whom he can target, by id."""
        if self.has_ground and not self.truce:
            return self.ground.foes(fighter, paces)
        return self.foes_in_sight(fighter)

    def option(self, fighter: int, note: str = "", weapons: tuple[str, ...] = ()) -> Option:
        """A fighter as a target, for those weapons or any. A crowd's prompts all share this one."""
        key = fighter, note, weapons
        if key not in self._options:
            when: When = [{"weapon": [*weapons]}] if weapons else []
            self._options[key] = Option(fighter, note=note, fighter=fighter, when=when)
        return self._options[key]

    def choose_foe(self, fighter: FighterT, paces: int = 0) -> FighterT | None:
        """A tactic's target: the same as before, else someone on him, else one in his turn.

        On a field he takes them from those for whom he must move least.
        It uses only what anyone can see, since it also fills in the players' prompts.
        """
        foe = self.fighters.get(fighter.target)
        if foe and self._is_open_to(fighter, foe) and self.reaches(fighter, foe, paces):
            return foe
        if self.field and not self.truce:
            foes = self.ground.foes(fighter, paces, nearest=True)
            if foe in foes:
                return foe
        else:
            foes = self.foes(fighter, paces)
        for foe in foes:
            if foe.target == fighter.id:
                return foe
        if not foes:
            return None
        # Each of a side starts on a different foe, as a line of fighters would pair off.
        in_line = bisect_left(self._in_sight[fighter.side], fighter.id, key=_ID)
        return foes[in_line % len(foes)]

    def foes_on(
        self, fighter: FighterT, target: int = 0, range_of: Callable[[FighterT], int] = _RANGE
    ) -> list[FighterT]:
        """The foes in sight who can be expected to attack him next, if he attacks `target`.

        Each keeps to his last target. One who has none turns on an attacker, or pairs off.
        `range_of` gives the range from which a foe can attack.
        """
        on_him = []
        aim = cache(lambda other: target if other is fighter else self._aim(other))
        for foe in self.foes_in_sight(fighter):
            if not (foe.may_attack or (self.queue is not None and foe.may_recover)):
                continue
            paces, last = range_of(foe), self.fighters.get(foe.target)
            if not (last and self.can_target(foe, last, paces)):
                attackers = (other for other in self.foes(foe, paces) if aim(other) == foe.id)
                last = next(attackers, None) or self.choose_foe(foe, paces)
            if last is fighter and self.can_target(foe, fighter, paces):
                on_him.append(foe)
        # Where all move at once there is no queue, and only playing the moves shows who has room.
        in_turns = self.field and self.queue is not None
        return self._with_room(fighter, on_him, range_of) if in_turns else on_him

    def _with_room(
        self, fighter: FighterT, foes: list[FighterT], range_of: Callable[[FighterT], int]
    ) -> list[FighterT]:
        """Less those who would have to charge into a place that is full by then."""
        kept, come = [], Counter[int]()
        turns = {id_: turn for turn, id_ in enumerate(self.queue or ())}
        for foe in sorted(foes, key=lambda foe: turns.get(foe.id, len(turns))):
            room = self.ground.room_in(fighter.place, foe.side)
            if room is not None and not self.reaches(foe, fighter, range_of(foe)):
                come[foe.side] += 1
                if come[foe.side] > room and not range_of(foe):
                    continue
            kept.append(foe)
        return sorted(kept, key=_ID)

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
