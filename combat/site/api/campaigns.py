"""Campaigns as a whole, and deleting that can be taken back."""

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
from characters.equipment.api import ITEM, Equipment, get_item
from characters.roster.api.characters import CHARACTER, get_character
from characters.roster.api.shapes import Character
from combat.encounters.api.preparation import ENCOUNTER, get_encounter
from combat.encounters.api.preparation_shapes import EncounterInFull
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


@routes.serve("POST /deleted-campaigns/{int:deleted_id}/restore", ACCOUNTS)
def restore_campaign(request: UserRequest, deleted_id: int) -> Campaign:
    """Restore a deleted campaign of which you are a GM."""
    return Campaign.of(actions.restore_campaign(request.auth, deleted_id))


@routes.serve(f"POST {CHARACTER}/restore", GMS, tag="Characters and bestiary")
def restore_character(request: MemberRequest, campaign_id: int, character_id: int) -> Character:
    """Restore a deleted character or foe."""
    return get_character(
        request, campaign_id, actions.restore_character(request.auth, character_id).pk
    )


@routes.serve(f"POST {ITEM}/restore", GMS, tag="Equipment")
def restore_item(request: MemberRequest, campaign_id: int, item_id: int) -> Equipment:
    """Restore a deleted item."""
    return get_item(request, campaign_id, actions.restore_item(request.auth, item_id).pk)


@routes.serve(f"DELETE {ENCOUNTER}", GMS, tag="Encounters")
def delete_encounter(request: MemberRequest, campaign_id: int, encounter_id: int) -> None:
    """Delete an encounter that is not running.

    It can be restored.
    """
    actions.delete_encounter(request.auth, encounter_id)


@routes.serve(f"POST {ENCOUNTER}/restore", GMS, tag="Encounters")
def restore_encounter(
    request: MemberRequest, campaign_id: int, encounter_id: int
) -> EncounterInFull:
    """Restore a deleted encounter."""
    actions.restore_encounter(request.auth, encounter_id)
    return get_encounter(request, campaign_id, encounter_id)
