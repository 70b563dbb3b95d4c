"""Making the move that a choice calls for: a charge, a step, or the whole of his pace."""

from collections.abc import Mapping
from copy import copy
from dataclasses import replace
from typing import Any, TypeVar

from combat.rules.core.actions import Action, ActionChoice
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.table import AnyTable, EventT
from combat.rules.field.chart import Route
from combat.rules.field.events import (
    Gait,
    Goes,
    HeldUp,
    LotsDrawn,
    NowhereToGo,
    OutOfReach,
    StopsRunning,
)
from combat.rules.odds.exact import ExactTable

ChoiceT = TypeVar("ChoiceT", bound=ActionChoice)
Lots = tuple[int, ...]
"""Fighters' ids, in the order in which they move."""


def go(table: AnyTable, me: AnyFighter, route: Route, how: Gait = "moves", foe: int = 0) -> None:
    if route:
        chart = table.fight.ground.field.chart_from(me.place)
        behind = how != "is_pushed" and chart.leads_behind(me.place, route)
        table.tell(Goes(me.id, route[-1], (me.place, *route)[-2], how, behind, foe))


def fall_back(table: AnyTable, me: AnyFighter, away_from: AnyFighter | None = None) -> None:
    """One step to a place with no foe in it, if there is one: the way he came, for choice.

    With `away_from` he is pushed, and needs no pace of his own.
    """
    fight = table.fight
    if fight.field is None or not (me.pace or away_from):
        return
    ground, chart = fight.ground, fight.field.chart_from(me.place)
    held = ground.blocks(me.side)[1]
    steps = chart.on_foot(frozenset([away_from.place]) if away_from else held)
    here = steps.get(me.place, 0)
    free = [p for p in ground.one_step(me) if p not in held and steps.get(p, here + 1) > here]
    if away_from and away_from.place == me.place:
        free = [place for place in free if place != away_from.came_from]
    if free:
        place = me.came_from if me.came_from in free else free[0]
        go(table, me, (place,), "is_pushed" if away_from else "falls_back")
    elif away_from:
        table.tell(NowhereToGo(me.id))


def spend_action_moving(
    table: AnyTable, me: AnyFighter, action: Action, choice: Any, *, beset: bool | None = None
) -> bool:
    """Whether he could."""
    fight, ground = table.fight, table.fight.ground
    beset = ground.is_beset(me) if beset is None else beset
    other = fight.fighters.get(choice.toward) if action.key == "approach" else None
    how: Gait = "breaks_away" if beset else "moves"
    if action.key == "flee":
        route, how = ground.way_out(me, beset=beset), "runs"
    elif other:
        route, how = ground.towards(me, frozenset([other.place]), beset=beset), "approaches"
        if other.side != me.side and not me.hidden:
            action.turn_to(table, me, other.id)
    else:
        route = ground.moves(me, beset=beset).get(choice.place, ())
    go(table, me, route, how, other.id if other else 0)
    return bool(route)


def move_and_act(
    table: AnyTable, me: AnyFighter, action: Action, choice: Any, *, beset: bool | None = None
) -> None:
    """The half of his pace that goes with an action."""
    fight, ground = table.fight, table.fight.ground
    if me.fleeing:
        table.tell(StopsRunning(me.id))
    other, route = fight.fighters.get(choice.target), None
    if choice.step:
        route = ground.half_moves(me, beset=beset).get(choice.step)
    elif other and other.place != me.place and not choice.hold:
        route = ground.charge(me, other, action.range_for(me, choice), beset=beset)
    if route:
        hostile = other is not None and other.side != me.side
        action.begin(table, me, choice.target if hostile else 0, leaving=True)
        charges = hostile and not action.range_for(me, choice)
        go(table, me, route, "charges" if charges else "moves", choice.target)


def is_in_reach(fight: AnyFight, me: AnyFighter, action: Action, choice: Any) -> bool:
    """Whether he is where his choice needs him to be."""
    other = fight.fighters.get(choice.target)
    if other is None or (other.place == me.place and not (me.out_of_melee or other.out_of_melee)):
        return True
    return fight.reaches(me, other, action.range_for(me, choice))


