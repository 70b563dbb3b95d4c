"""How a fighter left to himself uses the ground. His system has chosen what he would do."""

from collections.abc import Mapping
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.field.chart import Route

if TYPE_CHECKING:
    from combat.rules.core.actions import Action

_RANGE = attrgetter("loaded_range")
SAFE_DISTANCE = 2
"""In steps. Nobody on foot can charge so far."""


def use_ground(
    fight: AnyFight, me: AnyFighter, choice: Any, actions: Mapping[str, "Action"], *, sealed: bool
) -> Any:
    """A legal choice. Each move that it makes takes him nearer to what he wants."""
    action, other = actions[choice.action], fight.fighters.get(choice.target)
    if me.fleeing or action.gives_up:
        if _would_run(fight, me, choice.action) and actions["flee"].is_offered(fight, me):
            return choice.but(action="flee", target=0)
        if choice.action == "flee":
            return choice.but(action="yield", target=0)
    if other is None:
        return _seek(fight, me, choice) if choice.action == "wait" and not fight.decided else choice
    paces = action.range_for(me, choice)
    if other is me or (not paces and fight.reaches(me, other)):
        return choice
    route = fight.ground.charge(me, other, paces)
    if route is None:
        return _make_for(fight, me, other, choice) or _seek(fight, me, _idle(choice))
    if other.side == me.side:
        return choice
    if not route:
        return _take_aim(fight, me, other, paces, choice)
    if holds_his_ground(fight, me):
        return choice.but(hold=True) if sealed and not paces else _idle(choice)
    return _stop_short(fight, me, route[:-1], choice) or choice


def _take_aim(fight: AnyFight, me: AnyFighter, foe: AnyFighter, paces: int, choice: Any) -> Any:
    if place := _out_of_their_reach(fight, me, foe, paces):
        return _move(choice, place)
    return choice.but(step=step) if (step := better_stand(fight, me, foe, paces)) else choice


def _idle(choice: Any) -> Any:
    return choice.but(action="wait", target=0)


def _move(choice: Any, place: str) -> Any:
    return choice.but(action="move", target=0, place=place)


def _would_run(fight: AnyFight, me: AnyFighter, action: str) -> bool:
    """One who is beaten runs for an exit sooner than yield, if no foe is on him."""
    if me.fleeing or action == "flee":
        return True
    ground = fight.ground
    return bool(ground.charts[me.place].exits) and not ground.is_beset(me)


def _seek(fight: AnyFight, me: AnyFighter, idle: Any) -> Any:
    """With no foe in reach, he goes for the nearest."""
    ground = fight.ground
    full, held = ground.blocks(me.side)
    if me.place in held or not me.may_attack or holds_his_ground(fight, me):
        return idle
    chart = ground.charts[me.place]
    if paces := me.loaded_range:
        foes = {(f.place, f.out_of_melee): f for f in fight.foes_in_sight(me)}.values()
        stands = {p for p in chart.places for foe in foes if ground.in_range(me, p, foe, paces)}
        route = ground.towards(me, frozenset(stands))
        return _move(idle, route[-1]) if route else idle
    place = chart.nearest(me.place, held, full)
    if place is None:
        return idle
    foes_there = ground.foes_in(place, me.side)
    last = fight.fighters.get(me.target)
    return (
        _make_for(fight, me, last if last and last in foes_there else foes_there[0], idle) or idle
    )


def _make_for(fight: AnyFight, me: AnyFighter, other: AnyFighter, choice: Any) -> Any:
    route = () if other.out_of_melee else fight.ground.towards(me, frozenset([other.place]))
    if not route:
        return None
    if other.side == me.side:
        return _move(choice, route[-1])
    approach = choice.but(action="approach", target=0, toward=other.id)
    return _stop_short(fight, me, route[:-1], choice) or approach


def _stop_short(fight: AnyFight, me: AnyFighter, passed: Route, choice: Any) -> Any:
    """One who would rather be attacked does not walk through a narrow place."""
    if not passed:
        return None
    narrow = next((name for name in passed if fight.ground.places[name].room), None)
    return _move(choice, narrow) if narrow and _can_await(fight, me) else None


def holds_his_ground(fight: AnyFight, me: AnyFighter) -> bool:
    return _has_good_ground(fight, me) and _can_await(fight, me)


def _has_good_ground(fight: AnyFight, fighter: AnyFighter) -> bool:
    place = fight.ground.place_of(fighter)
    return bool(place.room or (place.cover and fighter.loaded_range))


def _can_await(fight: AnyFight, me: AnyFighter) -> bool:
    """Whether his foes are sure to come to him. It is never so for both sides at once."""
    if me.hidden:
        return False
    own = len(fight.in_sight(me.side))
    most = max([len(fight.in_sight(side)) for side in fight.standing if side != me.side], default=0)
    if own > most:
        return False
    foes = fight.foes_in_sight(me)
    if own == most and any(_has_good_ground(fight, foe) for foe in foes):
        return False
    near = fight.ground.field.chart.walk_from(me.place)
    return any(
        foe.place in near and foe.pace and not (foe.loaded_range or foe.fleeing or foe.out_of_melee)
        for foe in foes
    ) and not _comrades_need_him(fight, me)


def _comrades_need_him(fight: AnyFight, me: AnyFighter) -> bool:
    """They are fighting in the open, so that his foes have no call to come his way."""
    ground = fight.ground
    return not me.loaded_range and any(
        ground.has_any(place, me.side) and not ground.places[place].room
        for place in ground.blocks(me.side)[1]
    )


def _out_of_their_reach(fight: AnyFight, me: AnyFighter, foe: AnyFighter, paces: int) -> str:
    """Where a beset archer breaks away to. Any foe who can follow would leave him no shot."""
    ground = fight.ground
    if not ground.is_beset(me) or any(f.pace for f in ground.foes_in(me.place, me.side)):
        return ""
    held = ground.blocks(me.side)[1]
    free = (place for place in ground.moves(me) if place not in held)
    return next((place for place in free if ground.in_range(me, place, foe, paces)), "")


def better_stand(fight: AnyFight, me: AnyFighter, foe: AnyFighter, paces: int) -> str:
    """Where an archer steps before he shoots: into cover, or else further from a charge."""
    ground = fight.ground
    if not paces or me.hidden or ground.place_of(me).cover:
        return ""
    chart, moves = ground.charts[me.place], ground.half_moves(me)
    if len(moves) == 1:
        return ""
    _, held = ground.blocks(me.side)
    threats = [p for p in held if not all(map(_RANGE, ground.foes_in(p, me.side)))]
    steps = chart.on_foot(frozenset(threats))
    if steps.get(me.place, SAFE_DISTANCE) >= SAFE_DISTANCE and chart.cover.isdisjoint(moves):
        return ""

    def worth(name: str) -> tuple[bool, int]:
        return chart.places[name].cover, min(steps.get(name, SAFE_DISTANCE), SAFE_DISTANCE)

    stands = [
        name
        for name, route in moves.items()
        if not route or (name not in held and ground.in_range(me, name, foe, paces))
    ]
    best = max(stands, key=worth)
    return "" if best == me.place else best
