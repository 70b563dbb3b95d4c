"""The controls that a field adds to the question of what to do."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.wording import counted
from combat.rules.field.battlefield import Place
from combat.rules.prompts.controls import Allowed, Option, Pick, Tick, When

if TYPE_CHECKING:
    from combat.rules.core.actions import Action


def approachable(fight: AnyFight, me: AnyFighter) -> list[AnyFighter]:
    """Foes who stand and friends who have fallen, if a move would take him nearer."""
    ground = fight.ground
    fallen = [ally for ally in fight.allies(me) if ally.down and not ally.dead]
    others = [f for f in (*fight.foes_in_sight(me), *fallen) if not f.out_of_melee]
    nearer = {p for p in {f.place for f in others} if ground.towards(me, frozenset([p]))}
    return [other for other in others if other.place in nearer]


def field_controls(
    fight: AnyFight, me: AnyFighter, offered: Sequence["Action"], *, sealed: bool
) -> Iterator[Pick | Tick]:
    ground, keys = fight.ground, [action.key for action in offered]
    if "move" in keys:
        moves = [(name, route) for name, route in ground.moves(me).items() if route]
        places = [
            Option(name, name, _note(ground.field.named[name], len(route)), once=True)
            for name, route in moves
        ]
        yield Pick("place", "Go to", places, when=[{"action": ["move"]}])
    if "approach" in keys:
        others = [fight.option(other.id, other.place) for other in approachable(fight, me)]
        yield Pick("toward", "Make for", others, when=[{"action": ["approach"]}])
    if steps := list(_steps(fight, me, offered)):
        yield Pick("step", "First go to", [Option("", "Stay here"), *steps], minor=True)
    if sealed and (charges := list(_charges(fight, me, offered))):
        note = "Do not charge, and strike whoever comes"
        plain = not ground.place_of(me).room
        yield Tick("hold", "Hold your ground", note, once=True, when=charges, minor=plain)


def _note(place: Place, steps: int) -> str:
    marks = {"cover": place.cover, "rough": place.rough, "tight": place.tight, "exit": place.exit}
    return ", ".join([counted(steps, "step"), *(mark for mark, has in marks.items() if has)])


def _case(action: "Action", means: str, targets: Sequence[AnyFighter]) -> dict[str, Allowed]:
    case: dict[str, Allowed] = {"action": [action.key], "target": [each.id for each in targets]}
    return case | {action.means: [means]} if action.means else case


def _steps(fight: AnyFight, me: AnyFighter, offered: Sequence["Action"]) -> Iterator[Option]:
    """Each place that he can go to first, for the actions that still work from there."""
    ground = fight.ground
    moves = [(name, route) for name, route in ground.half_moves(me).items() if route]
    if not moves:
        return
    anywhere: Allowed = [action.key for action in offered if action.allows_step]
    shots = [
        (action, means, paces, targets)
        for action in offered
        for means, targets in action.uses(fight, me).items()
        if targets and (paces := action.range(me, means))
    ]
    for name, route in moves:
        when: When = [{"action": anywhere}] if anywhere else []
        for action, means, paces, targets in shots:
            if reached := [t for t in targets if t is me or ground.in_range(me, name, t, paces)]:
                when.append(_case(action, means, reached))
        if when:
            note = _note(ground.field.named[name], len(route))
            yield Option(name, name, note, when=when, once=True)


def _charges(
    fight: AnyFight, me: AnyFighter, offered: Sequence["Action"]
) -> Iterator[dict[str, Allowed]]:
    if away := [foe for foe in fight.foes(me) if foe.place != me.place]:
        for action in offered:
            if action.key == "attack":
                close = [means for means in action.choices(me) if not action.range(me, means)]
                yield from (_case(action, means, away) for means in close)
