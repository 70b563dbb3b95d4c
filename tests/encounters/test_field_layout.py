"""Where the places of a field are drawn."""

from itertools import combinations, pairwise
from math import dist
from random import Random

import pytest

from combat.encounters.field_layout import lay_out
from combat.rules.field.battlefield import Battlefield


def field_of(points, pairs):
    places = [
        {"name": f"P{n}"} | ({"x": p[0], "y": p[1]} if p else {}) for n, p in enumerate(points)
    ]
    return Battlefield(places=places, ways=[{"between": (f"P{a}", f"P{b}")} for a, b in pairs])


@pytest.mark.parametrize("stretch", [False, True])
def test_each_place_lies_in_a_box_of_its_own(stretch):
    chance = Random(1)
    for _ in range(150):
        count = chance.randint(1, 16)
        points = [(50, 50)] + [
            chance.choice([None, (50, 50), (chance.randint(0, 100), chance.randint(0, 100))])
            for _ in range(count - 1)
        ]
        spots = lay_out(field_of(points, pairwise(range(count))), stretch=stretch).spots
        for spot in spots:
            left, top, right, bottom = spot.box
            assert 0 <= left <= spot.x <= right <= 100
            assert 0 <= top <= spot.y <= bottom <= 100
            assert left < right
            assert top < bottom
        for one, other in combinations([spot.box for spot in spots], 2):
            assert any(one[n + 2] <= other[n] or other[n + 2] <= one[n] for n in (0, 1))


def test_a_place_stays_where_the_gm_put_it_and_a_new_one_comes_beside_its_neighbour():
    spots = lay_out(field_of([(5, 10), (90, 90), None], [(1, 2)])).spots
    first, second, new = [(spot.x, spot.y) for spot in spots]
    assert (first, second) == ((5, 10), (90, 90))
    assert 20 < dist(new, second) < dist(new, first)


@pytest.mark.parametrize("count", [2, 3, 6, 11, 16])
def test_a_chase_is_drawn_with_each_place_next_to_the_last_in_whatever_order_it_is_given(count):
    order = Random(count).sample(range(count), count)
    layout = lay_out(field_of([None] * count, pairwise(order)))
    columns, rows = (sorted({getattr(spot, axis) for spot in layout.spots}) for axis in "xy")
    for link in layout.links:
        (x1, y1), (x2, y2) = link.start, link.end
        assert (
            abs(columns.index(x1) - columns.index(x2)) + abs(rows.index(y1) - rows.index(y2)) == 1
        )
