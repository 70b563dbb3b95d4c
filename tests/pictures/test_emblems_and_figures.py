import re
from pathlib import Path
from random import Random

import pytest

from characters.pictures.emblems import EMBLEMS, guessed
from characters.pictures.figures import figure_of
from combat.rules.core.display import Part
from combat.rules.registry import SYSTEMS

DRAWINGS = Path(__file__).parents[2] / "static" / "img" / "emblems.svg"


def drawn(*labels):
    figure = figure_of([Part(str(key), label) for key, label in enumerate(labels)])
    return figure.plan.name, {region.part.label: region.shapes for region in figure.regions}


def test_each_emblem_is_drawn_and_the_samples_use_no_others():
    assert tuple(re.findall(r'(?m)^<g id="(\w+)"', DRAWINGS.read_text())) == EMBLEMS
    for samples in (system.samples for system in SYSTEMS.values()):
        assert {one.emblem for one in (*samples.party, *samples.bestiary)} <= {"", *EMBLEMS}


@pytest.mark.parametrize(
    ("name", "holds", "emblem"),
    [
        ("Giant rat 3", "Bite", "rat"),
        ("Goblin archer", "Bow", "goblin"),
        ("Bandit chief", "Axe", "chief"),
        ("Beatrice", "Long Sword (right arm) and Shield", "sword"),
        ("Oros", "Poleaxe", "axe"),
        ("Ratcliffe", "Crossbow", "archer"),
        ("Thing", "Bite", "wolf"),
        ("Shape", "Unarmed", "stranger"),
    ],
)
def test_an_emblem_is_guessed_from_the_name_and_then_the_weapon(name, holds, emblem):
    assert guessed(name, holds) == emblem


def test_a_hydra_has_three_necks_apart_and_no_legs():
    plan, shapes = drawn("Breast", "Great head", "Left head", "Right head", "Coils", "Tail")
    assert plan == "beast"
    assert [len(each) for each in shapes.values()] == [1] * 6
    assert len({shapes[f"{which} head"][0].transform for which in ("Great", "Left", "Right")}) == 3


def test_a_winged_man_stands_and_faces_the_reader():
    plan, shapes = drawn("Head", "Body", "Left arm", "Right arm", "Legs", "Wings")
    assert (plan, len(shapes["Wings"]), len(shapes["Legs"])) == ("upright", 2, 2)
    (right,), (left,) = shapes["Right arm"], shapes["Left arm"]
    assert (right.middle[0] < 60, right.transform, left.transform[:9]) == (True, "", "matrix(-1")


def test_every_location_of_any_body_is_drawn_once():
    chance = Random(1)
    words = ["Head", "Left wing", "Tail", "Coils", "Tentacle", "Arm", "Leg", "Foreleg", "Hind leg"]
    words += ["Back", "Belly", "Chest", "Rump", "Core"]
    for _ in range(1000):
        labels = chance.choices(words, k=chance.randint(1, 9))
        parts = [Part(str(key), label) for key, label in enumerate(labels)]
        regions = figure_of(parts).regions
        assert sorted(region.part.key for region in regions) == [part.key for part in parts]
        assert all(region.shapes for region in regions)
