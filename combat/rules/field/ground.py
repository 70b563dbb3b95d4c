"""Who stands where, and so where each can go and whom he can reach."""

from bisect import insort
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter
from typing import Any, Generic, NamedTuple

from combat.rules.core.fighter import AnyFighter, FighterT
from combat.rules.field.battlefield import Battlefield, Place
from combat.rules.field.chart import NOWHERE, Leeway, Names, Route

OPEN_GROUND = Place.model_construct(name="")
"""Where everyone stands in a fight with no field."""
ONE_PLACE = Battlefield.model_construct(paces=1, places=(OPEN_GROUND,))

_ID = attrgetter("id")
_ARRIVAL = attrgetter("arrival")


class Relation(NamedTuple):
    """How an attack is placed, once any charge is made. Each system makes terms of it."""

    in_cover: bool = False
    """It is a missile, at one who is in cover."""
    beset: bool = False
    """It is a missile, from one who has a foe on him."""
    from_behind: bool = False
    from_hiding: bool = False

    @property
    def unforeseen(self) -> bool:
        return self.from_behind or self.from_hiding


FACE_TO_FACE = Relation()


@dataclass(slots=True)
class _Seen:
    """The ground as one side finds it, until a foe comes or goes, or a place fills or empties."""

    full: Names
    held: Names
    foes: dict[str, list[Any]]
    """By place."""
    reached: dict[tuple[str, int, int, bool], list[Any]]


