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
NO_SUCH = "The campaign has no condition of that name."


@routes.serve(f"GET {CAMPAIGN}/conditions", GMS)
def list_conditions(
    request: MemberRequest, campaign_id: int, paging: Query[Paging]
) -> Page[Condition]:
    """List the campaign’s conditions."""
    return paged(list(request.auth.campaign.conditions.values()), paging, lambda each: each)


@routes.serve(f"PUT {CAMPAIGN}/conditions", GMS)
def save_condition(
    request: MemberRequest, campaign_id: int, body: Condition, replaces: Name | None = None
) -> Condition:
    """Add a condition, or replace the one of that name.

    A modifier’s `to` is one of the system’s `modifiable` sums. To rename one, give its old name as
    `replaces`. Sheets, powers and encounters then follow it.
    """
    campaign = request.auth.campaign
    if replaces is None:
        conditions.save(campaign, body)
    elif old := conditions.locked(campaign).get(replaces.casefold()):
        conditions.replace(campaign, old.name, body)
    else:
        raise FieldError("replaces", NO_SUCH)
    return body


@routes.serve(f"POST {CAMPAIGN}/conditions/restock", GMS)
def restock_conditions(request: MemberRequest, campaign_id: int) -> None:
    """Add whichever of the system’s conditions the list lacks."""
    conditions.restock(request.auth.campaign)


@routes.serve(f"DELETE {CAMPAIGN}/conditions", GMS)
def remove_condition(request: MemberRequest, campaign_id: int, name: Name) -> None:
    """Take a condition off the list.

    Whoever is under it in a running fight stays so.
    """
    if name.casefold() not in request.auth.campaign.conditions:
        raise FieldError("name", NO_SUCH)
    conditions.remove(request.auth.campaign, name)
