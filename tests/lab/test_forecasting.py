"""Forecasts of fights whose ends can be worked out by hand."""

import json
from collections import Counter
from copy import deepcopy
from dataclasses import replace

import pytest

from combat.lab.experiments import ready_made
from combat.lab.setups import with_each
from combat.rules.forecast.estimates import mean, percentile, share
from combat.rules.forecast.setup import Tally
from combat.rules.forecast.simulate import play, play_on
from combat.rules.queries.answers import answer_forecasts, asked
from combat.rules.registry import SYSTEMS

every_system = pytest.mark.parametrize("system", SYSTEMS.values(), ids=SYSTEMS)


def forecast(system, fights=400, **question):
    return answer_forecasts(json.dumps({"system": system, "fights": fights, **question}).encode())


def frail(chance, **entry):
    """A Therion fighter who falls to any hit, and hits his like so many times in a hundred."""
    return {"sheet": {"hit_points": 1, "base_chance": chance}, "tactic": "aggressive", **entry}


def test_a_duel_of_single_hits_is_won_as_the_sums_say():
    answer = forecast("therion", 4000, sides={"Keen": [frail(50)], "Dull": [frail(25)]})
    # Each goes first half the time, and a round passes without a hit 3 times in 8.
    first, second = 0.5 / (5 / 8), 0.75 * 0.5 / (5 / 8)
    assert answer["wins"]["Keen"] == pytest.approx((first + second) / 2, abs=0.025)
    assert answer["rounds"]["mean"] == pytest.approx(8 / 5, abs=0.05)
    assert answer["rounds"]["spread"]["1"] == pytest.approx(5 / 8, abs=0.025)
    keen, dull = answer["fighters"]
    assert keen["risks"]["put_out"] == keen["risks"]["lastingly_wounded"] == answer["wins"]["Dull"]
    assert dull["risks"]["put_out"] == answer["wins"]["Keen"]


def test_the_fallen_bleed_to_death_after_the_fight_if_nobody_can_tend_them():
    answer = forecast("therion", 20, sides={"Sure": [frail(100)], "Doomed": [frail(0)]})
    assert answer["rounds"]["spread"] == {"1": 1}
    assert [fighter["risks"]["killed"] for fighter in answer["fighters"]] == [0, 1]


def test_an_old_wound_is_not_a_new_one():
    scarred = {"sheet": {"base_chance": 100}, "state": {"lost": 3}, "tactic": "aggressive"}
    answer = forecast("therion", 20, sides={"Scarred": [scarred], "Harmless": [frail(0)]})
    assert answer["fighters"][0]["risks"]["lastingly_wounded"] == 0


def test_a_stalemate_is_a_draw_after_a_hundred_rounds():
    walled = {"sheet": {"armour": "Full plate"}, "tactic": "aggressive"}
    answer = forecast("therion", 30, sides={"One": [walled], "Other": [walled]})
    assert (answer["draws"], answer["undecided"], answer["rounds"]["mean"]) == (1, 1, 100)


def test_a_fight_too_long_to_finish_is_undecided():
    endless = {"sheet": {"hit_points": 9999}, "tactic": "aggressive"}
    answer = forecast("therion", 3, sides={"One": [endless], "Other": [endless]})
    assert (answer["wins"], answer["undecided"]) == ({"One": 0, "Other": 0}, 1)


def test_it_is_a_draw_when_nobody_is_left():
    glass = {"sheet": {"weapon": "Sabre", "skills": {"Blades": 60}, "health": 1}}
    glass["state"] = {"unaware": True}
    answer = forecast("wheel", 20, sides={"One": [glass], "Other": [glass]})
    assert (answer["draws"], answer["undecided"], answer["rounds"]["mean"]) == (1, 0, 1)


def test_a_wave_is_waited_for():
    q = asked({"system": "therion", "sides": {"Early": [frail(0)], "Late": [frail(100)]}})
    setup = with_each(q.setup, [2], lambda late: replace(late, presence="waiting", joins=4))
    tally = play(type(q.system), setup, 1, 10, [0])
    assert (tally.wins, tally.rounds) == ({1: 10}, {4: 10})


@every_system
def test_like_sides_win_alike(system):
    party = system.samples.sides()["Party"][:2]
    answer = forecast(system.key, 1000, sides={"One": party, "Other": party})
    assert answer["wins"]["One"] == pytest.approx(answer["wins"]["Other"], abs=0.11)
    assert sum(answer["wins"].values()) + answer["draws"] == pytest.approx(1)


@every_system
def test_the_sample_encounter_is_nearly_always_decided_and_follows_its_seed(system):
    first, again, other = (
        forecast(system.key, 100, seed=seed, sides=system.samples.sides()) for seed in (7, 7, 8)
    )
    assert first["undecided"] < 0.05
    assert first == again
    assert first["rounds"] != other["rounds"]


@every_system
def test_playing_bit_by_bit_comes_to_the_same_and_leaves_the_setup_alone(system):
    setup = asked({"system": system.key, "sides": system.samples.sides()}).setup
    untouched, tally = deepcopy(setup), Tally()
    for fights in range(setup.chunk, 3 * setup.chunk + 1, setup.chunk):
        [tally] = play_on(type(system), [(setup, tally)], fights, seconds=60)
    backwards = reversed(range(0, tally.fights, setup.chunk))
    assert tally == play(type(system), setup, 1, 3 * setup.chunk, backwards)
    assert setup == untouched


@pytest.mark.parametrize("key", ["jorune", "wheel", "stance", "chimera", "therion"])
def test_each_ready_made_study_has_cases_that_differ(key):
    system = SYSTEMS[key]
    assert system.studies
    for study in system.studies:
        cases = list(ready_made(system.key, study.key).cases.values())
        assert len(cases) > 1
        assert all(cases.count(case) == 1 for case in cases)


def test_margins():
    assert share(5000, 10_000).margin == pytest.approx(0.0098, abs=1e-4)
    assert share(0, 100).margin == pytest.approx(0.037, abs=1e-3)
    assert mean(Counter({1: 50, 3: 50})) == pytest.approx((2, 0.197), abs=1e-3)
    assert percentile(Counter({1: 5, 2: 4, 9: 1}), 0.9) == 2
    assert share(510, 1000).minus(share(480, 1000)).is_noise
    assert not share(530, 1000).minus(share(480, 1000)).is_noise


def test_sides_that_all_start_hidden_still_fight():
    planned = asked({"system": "therion", "sides": {"Keen": [frail(99)], "Dull": [frail(99)]}})
    start = planned.setup.start
    hidden = {id_: replace(one, hidden=True) for id_, one in start.combatants.items()}
    setup = replace(planned.setup, start=replace(start, combatants=hidden))
    tally = play(type(SYSTEMS["therion"]), setup, seed=1, fights=10, firsts=[0])
    assert (tally.fights, tally.undecided) == (10, 0)
