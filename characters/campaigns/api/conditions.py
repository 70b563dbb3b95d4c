"""A campaign's list of conditions."""

from ninja import Query

from characters.campaigns import conditions
from characters.campaigns.api.callers import CAMPAIGN, GMS, MemberRequest
from characters.common.api_routes import Routes
from characters.common.api_shapes import Page, Paging, paged
from combat.rules.conditions.condition import Condition
from combat.rules.core.errors import FieldError
from combat.rules.core.strict import Name

routes = Routes("Systems and house rules")


@routes.serve(f"GET {CAMPAIGN}/conditions", GMS)
def list_conditions(
    request: MemberRequest, campaign_id: int, paging: Query[Paging]
) -> Page[Condition]:
    """List the campaign’s conditions."""
    return paged(list(request.auth.campaign.conditions.values()), paging, lambda each: each)


@routes.serve(f"PUT {CAMPAIGN}/conditions", GMS)
def save_condition(request: MemberRequest, campaign_id: int, body: Condition) -> Condition:
    """Add a condition, or replace the one of that name.

    A modifier’s `to` is one of the system’s `modifiable` sums.
    """
    conditions.save(request.auth.campaign, body)
    return body


@routes.serve(f"DELETE {CAMPAIGN}/conditions", GMS)
def remove_condition(request: MemberRequest, campaign_id: int, name: Name) -> None:
    """Take a condition off the list.

    Whoever is under it in a running fight stays so.
    """
    if name.casefold() not in request.auth.campaign.conditions:
        raise FieldError("name", "The campaign has no condition of that name.")
    conditions.remove(request.auth.campaign, name)
