"""Where each place and way of a field is drawn. All measures are per cent of the drawing."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product
from math import dist, gcd
from random import Random

from combat.rules.field.battlefield import Battlefield, Place, Way

Point = tuple[float, float]
Pair = tuple[int, int]

TOO_CLOSE = 4
HEAT, MOST_WORK = 5, 150_000
GRIDS = ((1, 1), (2, 1), (3, 1), (2, 2), (3, 2), (3, 3), (4, 3), (4, 4), (5, 4))
"""Columns and rows. A row of more than three places leaves each too narrow, so it turns back."""
FREE_POINTS = tuple(product(range(10, 100, 20), range(10, 100, 20)))


@dataclass(frozen=True)
class Spot:
    place: Place
    index: int
    x: float
    y: float
    box: tuple[float, ...]
    """The left, top, right and bottom of the room that it may take. No two overlap."""
    ways: Sequence[tuple[str, Way]]
    """Each way out of it, after the name of the place at its other end."""


@dataclass(frozen=True)
class Link:
    way: Way
    ends: Pair
    """The indexes of its places."""
    start: Point
    end: Point


@dataclass(frozen=True)
class Layout:
    spots: Sequence[Spot]
    links: Sequence[Link]


def lay_out(field: Battlefield, *, stretch: bool = False) -> Layout:
    """Places keep their own x and y, unless `stretch` spreads them to fill the drawing."""
    index = {place.name: n for n, place in enumerate(field.places)}
    pairs = tuple((index[way.between[0]], index[way.between[1]]) for way in field.ways)
    points = _points(field.places, pairs)
    if stretch:
        points = list(zip(*map(_stretched, zip(*points, strict=True)), strict=True))
    points = [(round(x, 1), round(y, 1)) for x, y in points]
    ways: list[list[tuple[str, Way]]] = [[] for _ in points]
    for way, (a, b) in zip(field.ways, pairs, strict=True):
        ways[a].append((way.between[1], way))
        ways[b].append((way.between[0], way))
    boxes = _boxes(points)
    return Layout(
        [Spot(place, n, *points[n], boxes[n], ways[n]) for n, place in enumerate(field.places)],
        [
            Link(way, (a, b), points[a], points[b])
            for way, (a, b) in zip(field.ways, pairs, strict=True)
        ],
    )


def _points(places: Sequence[Place], pairs: tuple[Pair, ...]) -> list[Point]:
    placed: dict[int, Point] = {}
    for n, place in enumerate(places):
        if place.x is not None and place.y is not None:
            point = place.x, place.y
            if all(dist(point, other) >= TOO_CLOSE for other in placed.values()):
                placed[n] = point
    if not placed:
        return list(_on_a_grid(len(places), pairs))
    for n in range(len(places)):
        if n not in placed:
            joined = [placed[a + b - n] for a, b in pairs if n in (a, b) and a + b - n in placed]
            placed[n] = _free_point(list(placed.values()), joined)
    return [placed[n] for n in range(len(places))]


def _free_point(taken: Sequence[Point], joined: Sequence[Point]) -> Point:
    """Clear of the others if it can be, and then near those that it is joined to."""
    clear = 30

    def fault(point: Point) -> tuple[float, float]:
        nearest = min(dist(point, other) for other in taken)
        return -min(nearest, clear), sum(dist(point, other) for other in joined)

    return min(FREE_POINTS, key=fault)


def _stretched(values: Sequence[float]) -> list[float]:
    """The outermost stand half a gap from the edge, as they would on a grid."""
    least, spread = min(values), max(values) - min(values)
    lines = len({round((value - least) / 15) for value in values})
    if lines == 1:
        return [50 + value - least - spread / 2 for value in values]
    margin = 50 / lines
    return [margin + (value - least) / spread * (100 - 2 * margin) for value in values]


@lru_cache(maxsize=256)
def _on_a_grid(count: int, pairs: tuple[Pair, ...]) -> tuple[Point, ...]:
    """The smaller of the two grids that would do, unless the larger is much the tidier."""
    grids = [(columns, rows) for columns, rows in GRIDS if columns * rows >= count][:2]
    tidied = {grid: _tidied(count, pairs, *grid) for grid in grids}
    columns, rows = min(grids, key=lambda g: _untidiness(tidied[g], pairs) + g[0] * g[1] / 2)
    return tuple(
        ((column + 0.5) * 100 / columns, (row + 0.5) * 100 / rows)
        for column, row in tidied[columns, rows]
    )


def _tidied(count: int, pairs: Sequence[Pair], columns: int, rows: int) -> list[Pair]:
    """Winds them along the rows as they would be walked, then anneals: the same way each time."""
    winding = [
        (columns - 1 - column if row % 2 else column, row)
        for row in range(rows)
        for column in range(columns)
    ]
    walk = _walked(count, pairs)
    cells = [winding[walk.index(n)] for n in range(count)] + winding[count:]
    best, chance = cells[:count], Random(0)
    least = last = _untidiness(cells, pairs)
    swaps = min(30 * count**2, MOST_WORK // (len(pairs) + 1))
    for left in range(swaps, 0, -1):
        if least == len(pairs):
            break
        a, b = chance.randrange(count), chance.randrange(len(cells))
        cells[a], cells[b] = cells[b], cells[a]
        now = _untidiness(cells, pairs)
        if now > last + chance.expovariate(swaps / left / HEAT):
            cells[a], cells[b] = cells[b], cells[a]
        elif (last := now) < least:
            best, least = cells[:count], now
    return best


def _walked(count: int, pairs: Sequence[Pair]) -> list[int]:
    """Depth first, from a dead end if there is one."""
    joined = [[a + b - n for a, b in pairs if n in (a, b)] for n in range(count)]
    walk: list[int] = []
    ahead = sorted(range(count), key=lambda n: len(joined[n]) != 1)
    while ahead:
        if (n := ahead.pop(0)) not in walk:
            walk.append(n)
            ahead[:0] = joined[n]
    return walk


def _untidiness(cells: Sequence[Pair], pairs: Sequence[Pair]) -> int:
    """Ways should be short, cross nowhere, and above all not pass through a third cell."""
    total, middles = 0, set()
    for a, b in pairs:
        (ax, ay), (bx, by) = cells[a], cells[b]
        total += (ax - bx) ** 2 + (ay - by) ** 2 + 8 * (gcd(ax - bx, ay - by) - 1)
        middles.add((ax + bx, ay + by))
    return total + 3 * (len(pairs) - len(middles))


def _boxes(points: Sequence[Point]) -> list[tuple[float, ...]]:
    """Nearest first, any two whose boxes overlap are parted half way between them."""
    boxes: list[list[float]] = [[0, 0, 100, 100] for _ in points]
    twos = combinations(range(len(points)), 2)
    for two in sorted(twos, key=lambda two: dist(points[two[0]], points[two[1]])):
        one, other = (boxes[n] for n in two)
        if all(one[axis] < other[axis + 2] and other[axis] < one[axis + 2] for axis in (0, 1)):
            (ax, ay), (bx, by) = (points[n] for n in two)
            axis = int(abs(ay - by) > abs(ax - bx))
            (low, first), (high, second) = sorted((points[n][axis], n) for n in two)
            middle = round((low + high) / 2, 1)
            boxes[first][axis + 2] = min(boxes[first][axis + 2], middle)
            boxes[second][axis] = max(boxes[second][axis], middle)
    return [tuple(box) for box in boxes]
