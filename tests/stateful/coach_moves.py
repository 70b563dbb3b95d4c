"""Allowing the coach, and asking it."""

from unittest.mock import patch

from combat.lab.workers import workers
from tests.stateful.moves import move


@move
def allow_the_coach(table):
    table.submit(table.gm, "coach/", allowed=table.chance.choice(["true", "false"]))


@move
def ask_the_coach(table):
    """Every prompt can be played out from, by the GM and by whoever it is for."""
    loaded = table.loaded
    for prompt in loaded.record.prompts[:1]:
        with patch.object(workers, "run", lambda _user, job: job()):
            for person in (table.gm, *table.players):
                table.call(person, "POST", f"{{fight}}/prompts/{prompt.id}/coach", fights=1)
