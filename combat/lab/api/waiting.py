"""A script waits for its whole answer, where a page is sent one batch after another."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from ninja.errors import HttpError
from pydantic import Field

from characters.campaigns.models import Member
from combat.lab.batches import LATER_SECONDS, CountsT, Runnable, play_batch
from combat.lab.experiments import MOST_FIGHTS
from combat.lab.workers import Busy, CutShort
from combat.rules.core.strict import StrictModel
from combat.rules.odds.calculator import IllegalChoiceError
from combat.rules.queries.json_input import BadQuestionError

LONGEST_SECONDS = 20
FINISHED = f"False if it was stopped after {LONGEST_SECONDS} seconds, with fewer fights played."


class Fights(StrictModel):
    fights: int = Field(
        default=1000, ge=1, le=MOST_FIGHTS, description="For each case. A crowd gets fewer."
    )


@contextmanager
def by_a_worker() -> Iterator[None]:
    try:
        yield
    except (BadQuestionError, IllegalChoiceError) as error:
        raise HttpError(422, str(error)) from None
    except Busy:
        raise HttpError(429, "Too many questions are being answered. Try again soon.") from None
    except CutShort as reason:
        raise HttpError(503, str(reason)) from None


def played_out(member: Member, run: Runnable[CountsT]) -> tuple[dict[str, CountsT], bool]:
    """The tallies, and whether they are finished."""
    tallies: dict[str, CountsT] = {}
    until = monotonic() + LONGEST_SECONDS
    with by_a_worker():
        while True:
            played, total = play_batch(member, run, tallies, LATER_SECONDS)
            if played >= total or monotonic() > until:
                return tallies, played >= total
