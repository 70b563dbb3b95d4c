"""Distances and routes on a field, whoever stands on it."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from combat.rules.field.battlefield import Place, Way

Route = tuple[str, ...]
"""The places that he enters, in order. It is empty if he stays where he is."""
Names = frozenset[str]
NOWHERE: Names = frozenset()
Leeway = tuple[str, int, Names, Names, Names]
"""Where he starts, his steps, and the places that are closed, that stop him, and that are barred.

He enters none that is closed, passes none that stops him, and does not leave his start for any
that is barred.
"""


class Chart:
    """It keeps what it works out, since a forecast asks the same thousands of times."""

    def __init__(self, places: Iterable["Place"], ways: Iterable["Way"]) -> None:
        self.places = {place.name: place for place in places}
        self.walks: dict[str, dict[str, Way]] = {name: {} for name in self.places}
        lines: dict[str, dict[str, Way]] = {name: {} for name in self.places}
        for way in ways:
            one, other = way.between
            if one in self.places and other in self.places:
                if way.kind != "gap":
                    self.walks[one][other] = self.walks[other][one] = way
                if way.kind != "door":
                    lines[one][other] = lines[other][one] = way
        self.by_missile = {name: _steps(lines, [name], NOWHERE) for name in self.places}
        """From each place, the steps to each that can be shot at."""
        self.exits = frozenset(name for name, place in self.places.items() if place.exit)
        self.cover = frozenset(name for name, place in self.places.items() if place.cover)
        self._rough = frozenset(name for name, place in self.places.items() if place.rough)
        self._on_foot: dict[tuple[Names, Names], dict[str, int]] = {}
        self._routes: dict[Leeway, dict[str, Route]] = {}
        self._towards: dict[tuple[Leeway, Names, Names], Route] = {}
        self._nearest: dict[tuple[str, Names, Names], str | None] = {}

    def on_foot(self, goals: Names, closed: Names = NOWHERE) -> Mapping[str, int]:
        """The steps to the nearest goal, from each place that has a way to one."""
        if (goals, closed) not in self._on_foot:
            starts = [name for name in self.places if name in goals and name not in closed]
            self._on_foot[goals, closed] = _steps(self.walks, starts, closed)
        return self._on_foot[goals, closed]

    def walk_from(self, name: str) -> Mapping[str, int]:
        return self.on_foot(frozenset([name]))

    def nearest(self, start: str, goals: Names, closed: Names) -> str | None:
        """The nearest goal by a way that is not closed, or failing that by any way."""
        key = start, goals, closed
        if key not in self._nearest:
            steps = self.on_foot(frozenset([start]), closed - {start})
            if goals.isdisjoint(steps):
                steps = self.walk_from(start)
            self._nearest[key] = next((name for name in steps if name in goals), None)
        return self._nearest[key]

    def towards(self, leeway: Leeway, goals: Names, shunned: Names) -> Route:
        """The route that ends nearest to a goal: round what is shunned, or else up to it."""
        key = leeway, goals, shunned
        if key not in self._towards:
            start, routes = leeway[0], self.routes(leeway)
            steps = self.on_foot(goals, shunned - {start})
            if start not in steps:
                steps = self.on_foot(goals)
            best = min(routes, key=lambda place: steps.get(place, len(self.places)))
            self._towards[key] = routes[best] if start in steps else ()
        return self._towards[key]

    def routes(self, leeway: Leeway) -> Mapping[str, Route]:
        """Every place that one move can end in, nearest first, beginning with its start."""
        if leeway not in self._routes:
            start, steps, closed, stops, barred = leeway
            found: dict[str, Route] = {start: ()}
            to_leave = [start]
            for here in to_leave:
                shut = closed | barred if here == start else closed
                for there in self.walks[here] if len(found[here]) < steps else ():
                    if there not in found and there not in shut:
                        found[there] = (*found[here], there)
                        if there not in stops and there not in self._rough:
                            to_leave.append(there)
            self._routes[leeway] = found
        return self._routes[leeway]

    def leads_behind(self, start: str, route: Route) -> bool:
        legs = zip((start, *route), route, strict=False)
        return any(self.walks[here][there].behind for here, there in legs)


def _steps(ways: Mapping[str, Iterable[str]], starts: list[str], closed: Names) -> dict[str, int]:
    steps = dict.fromkeys(starts, 0)
    to_leave = list(starts)
    for here in to_leave:
        for there in ways[here]:
            if there not in steps and there not in closed:
                steps[there] = steps[here] + 1
                to_leave.append(there)
    return steps
