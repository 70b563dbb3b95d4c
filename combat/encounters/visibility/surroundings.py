"""What lies around a player's own fighter: who is on him, and how far off each place is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from combat.encounters.visibility.viewer import Viewer
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.wording import counted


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
