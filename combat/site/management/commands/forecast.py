import os
import signal
from collections.abc import Callable, Iterator
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from contextlib import closing
from multiprocessing import active_children
from typing import Any

from django.core.management import CommandError, CommandParser

from combat.lab.workers import TRIES
from combat.rules.forecast.setup import Tally
from combat.rules.queries.answers import answer_forecasts
from combat.site.management.questions import QuestionCommand, progress

MOST_JOBS = 32


class Processes:
    """A pool that is started afresh if one of its processes is killed."""

    def __init__(self, count: int) -> None:
        self.count = count
        self.pool = self._new_pool()

    def _new_pool(self) -> ProcessPoolExecutor:
        # Ctrl-C is left to this process, which then closes the pool.
        ignored = (signal.SIGINT, signal.SIG_IGN)
        return ProcessPoolExecutor(self.count, initializer=signal.signal, initargs=ignored)

    def map(self, play: Callable[[range], Tally], batches: list[range]) -> Iterator[Tally]:
        done = 0
        for _ in range(TRIES):
            try:
                for future in [self.pool.submit(play, batch) for batch in batches[done:]]:
                    yield future.result()
                    done += 1
            except BrokenProcessPool:
                self.close()
                self.pool = self._new_pool()
            else:
                return
        raise CommandError("The processes that play the fights keep stopping. Try --jobs 1.")

    def close(self) -> None:
        for process in active_children():
            process.kill()
        self.pool.shutdown()


class Command(QuestionCommand):
    help = "Plays a fight many times and prints how it ends. docs/questions.md has the format."

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--jobs",
            metavar="N",
            type=int,
            default=min(os.cpu_count() or 1, 8),
            help="how many processes to use, which does not change the answer (%(default)s)",
        )

    def answer(self, text: bytes, options: dict[str, Any]) -> object:
        jobs = options["jobs"]
        if not 1 <= jobs <= MOST_JOBS:
            raise CommandError(f"--jobs is a number from 1 to {MOST_JOBS}.")
        if jobs == 1:
            return answer_forecasts(text, progress=progress)
        with closing(Processes(jobs)) as processes:
            return answer_forecasts(text, progress=progress, spread=processes.map)
