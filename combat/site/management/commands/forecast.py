import os
import signal
from multiprocessing import Pool
from typing import Any

from django.core.management import CommandError, CommandParser

from combat.rules.asking import answer_forecasts
from combat.site.management.questions import QuestionCommand, progress

MOST_JOBS = 32


class Command(QuestionCommand):
    help = "Plays a fight many times and prints how it ends. docs/odds.md describes the questions."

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
        # Ctrl-C is left to this process, which ends the others as it leaves the block.
        with Pool(jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
            return answer_forecasts(text, progress=progress, spread=pool.imap)
