"""A character's counters between fights."""

from pydantic import Field

from characters.campaigns.api.callers import MEMBERS, MemberRequest
from characters.common.api_routes import Routes
from characters.roster import counters
from characters.roster.access import free_to_change
from characters.roster.api.characters import CHARACTER, get_character
from characters.roster.api.shapes import Character
from combat.rules.conditions.counters import MOST_COUNTED
from combat.rules.core.strict import Name, StrictModel

routes = Routes("Characters and bestiary")


class Recount(StrictModel):
    name: Name
    by: int = Field(ge=-MOST_COUNTED, le=MOST_COUNTED, description="Negative to spend.")


@routes.serve(f"POST {CHARACTER}/counters", MEMBERS)
def count_between_fights(
    request: MemberRequest, campaign_id: int, character_id: int, body: Recount
) -> Character:
    """Add to one of a character’s counters, or spend from it."""
    counters.count(request.auth, free_to_change(request.auth, character_id), body.name, body.by)
    return get_character(request, campaign_id, character_id)
