"""The shared screen's link."""

from django.urls import reverse
from pydantic import BaseModel, Field

from characters.campaigns.api.callers import CAMPAIGN, GMS, MemberRequest
from characters.campaigns.links import link_at
from characters.common.api_routes import Routes
from combat.encounters import screen_links
from combat.rules.core.errors import Refused
from combat.rules.core.strict import StrictModel

routes = Routes("People")
SCREEN = CAMPAIGN + "/shared-screen"


class ScreenOptions(StrictModel):
    shows_invitation: bool = Field(description="Then whoever has its link can also join.")


class Screen(BaseModel):
    address: str | None = Field(description="To open in a browser, if it has a link.")
    shows_invitation: bool


@routes.serve(f"GET {SCREEN}", GMS)
def get_screen(request: MemberRequest, campaign_id: int) -> Screen:
    """Read the shared screen’s link."""
    if (link := screen_links.links_of(request.auth).first()) is None:
        return Screen(address=None, shows_invitation=False)
    address = link_at(request, reverse("screen", args=[link.token])).address
    return Screen(address=address, shows_invitation=link.shows_invitation)


@routes.serve(f"POST {SCREEN}", GMS, status=201)
def renew_screen(request: MemberRequest, campaign_id: int) -> Screen:
    """Make a link for the shared screen, in place of any other."""
    screen_links.renew(request.auth)
    return get_screen(request, campaign_id)


@routes.serve(f"PATCH {SCREEN}", GMS)
def change_screen(request: MemberRequest, campaign_id: int, body: ScreenOptions) -> Screen:
    """Show the players’ invitation on the shared screen, or hide it."""
    if not screen_links.links_of(request.auth).exists():
        raise Refused("The shared screen has no link. Make one first.")
    screen_links.show_invitation(request.auth, shown=body.shows_invitation)
    return get_screen(request, campaign_id)


@routes.serve(f"DELETE {SCREEN}", GMS)
def revoke_screen(request: MemberRequest, campaign_id: int) -> None:
    """Revoke the shared screen’s link."""
    screen_links.revoke(request.auth)
