"""Checks that the GM asks for, and what he narrates."""

from typing import Annotated

from pydantic import StringConstraints

from characters.campaigns.api.callers import GMS, MemberRequest
from characters.common.api_routes import Routes
from combat.encounters.api.fight_shapes import Fight, Fighters, fight_for
from combat.encounters.api.play import FIGHT
from combat.encounters.fight import checks
from combat.rules.core.checks import CheckTerms
from combat.rules.core.limits import LONGEST_NARRATION
from combat.rules.core.strict import StrictModel

routes = Routes("Directing a fight")


class CheckAsked(Fighters, CheckTerms):
    pass


class Narration(StrictModel):
    text: Annotated[
        str, StringConstraints(strip_whitespace=True, min_length=1, max_length=LONGEST_NARRATION)
    ]


@routes.serve(f"POST {FIGHT}/checks", GMS, status=201)
def ask_for_check(
    request: MemberRequest, campaign_id: int, fight_id: int, body: CheckAsked
) -> Fight:
    """Ask one fighter or many for a check.

    Each who throws real dice gets a prompt. The results go into the log.
    """
    checks.ask(request.auth, fight_id, body.fighters, body)
    return fight_for(request.auth, fight_id)


@routes.serve(f"POST {FIGHT}/narration", GMS, status=201)
def narrate(request: MemberRequest, campaign_id: int, fight_id: int, body: Narration) -> Fight:
    """Write a line in the log for everyone to read."""
    checks.narrate(request.auth, fight_id, body.text)
    return fight_for(request.auth, fight_id)
