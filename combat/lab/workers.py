"""Runs forecasts in low-priority processes, which start on first use and go when idle.

A request's thread waits while its job runs. So nothing queues: past the bounds a job is turned
away at once, and most of the threads are always free for live fights.
"""

import os
import pickle
import subprocess
import sys
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Lock, Timer
from typing import Any, TypeVar

from combat.rules.core.system import AnySystem
from combat.rules.odds.calculator import IllegalChoiceError
from combat.rules.queries.json_input import BadQuestionError

T = TypeVar("T")

MOST_AT_ONCE = 3
MOST_FOR_ONE_USER = 2
IDLE_SECONDS = 60
LONGEST_SECONDS = 120
TRIES = 3

_HOME = Path(__file__).resolve().parents[2]

# A worker has low priority, and Ctrl-C is for the server, which then ends its workers.
if sys.platform == "win32":
    _FLAGS = subprocess.IDLE_PRIORITY_CLASS | subprocess.CREATE_NEW_PROCESS_GROUP
else:
    _FLAGS = 0


class Busy(Exception):
    """As many jobs are running as may."""


class CutShort(Exception):
    """The job has no answer. The message tells whoever asked why."""


class _Lost(Exception):
    """Something other than this server ended the worker."""


class Worker:
    def __init__(self, *modules: str) -> None:
        self.process = subprocess.Popen(  # noqa: S603 - the modules are our own
            [sys.executable, "-m", "combat.lab.worker", *modules],
            cwd=_HOME,
            # Pydantic would otherwise look through every installed package before the first job.
            env={**os.environ, "PYDANTIC_DISABLE_PLUGINS": "__all__"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            start_new_session=True,
            creationflags=_FLAGS,
        )
        self._alarm: Timer | None = None
        self._reason = ""

    def after(self, seconds: float, act: Callable[[], None]) -> None:
        """In place of whatever was due."""
        if self._alarm:
            self._alarm.cancel()
        self._alarm = Timer(seconds, act)
        self._alarm.daemon = True
        self._alarm.start()

    def run(self, job: Callable[[], Any]) -> Any:
        jobs, replies = self.process.stdin, self.process.stdout
        assert jobs
        assert replies
        too_long = f"It took more than {LONGEST_SECONDS} seconds."
        self.after(LONGEST_SECONDS, lambda: self.cut_short(too_long))
        try:
            pickle.dump(job, jobs)
            jobs.flush()
            return pickle.load(replies)  # noqa: S301 - only our own worker writes to this pipe
        except (EOFError, OSError, pickle.UnpicklingError) as error:
            raise (CutShort(self._reason) if self._reason else _Lost) from error

    def cut_short(self, reason: str) -> None:
        self._reason = reason
        self.process.kill()

    def end(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self.process.kill()
        with suppress(OSError), self.process:
            pass  # Leaving the block closes its pipes, and waits for it.


class Workers:
    def __init__(self) -> None:
        self._lock = Lock()
        self._idle: list[Worker] = []
        self._working: dict[Worker, int] = {}
        """With the user whose job each has."""

    def warm_up(self, system: AnySystem) -> None:
        """Have one ready, since a page that will soon want it is on its way to a browser."""
        with self._lock:
            if not self._idle and not self._working:
                self._rest(Worker(type(system).__module__))

    def run(self, user: int, job: Callable[[], T]) -> T:
        """The job is pickled, must need no Django, and is run again if its worker is killed."""
        for _ in range(TRIES):
            with suppress(_Lost):
                return self._run_once(user, job)
        raise CutShort("The process that works it out keeps stopping. Try again later.")

    def _run_once(self, user: int, job: Callable[[], T]) -> T:
        worker = self._engage(user)
        try:
            reply = worker.run(job)
        except BaseException:
            with self._lock:
                del self._working[worker]
            worker.end()
            raise
        with self._lock:
            del self._working[worker]
            self._rest(worker)
        if isinstance(reply, BadQuestionError | IllegalChoiceError):
            raise reply
        answer: T = reply
        return answer

    def close(self) -> None:
        with self._lock:
            for worker in self._working:
                worker.cut_short("The server is stopping.")
            while self._idle:
                self._idle.pop().end()

    def _engage(self, user: int) -> Worker:
        with self._lock:
            own = Counter(self._working.values())[user]
            if len(self._working) >= MOST_AT_ONCE or own >= MOST_FOR_ONE_USER:
                raise Busy
            for dead in [worker for worker in self._idle if worker.process.poll() is not None]:
                self._idle.remove(dead)
                dead.end()
            worker = self._idle.pop() if self._idle else Worker()
            self._working[worker] = user
            return worker

    def _rest(self, worker: Worker) -> None:
        self._idle.append(worker)
        worker.after(IDLE_SECONDS, lambda: self._retire(worker))

    def _retire(self, worker: Worker) -> None:
        with self._lock:
            if worker in self._idle:
                self._idle.remove(worker)
                worker.end()


workers = Workers()
