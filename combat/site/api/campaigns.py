"""Campaigns as a whole."""

from typing import Annotated

from ninja import Query
from pydantic import BaseModel, Field, StringConstraints

from characters.campaigns.api.callers import (
    ACCOUNTS,
    CAMPAIGN,
    GMS,
    MEMBERS,
    SIGNED_IN,
    MemberRequest,
    UserRequest,
)
from characters.campaigns.api.people import Seat
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.common.api_shapes import Page, Paging, paged
from combat.rules.core.errors import FieldError
from combat.rules.core.strict import StrictModel
from combat.rules.registry import SYSTEMS
from combat.site.new_campaigns import create_campaign, start_sample_fight
from combat.trash import actions

routes = Routes("Campaigns")


class Campaign(BaseModel):
    id: int
    name: str
    system: str
    seat: Seat = Field(description="The caller’s own.")

    @staticmethod
    def of(seat: Member) -> "Campaign":
        campaign = seat.campaign
        return Campaign(
            id=campaign.pk, name=campaign.name, system=campaign.system, seat=Seat.of(seat)
        )


class CampaignName(StrictModel):
    name: Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]


class SystemChoice(StrictModel):
    system: str = Field(json_schema_extra={"enum": [*SYSTEMS]})

    def key(self) -> str:
        if self.system not in SYSTEMS:
            raise FieldError("system", f"Choose from: {', '.join(SYSTEMS)}.")
        return self.system


class NewCampaign(SystemChoice, CampaignName):
    pass


@routes.serve("GET /campaigns", SIGNED_IN)
def list_campaigns(request: UserRequest, paging: Query[Paging]) -> Page[Campaign]:
    """List your campaigns, newest first."""
    seats = request.auth.seats.select_related("campaign").order_by("-campaign_id")
    return paged(seats, paging, Campaign.of)


@routes.serve("POST /campaigns", ACCOUNTS, status=201)
def add_campaign(request: UserRequest, body: NewCampaign) -> Campaign:
    """Start a campaign.

    Its armoury and bestiary come stocked. A co-GM, whom only a campaign invited, cannot.
    """
    return Campaign.of(create_campaign(request.auth, body.name, body.key()))


@routes.serve("POST /campaigns/sample", ACCOUNTS, status=201)
def add_sample_campaign(request: UserRequest, body: SystemChoice) -> Campaign:
    """Start a system’s sample campaign, with a fight already running."""
    fight = start_sample_fight(request.auth, body.key())
    return Campaign.of(request.auth.seats.get(campaign=fight.campaign_id))


@routes.serve(f"GET {CAMPAIGN}", MEMBERS)
def get_campaign(request: MemberRequest, campaign_id: int) -> Campaign:
    """Read a campaign."""
    return Campaign.of(request.auth)


@routes.serve(f"PATCH {CAMPAIGN}", GMS)
def rename_campaign(request: MemberRequest, campaign_id: int, body: CampaignName) -> Campaign:
    """Rename a campaign."""
    gm = request.auth
    gm.campaign.name = body.name
    gm.campaign.save(update_fields=["name"])
    return Campaign.of(gm)


@routes.serve(f"DELETE {CAMPAIGN}", GMS)
def delete_campaign(request: MemberRequest, campaign_id: int) -> None:
    """Delete a campaign.

    It can be restored.
    """
    actions.delete_campaign(request.auth)