class SealedMoves:
    """The moves of a simultaneous round. They are made before the blows, bar leaving a foe."""

    def __init__(self, table: AnyTable, actions: Mapping[str, Action], lots: Lots = ()) -> None:
        """Odds give the `lots`, which are otherwise drawn."""
        self._table, self._actions, self._lots = table, actions, lots
        self._breaking_away: list[tuple[AnyFighter, Any]] = []

    def make(self, declared: dict[Any, ChoiceT]) -> dict[Any, ChoiceT]:
        """What each is left to do. Whoever spent his action moving is left with "move"."""
        fight = self._table.fight
        if fight.field is None:
            return declared
        if not (involved := self.involved(declared)):
            return declared
        beset = {me: fight.ground.is_beset(me) for me in involved}
        started = {me: me.place for me in involved}
        left = dict(declared)
        for me in self._in_order(involved):
            choice = involved[me]
            action = self._actions[choice.action]
            if not action.is_a_move(fight, me):
                move_and_act(self._table, me, action, choice, beset=beset[me])
                if _wants_room(fight, me):
                    action.begin(self._table, me)
                continue
            left[me] = _spent(choice)
            if beset[me]:
                self._breaking_away.append((me, choice))
            elif not spend_action_moving(self._table, me, action, choice, beset=False):
                self._hold_up(me, choice)
        for me in [me for me in involved if self._falls_short(me, left[me])]:
            free = not (beset[me] or fight.ground.is_beset(me)) and me.place == started[me]
            left[me] = self._make_do(me, left[me], free=free)
        return left

    def involved(self, declared: Mapping[Any, ChoiceT]) -> dict[Any, ChoiceT]:
        """Those who move, and those who may have to follow one of them."""
        able = {me: choice for me, choice in declared.items() if me.active}
        if not (moving := {me.id for me, choice in able.items() if self._moves(me, choice)}):
            return {}
        return {me: c for me, c in able.items() if me.id in moving or c.target in moving}

    def finish(self) -> None:
        """Once the blows have landed."""
        for me, choice in self._breaking_away:
            if me.active:
                action = self._actions[choice.action]
                if not spend_action_moving(self._table, me, action, choice, beset=True):
                    self._hold_up(me, choice)

    def _hold_up(self, me: AnyFighter, choice: Any) -> None:
        """Unless the one whom he made for has come to him."""
        other = self._table.fight.fighters.get(choice.toward)
        if other is None or other.place != me.place:
            self._table.tell(HeldUp(me.id))

    def _moves(self, me: AnyFighter, choice: Any) -> bool:
        action = self._actions[choice.action]
        if action.is_a_move(self._table.fight, me) or _wants_room(self._table.fight, me):
            return True
        return bool(choice.step or me.fleeing) or self._falls_short(me, choice)

    def _falls_short(self, me: AnyFighter, choice: Any) -> bool:
        return not is_in_reach(self._table.fight, me, self._actions[choice.action], choice)

    def _in_order(self, choices: Mapping[AnyFighter, Any]) -> list[AnyFighter]:
        """By lot, but each after the one whom he is going for, so that he follows him."""
        table, by_id = self._table, {me.id: me for me in choices}
        drawn = self._lots or tuple(sorted(by_id, key=lambda _: table.lot()))
        told = table.tell(LotsDrawn(0, drawn)).order if len(drawn) > 1 else drawn
        order: list[AnyFighter] = []
        for first in (*told, *drawn):
            chain, id_ = [], first
            while me := by_id.pop(id_, None):
                chain.append(me)
                id_ = 0 if choices[me].hold else choices[me].target or choices[me].toward
            order += reversed(chain)
        return order

    def _make_do(self, me: AnyFighter, choice: ChoiceT, *, free: bool) -> ChoiceT:
        """His foe is out of reach. He meets whoever came if he held his ground, or follows."""
        table, fight, action = self._table, self._table.fight, self._actions[choice.action]
        if choice.hold:
            came = fight.ground.foes_in(me.place, me.side)
            if came:
                return choice.but(target=came[0].id)
            return choice.but(action="wait", target=0)
        other = fight.fighters[choice.target]
        action.begin(table, me, other.id if other.side != me.side else 0)
        melee = not action.range_for(me, choice)
        no_room = melee and fight.ground.room_in(other.place, me.side) == 0
        table.tell(OutOfReach(me.id, other.id, no_room))
        if free and melee:
            route = fight.ground.towards(me, frozenset([other.place]), beset=False)
            go(table, me, route, "follows", other.id)
        return _spent(choice)


def _wants_room(fight: AnyFight, me: AnyFighter) -> bool:
    """If he shows himself, he takes his chance of it with those who are coming in."""
    return me.hidden and fight.place_of(me).room is not None


def _spent(choice: ChoiceT) -> ChoiceT:
    return choice.but(action="move", target=0)


class _Supposing(ExactTable[Any, Any]):
    def tell(self, event: EventT) -> EventT:
        event.apply(self.fight)
        return event


def after_moves(
    fight: AnyFight,
    choices: Mapping[int, ChoiceT],
    actions: Mapping[str, Action],
    *,
    sealed: bool,
    lots: Lots = (),
) -> tuple[AnyFight, dict[int, ChoiceT]]:
    """For odds: a copy of the fight with these fighters' moves made, and what each has left to do.

    In a `sealed` round one who leaves a foe is still there.
    """
    if fight.field is None:
        return fight, dict(choices)
    copies = {id_: copy(fight.fighters[id_]) for id_ in choices}
    table = _Supposing(replace(fight, fighters=fight.fighters | copies), {})
    moves = SealedMoves(table, actions, lots)
    left = moves.make({copies[id_]: choice for id_, choice in choices.items()})
    if not sealed:
        moves.finish()
    return table.fight, {me.id: choice.but(step="") for me, choice in left.items()}