class Ground(Generic[FighterT]):
    """It counts only those in sight who can fight, so nothing that it says betrays the hidden.

    One who is `out_of_melee` has a place of his own, across a gap from the one that he names.
    A range is in paces, and 0 for melee.
    """

    def __init__(self, field: Battlefield) -> None:
        self.field, self.places, self.charts = field, field.named, field.charts
        self._paces = field.paces
        self._sides: dict[str, dict[int, list[FighterT]]] = {name: {} for name in field.named}
        self._apart: list[FighterT] = []
        self._seen: dict[int, _Seen] = {}

    def add(self, fighter: FighterT) -> None:
        if fighter.out_of_melee:
            insort(self._apart, fighter, key=_ID)
        else:
            insort(self._sides[fighter.place].setdefault(fighter.side, []), fighter, key=_ID)
        self._forget(fighter)

    def remove(self, fighter: FighterT) -> None:
        sides = self._sides[fighter.place]
        if fighter in self._apart:
            self._apart.remove(fighter)
        elif fighter in sides.get(fighter.side, ()):
            sides[fighter.side].remove(fighter)
            if not sides[fighter.side]:
                del sides[fighter.side]
        self._forget(fighter)

    def _forget(self, fighter: FighterT) -> None:
        """What no longer holds, now that he has come or gone."""
        side, place = fighter.side, fighter.place
        own = self._seen.get(side)
        still_holds = own and (place in own.full) == (self.room_in(place, side) == 0)
        self._seen = {side: own} if own and still_holds else {}

    def _seen_by(self, side: int) -> _Seen:
        if seen := self._seen.get(side):
            return seen
        full = []
        foes: dict[str, list[Any]] = {}
        for place, sides in self._sides.items():
            for other, fighters in sides.items():
                if other != side:
                    foes[place] = foes[place] + fighters if place in foes else fighters
                elif (room := self.places[place].room) and len(fighters) >= room:
                    full.append(place)
        seen = self._seen[side] = _Seen(frozenset(full), frozenset(foes), foes, {})
        return seen

    def foes_in(self, place: str, side: int) -> Sequence[FighterT]:
        return self._seen_by(side).foes.get(place, ())

    def has_any(self, place: str, side: int) -> bool:
        return side in self._sides[place]

    def room_in(self, place: str, side: int) -> int | None:
        """How many more of a side it has room for."""
        room = self.places[place].room
        return room and max(0, room - len(self._sides[place].get(side, ())))

    def is_one_too_many(self, me: AnyFighter) -> bool:
        room, own = self.places[me.place].room, self._sides[me.place].get(me.side, ())
        return room is not None and len(own) > room and me in own

    def blocks(self, side: int) -> tuple[Names, Names]:
        """The places that are full for this side, and those that its foes stand in."""
        seen = self._seen_by(side)
        return seen.full, seen.held

    def is_beset(self, me: AnyFighter) -> bool:
        """Whether a foe is on him: in his place, and going for him hand to hand."""
        if me.hidden or me.out_of_melee:
            return False
        for side, fighters in self._sides[me.place].items():
            if side != me.side:
                for foe in fighters:
                    if foe.target == me.id and not foe.range and foe.may_attack:
                        return True
        return False

    def arrival_in(self, place: str) -> int:
        """Later than that of anyone who is there now."""
        return 1 + max([0, *map(_ARRIVAL, chain(*self._sides[place].values()))])

    def moves(self, me: AnyFighter, *, beset: bool | None = None) -> Mapping[str, Route]:
        """Where he can go if he does nothing else. `beset` may say how the round found him."""
        return self._routes(me, self._steps(me, beset=beset))

    def _steps(self, me: AnyFighter, *, beset: bool | None) -> int:
        beset = self.is_beset(me) if beset is None else beset
        return min(1, me.pace) if beset else me.pace

    def half_moves(self, me: AnyFighter, *, beset: bool | None = None) -> Mapping[str, Route]:
        """Where he can go and still act."""
        beset = self.is_beset(me) if beset is None else beset
        return self._routes(me, 0 if beset else me.pace // 2)

    def one_step(self, me: AnyFighter) -> list[str]:
        """The next places that are open to him, whatever his pace."""
        return [place for place, route in self._routes(me, 1).items() if route]

    def _routes(self, me: AnyFighter, steps: int) -> Mapping[str, Route]:
        if not steps or me.out_of_melee:
            return {me.place: ()}
        return self.charts[me.place].routes(self._leeway(me, steps))

    def _leeway(self, me: AnyFighter, steps: int) -> Leeway:
        seen = self._seen_by(me.side)
        barred = self._barred(me) if me.place in seen.held else NOWHERE
        return me.place, steps, seen.full, seen.held, barred

    def _barred(self, me: AnyFighter) -> Names:
        """The ways out that the foes in his place deny him."""
        foes, narrow = self.foes_in(me.place, me.side), self.places[me.place].room
        if any(foe.arrival < me.arrival for foe in foes):
            comrades = self._sides[me.place].get(me.side, ())
            if narrow or len(comrades) <= len(foes):
                return frozenset(self.places.keys() - {me.came_from})
        return frozenset(foe.came_from for foe in foes) if narrow else NOWHERE

    def in_range(self, me: AnyFighter, place: str, other: AnyFighter, paces: int) -> bool:
        """Whether he would reach the other from that place."""
        apart = me.out_of_melee or other.out_of_melee
        if not paces:
            return place == other.place and not (apart or (me.hidden and self._crowded(me, other)))
        steps = self.charts[me.place].by_missile[place].get(other.place)
        return steps is not None and (steps + 1 if apart else steps) * self._paces <= paces

    def _crowded(self, lurker: AnyFighter, other: AnyFighter) -> bool:
        """Whether his own side leaves him no room to come out and strike."""
        return other.side != lurker.side and other.place in self._seen_by(lurker.side).full

    def charge(
        self, me: AnyFighter, other: AnyFighter, paces: int, *, beset: bool | None = None
    ) -> Route | None:
        """The least that he must move to reach the other and still act. None if he cannot."""
        if other is me or self.in_range(me, me.place, other, paces):
            return ()
        if not paces:
            apart = me.out_of_melee or other.out_of_melee
            return None if apart else self.half_moves(me, beset=beset).get(other.place) or None
        for place, route in self.half_moves(me, beset=beset).items():
            if self.in_range(me, place, other, paces):
                return route
        return None

    def foes(self, me: AnyFighter, paces: int, *, nearest: bool = False) -> list[FighterT]:
        """Those whom he can reach and still act, by id, or those for whom he must move least."""
        seen = self._seen_by(me.side)
        if me.place in seen.held or me.out_of_melee:
            return self._foes(me, paces, nearest=nearest)
        # With no foe beside them, all of a side who stand together are alike.
        key = me.place, me.pace, paces, nearest
        if key not in seen.reached:
            seen.reached[key] = self._foes(me, paces, nearest=nearest)
        return seen.reached[key].copy()

    def _foes(self, me: AnyFighter, paces: int, *, nearest: bool) -> list[FighterT]:
        if not nearest:
            return self._foes_from(me, self.half_moves(me), paces)
        if found := self._foes_from(me, [me.place], paces):
            return found
        moves = self.half_moves(me)
        for steps in range(1, max(map(len, moves.values())) + 1):
            ring = [place for place, route in moves.items() if len(route) == steps]
            if found := self._foes_from(me, ring, paces):
                break
        return found

    def _foes_from(self, me: AnyFighter, places: Iterable[str], paces: int) -> list[FighterT]:
        found: list[FighterT] = []
        by_place = self._seen_by(me.side).foes
        groups: Iterable[list[FighterT]] = by_place.values()
        if not paces:
            groups = [by_place[place] for place in places if place in by_place]
        elif self._apart:
            groups = [*groups, *([foe] for foe in self._apart if foe.side != me.side)]
        for foes in groups:
            for place in places:
                if self.in_range(me, place, foes[0], paces):
                    found += foes
                    break
        found.sort(key=_ID)
        return found

    def towards(
        self, me: AnyFighter, goals: Names, *, shunning: bool = False, beset: bool | None = None
    ) -> Route:
        """The move that takes him nearest to a goal: round what blocks him, or else up to it.

        It is empty unless it takes him nearer. One who is `shunning` his foes goes round them.
        """
        if me.out_of_melee:
            return ()
        leeway = _, _, full, held, _ = self._leeway(me, self._steps(me, beset=beset))
        chart = self.charts[me.place]
        return chart.towards(leeway, goals, full | held if shunning else full)

    def is_at_exit(self, me: AnyFighter) -> bool:
        exits = self.charts[me.place].exits
        return not exits or me.place in exits or me.out_of_melee

    def way_out(self, me: AnyFighter, *, beset: bool | None = None) -> Route:
        return self.towards(me, self.charts[me.place].exits, shunning=True, beset=beset)

    def with_room(self, place: str, side: int) -> str:
        """That place, or if it is full the nearest that is not, for one who arrives."""
        full, held = self.blocks(side)
        steps = self.charts[place].walk_from(place)
        free = [name for name in steps if name not in full]
        return min(free, key=lambda name: (steps[name], name in held), default=place)

    def relation(self, attacker: AnyFighter, defender: AnyFighter, paces: int) -> Relation:
        behind = attacker.surprise in ("behind", "both")
        if not behind and attacker.place != defender.place:
            route = self.charge(attacker, defender, paces)
            if route:
                behind = self.charts[attacker.place].leads_behind(attacker.place, route)
        hiding = attacker.hidden or attacker.surprise in ("hiding", "both")
        if not paces:
            return Relation(False, False, behind, hiding) if behind or hiding else FACE_TO_FACE
        beset = not hiding and self.is_beset(attacker)
        return Relation(self.place_of(defender).cover, beset, behind, hiding)

    def place_of(self, fighter: AnyFighter) -> Place:
        return OPEN_GROUND if fighter.out_of_melee else self.places[fighter.place]

    def least_range(self, one: AnyFighter, other: AnyFighter) -> int | None:
        """The range that the two could close to, given time. None if nothing could reach."""
        chart = self.charts[one.place]
        mine, his = (self._roaming(f) & chart.places.keys() for f in (one, other))
        apart = one.out_of_melee or other.out_of_melee
        lines = [chart.by_missile[here].get(there) for here in mine for there in his]
        steps = min((line for line in lines if line is not None), default=None)
        return None if steps is None else (steps + 1 if apart else steps) * self._paces

    def _roaming(self, fighter: AnyFighter) -> set[str]:
        if fighter.out_of_melee or not fighter.pace:
            return {fighter.place}
        return set(self.charts[fighter.place].walk_from(fighter.place))

    def obstacle(self, me: AnyFighter, other: AnyFighter, paces: int) -> str:
        """Why he cannot reach the other and still act. It is empty if he can."""
        if self.charge(me, other, paces) is not None:
            return ""
        chart = self.charts[me.place]
        if paces:
            return "Out of range" if other.place in chart.by_missile[me.place] else "No clear shot"
        steps = chart.walk_from(me.place).get(other.place)
        if steps is None or me.out_of_melee or other.out_of_melee:
            return "No way across"
        reasons = {
            "You cannot move": not me.pace,
            "A foe is on you": self.is_beset(me),
            "Too far to charge": steps > me.pace // 2,
            "No room there": self.room_in(other.place, me.side) == 0,
        }
        return next((why for why, holds in reasons.items() if holds), "The way is blocked")
