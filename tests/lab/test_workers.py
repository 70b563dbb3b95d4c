"""The processes that forecasts run in."""

import os
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from combat.lab import workers as bounds
from combat.lab.workers import Busy, CutShort, Workers

FOR_EVER = partial(time.sleep, 100)


@pytest.fixture
def workers():
    own = Workers()
    yield own
    own.close()


def until(condition):
    for _ in range(3000):
        if condition():
            return
        time.sleep(0.01)
    raise AssertionError("It never came about.")


def exists(process):
    try:
        os.kill(process, 0)
    except ProcessLookupError:
        return False
    return True


def test_jobs_share_one_other_process_of_low_priority_without_django(workers):
    assert os.getpid() != workers.run(1, os.getpid) == workers.run(2, os.getpid)
    assert workers.run(1, partial(os.nice, 0)) == 19
    assert not workers.run(1, partial(eval, "'django' in __import__('sys').modules"))


def test_an_idle_worker_goes(workers, monkeypatch):
    monkeypatch.setattr(bounds, "IDLE_SECONDS", 0.01)
    process = workers.run(1, os.getpid)
    until(lambda: not exists(process))
    assert workers.run(1, os.getpid) != process


def test_jobs_are_bounded_for_each_user_and_for_all_and_closing_ends_them(workers):
    with ThreadPoolExecutor() as threads:
        try:
            jobs = [threads.submit(workers.run, 1, FOR_EVER) for _ in range(2)]
            until(lambda: len(workers._working) == 2)
            with pytest.raises(Busy):
                workers.run(1, os.getpid)
            jobs.append(threads.submit(workers.run, 2, FOR_EVER))
            until(lambda: len(workers._working) == 3)
            with pytest.raises(Busy):
                workers.run(3, os.getpid)
        finally:
            workers.close()
    assert [type(job.exception()) for job in jobs] == [CutShort] * 3


def test_a_job_is_run_again_when_its_worker_is_killed(workers):
    first = workers.run(1, os.getpid)
    job = f"(pid := __import__('os').getpid()) == {first} and __import__('os').kill(pid, 9) or pid"
    assert workers.run(1, partial(eval, job)) not in (first, None)


def test_a_worker_killed_while_idle_is_replaced(workers):
    os.kill(first := workers.run(1, os.getpid), signal.SIGKILL)
    assert workers.run(1, os.getpid) != first


def test_only_a_job_that_took_too_long_is_said_to_have(workers, monkeypatch):
    with pytest.raises(CutShort, match="keeps stopping"):
        workers.run(1, partial(os._exit, 1))
    monkeypatch.setattr(bounds, "LONGEST_SECONDS", 0.05)
    with pytest.raises(CutShort, match="took more than"):
        workers.run(1, FOR_EVER)


def test_ctrl_c_cuts_a_forecast_short(site):
    endless = [{"sheet": {"hit_points": 9999}, "tactic": "aggressive"}]
    question = {"system": "therion", "fights": 200_000, "sides": {"A": endless, "B": endless}}
    with site.client() as client, ThreadPoolExecutor() as threads:
        client.become_owner(site)
        client.headers["X-CSRFToken"] = client.cookies["csrftoken"]
        asks = [threads.submit(client.post, "/api/forecast", json=question) for _ in range(3)]
        # Once one has been turned away, the other two are under way.
        until(lambda: any(ask.done() for ask in asks))
        site.stop()
    assert sorted(ask.result().status_code for ask in asks) == [429, 503, 503]
