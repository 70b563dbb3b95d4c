"""A process that runs one job after another for the server, until its input is closed."""

import gc
import os
import pickle
import sys
from importlib import import_module

NICENESS = 19


def main() -> None:
    # What the first job will need is loaded while it is on its way. None of it is ever garbage.
    gc.disable()
    from combat.rules.odds.calculator import IllegalChoiceError
    from combat.rules.queries.json_input import BadQuestionError

    for module in ("combat.rules.forecast.simulate", *sys.argv[1:]):
        import_module(module)
    gc.freeze()
    gc.enable()

    if sys.platform != "win32":
        os.nice(NICENESS)
    jobs, replies = sys.stdin.buffer, sys.stdout.buffer
    while jobs.peek():  # type: ignore[union-attr]
        job = pickle.load(jobs)  # noqa: S301 - only the server writes to this pipe
        try:
            reply = job()
        except (BadQuestionError, IllegalChoiceError) as refusal:
            reply = refusal
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
