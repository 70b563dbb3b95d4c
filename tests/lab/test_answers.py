"""The sentences that answer the ready studies, and the warning of rules that stall."""

import pytest

from combat.lab.experiments import ready_made, study_of
from combat.lab.findings import Measure, stalls
from combat.rules.core.studies import CaseResult, Figure
from combat.rules.forecast.estimates import Estimate
from combat.rules.forecast.simulate import play
from combat.rules.queries.answers import asked
from combat.rules.registry import SYSTEMS
from combat.rules.systems.stance.bestiary import SOLDIER

NIL = Figure(0, 0)


def answer(system, key, **cases):
    study, nothing = study_of(system, key), CaseResult(NIL, NIL, NIL, NIL)
    return study.answer({label: nothing._replace(**cases.get(label, {})) for label in study.cases})


@pytest.mark.parametrize(("gap", "verdict"), [(-0.3, "Yes:"), (0.3, "No,"), (0, "Not clearly:")])
def test_one_die_is_worse_only_if_it_clearly_wins_less(gap, verdict):
    cases = {"One die, kept": {"wins": Figure(0.5 + gap, gap)}}
    assert answer("stance", "one-die", **cases).startswith(verdict)


def test_an_option_does_the_opposite_of_leaving_it_out():
    _, first, *_ = study_of("jorune", "options").cases
    words = answer(
        "jorune", "options", **{first: {"rounds": Figure(5, 1), "deaths": Figure(1, -1)}}
    )
    assert f"It is shorter and deadlier for: {first.removeprefix('Without ')}." in words


def test_modifiers_shorten_a_fight_that_takes_fewer_rounds():
    words = answer("wheel", "damage", Modifiers={"rounds": Figure(2, -1)})
    assert words.startswith("Modifiers shorten a fight: it takes 2.0 rounds")


def test_everyone_in_a_ready_study_is_skilled():
    setups = ready_made("wheel", "damage").cases.values()
    assert {fighter.wits for setup in setups for fighter in setup.fighters} == {"skilled"}


def test_only_a_case_that_clearly_stalls_is_warned_of():
    cases = {"A": Estimate(0.83, 0.05), "B": Estimate(0.15, 0.1), "C": Estimate(0, 0.01)}
    assert stalls([Measure("undecided", "", True, cases, {})]) == {"A": 0.83}


@pytest.mark.parametrize("preset", SYSTEMS["stance"].presets)
def test_no_preset_stalls_a_duel_of_shields(preset):
    stance, soldier = SYSTEMS["stance"], [{"sheet": {"armour": SOLDIER, "shield": "Shield"}}]
    question = {"sides": {"A": soldier, "B": soldier}, "house_rules": stance.presets[preset]}
    setup = asked({"system": "stance", **question}).setup
    assert play(type(stance), setup, 1, 50, [0]).undecided <= 5
