"""Counting blows, and laying out the chart."""

import pytest

from combat.encounters.recap.blow_counts import BlowCount, count_blows
from combat.encounters.recap.cards import Boxes, boxes
from combat.encounters.recap.chart import chart
from combat.encounters.recap.course import Course, Glimpse, courses, falls
from combat.rules.core.common_events import Leaves
from combat.rules.core.display import Gauge, Harm
from combat.rules.live.record import LogEntry, StoredEvent
from combat.rules.systems.chimera import events as chimera
from combat.rules.systems.jorune import events as jorune
from combat.rules.systems.stance import events as stance
from combat.rules.systems.therion import events as therion
from combat.rules.systems.wheel import events as wheel


def count(*events):
    return count_blows(LogEntry(StoredEvent.of(event), 3) for event in events)


# Fighter 1 misses 2 (where blows can miss), hits him harmlessly, wounds him and fells him.
BLOWS = {
    "jorune": [
        jorune.Blow(2, "", "none", "", by=1),
        *(jorune.Blow(2, "body", grade, "cuts", by=1) for grade in ("none", "minor", "death")),
    ],
    "wheel": [
        wheel.Misses(1, 2, "Axe", False),
        *(wheel.Damaged(2, damage, "Axe", 1) for damage in (0, 5, 95)),
        wheel.Falls(2),
    ],
    "stance": [
        stance.Struck(2, "head", "Head", tier, False, fate, 0, "Axe", 1)
        for tier, fate in ((0, ""), (2, ""), (5, "dead"))
    ],
    "chimera": [
        chimera.Misses(1, 2, "Mace"),
        *(chimera.Struck(2, severity, severity > 5, "Mace", by=1) for severity in (0, 1, 9)),
        chimera.Saves(2, "dying"),
        chimera.Becomes(2, "dead"),
    ],
    "therion": [
        therion.Misses(1, 2, "Axe"),
        *(therion.Damaged(2, n, n, "falls" * (n > 5), None, "Axe", 1) for n in (0, 3, 9)),
        therion.Damaged(2, 1, 1, "dies", None, "bleeding"),
    ],
}


@pytest.mark.parametrize("system", BLOWS)
def test_blows_are_counted_for_attacker_and_defender(system):
    counts = count(*BLOWS[system])
    assert counts[1] == BlowCount(
        struck=3 if system == "stance" else 4, landed=3, dealt=2, felled=1
    )
    assert counts[2] == BlowCount(taken=2, fell=3)


def test_two_mortal_blows_at_once_fell_one_foe():
    counts = count(*(jorune.Blow(3, "head", "death", "cuts", by=by) for by in (1, 2)))
    assert (counts[1].felled, counts[2].felled, counts[3].taken) == (1, 0, 2)


@pytest.mark.parametrize("end", [Leaves(2, "fled"), therion.Damaged(2, 9, 9, "falls", 1, "a pit")])
def test_nobody_is_credited_with_a_flight_or_a_mishap(end):
    assert count(therion.Damaged(2, 3, 3, "", None, "Axe", 1), end)[1].felled == 0


def test_strength_counts_those_standing_by_how_hurt_they_look():
    fit, hurt = Glimpse(0, "fit", Harm.NONE), Glimpse(0, "hurt", Harm.LIGHT)
    worse, fled = Glimpse(0, "hurt", Harm.SERIOUS), Glimpse(0, "fled", Harm.NONE)
    moments = [{1: fit, 2: fit}, {1: hurt, 2: worse}, {1: fled, 2: worse}, {1: fled, 2: worse}]
    assert courses(moments, ["Us"]) == [Course(0, "Us", [2, 1.25, 0.5, 0.5], [2, 2, 1, 1])]
    assert falls(moments) == {1: 2}


def test_the_chart_runs_from_the_top_left_and_stays_sparse_in_a_long_fight():
    short = chart([Course(0, "Us", [4, 3, 0], [4, 3, 0])])
    assert short.traces[0].points == [(0, 0), (50, 25), (100, 100)]
    long = chart([Course(0, "Us", [93] * 301, [93] * 301)])
    assert [round_ for round_, _ in long.rounds] == list(range(0, 301, 50))
    assert [level for level, _ in long.levels] == list(range(0, 101, 20))
    assert chart([]) is None


def test_a_long_gauge_has_boxes_worth_several_points():
    assert boxes(Gauge("Hit points", 7, 12)) == Boxes(number=12, ticked=5, worth=1)
    assert boxes(Gauge("Hit points", -3, 12)) == Boxes(number=12, ticked=12, worth=1)
    assert boxes(Gauge("Health", 88, 100)) == Boxes(number=20, ticked=2, worth=5)
