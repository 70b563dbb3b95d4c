"""What lies around a player's own fighter: who is on him, and how far off each place is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from combat.encounters.visibility.board import Side
from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.common_events import counted
from combat.rules.core.field import Place
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter


@dataclass(frozen=True)
class Surroundings:
    foes: Sequence[int]
    """Those in sight who are going for him, hand to hand or with missiles."""
    distances: Mapping[str, str]
    """In words, by each place that he knows of, nearest first. Empty with no field."""


def surroundings(viewer: Viewer) -> dict[int, Surroundings]:
    """By each of his own fighters."""
    fight = viewer.loaded.fight
    own = (fight.fighters[id_] for id_ in viewer.own)
    return {me.id: Surroundings(_foes_on(fight, me), _distances(fight, me)) for me in own}


def sides_by_place(viewer: Viewer, sides: Sequence[Side]) -> list[tuple[Place, list[Side]]]:
    """Each place that has been found, with those of each side who are in it."""
    fight = viewer.loaded.fight

    def within(place: Place, side: Side) -> Side:
        there = [one for one in side.fighters if fight.fighters[one.id].place == place.name]
        return replace(side, fighters=there)

    return [
        (place, [there for side in sides if (there := within(place, side)).fighters])
        for place in (fight.field.chart.places.values() if fight.field else ())
    ]


def _foes_on(fight: AnyFight, me: AnyFighter) -> list[int]:
    foes = fight.foes_in_sight(me) if me.active else ()
    return [foe.id for foe in foes if foe.target == me.id and (foe.range or fight.reaches(foe, me))]


def _distances(fight: AnyFight, me: AnyFighter) -> dict[str, str]:
    if fight.field is None:
        return {}
    chart = fight.field.chart_from(me.place)
    walks, shots = chart.walk_from(me.place), chart.by_missile[me.place]

    def in_words(place: str) -> str:
        if place in walks:
            return counted(walks[place], "step") if walks[place] else "Here"
        return f"{counted(shots[place], 'step')}, across a gap" if place in shots else "Cut off"

    def steps(place: str) -> int:
        return walks.get(place, shots.get(place, len(chart.places)))

    return {place: in_words(place) for place in sorted(chart.places, key=steps)}
