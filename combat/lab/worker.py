"""A process that runs one job after another for the server, until its input is closed."""

import os
import pickle
import sys

from combat.rules.reading import BadQuestionError

NICENESS = 19


def main() -> None:
    # Every job needs this, so it is loaded while the first is still on its way.
    import combat.rules.forecasting  # noqa: F401

    if sys.platform != "win32":
        os.nice(NICENESS)
    jobs, replies = sys.stdin.buffer, sys.stdout.buffer
    while jobs.peek():  # type: ignore[union-attr]
        job = pickle.load(jobs)  # noqa: S301 - only the server writes to this pipe
        try:
            reply = job()
        except BadQuestionError as refusal:
            reply = refusal
        pickle.dump(reply, replies)
        replies.flush()


if __name__ == "__main__":
    main()
