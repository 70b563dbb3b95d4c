"""`roundkeeper odds` and `roundkeeper forecast`, as processes of their own."""

import json
import os
import subprocess
import sys

import pytest

from combat.rules.queries.answers import answer_forecasts
from combat.rules.registry import SYSTEMS
from tests.plumbing.server import Site

PUNCH = '{"system": "therion"}'


@pytest.fixture
def roundkeeper(tmp_path):
    site = Site(tmp_path)

    def run(*arguments, given="", stderr=subprocess.PIPE, **variables):
        done = subprocess.run(
            site.command(*map(str, arguments)),
            input=given,
            env=site.environment | variables,
            stdout=subprocess.PIPE,
            stderr=stderr,
            text=True,
            timeout=120,
            check=False,
        )
        assert not site.data.exists()
        return done

    return run


def test_a_file_is_answered_with_nothing_else_said(roundkeeper, tmp_path):
    (tmp_path / "q.json").write_text(PUNCH, encoding="utf-16")
    done = roundkeeper("odds", tmp_path / "q.json")
    assert (done.returncode, done.stderr) == (0, "")
    assert json.loads(done.stdout) == {"outcomes": {"hit:3": "3/10", "miss": "7/10"}}


@pytest.mark.parametrize(
    ("arguments", "named"),
    [
        (["odds", "no-such.json"], "no-such.json"),
        (["forecast", "-"], "sides"),
        (["forecast", "-", "--jobs", "0"], "--jobs"),
    ],
)
def test_a_fault_is_named_without_a_traceback(roundkeeper, arguments, named):
    done = roundkeeper(*arguments, given=PUNCH)
    assert (bool(done.returncode), done.stdout) == (True, "")
    assert named in done.stderr
    assert "Traceback" not in done.stderr


def test_neither_jobs_nor_hashing_changes_a_forecast(roundkeeper):
    questions = [
        {"system": key, "fights": 95, "sides": system.samples.sides()}
        for key, system in SYSTEMS.items()
    ]
    one, three = (
        roundkeeper("forecast", "-", "--jobs", n, given=json.dumps(questions), PYTHONHASHSEED=n)
        for n in "13"
    )
    assert [answer["fights"] for answer in json.loads(one.stdout)] == [95] * len(SYSTEMS)
    assert one.stdout == three.stdout


def test_a_terminal_is_shown_progress(roundkeeper):
    screen, terminal = os.openpty()
    done = roundkeeper("odds", "-", given=f"[{PUNCH}, {PUNCH}]", stderr=terminal)
    os.close(terminal)
    assert b"1 of 2" in os.read(screen, 1000)
    os.close(screen)
    assert len(json.loads(done.stdout)) == 2


SPAWNED = """
import multiprocessing, sys
from combat.site.cli import main
from combat.site.management.commands import forecast

def kill_one(done, total):
    forecast.progress.killed.append(done)
    if len(forecast.progress.killed) == 1:
        multiprocessing.active_children()[0].kill()

kill_one.killed = []
forecast.progress = kill_one
multiprocessing.set_start_method("spawn")
sys.argv[1:] = ["forecast", "-", "--jobs", "2"]
main()
"""


def test_a_forecast_is_the_same_from_spawned_processes_though_one_is_killed():
    sides = SYSTEMS["therion"].samples.sides()
    question = json.dumps({"system": "therion", "fights": 600, "sides": sides}).encode()
    command = [sys.executable, "-c", SPAWNED]
    done = subprocess.run(command, input=question, capture_output=True, timeout=100, check=True)
    assert json.loads(done.stdout) == answer_forecasts(question)
