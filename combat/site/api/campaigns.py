"""Campaigns as a whole, and deleting that can be taken back."""

from typing import Annotated

from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field, StringConstraints

from characters.campaigns.api.people import Seat
from characters.campaigns.api.routes import CAMPAIGN, Routes
from characters.campaigns.models import Member, User
from characters.common.api_shapes import Page, Paging, paged
from characters.equipment.api import ITEM, Equipment, get_item
from characters.roster.api.characters import CHARACTER, get_character
from characters.roster.api.shapes import Character
from combat.encounters.api.preparation import ENCOUNTER, get_encounter
from combat.encounters.api.preparation_shapes import EncounterInFull
from combat.rules.core.errors import FieldError
from combat.rules.core.sheets import StrictModel
from combat.rules.registry import SYSTEMS
from combat.site.new_campaigns import create_campaign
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


class NewCampaign(CampaignName):
    system: str = Field(json_schema_extra={"enum": [*SYSTEMS]})


@routes.serve("GET /campaigns", "signed in")
def list_campaigns(user: User, paging: Query[Paging]) -> Page[Campaign]:
    """List your campaigns, newest first."""
    seats = user.seats.select_related("campaign").order_by("-campaign_id")
    return paged(seats, paging, Campaign.of)


@routes.serve("POST /campaigns", "accounts", status=201)
def add_campaign(user: User, body: NewCampaign) -> Campaign:
    """Start a campaign.

    Its armoury and bestiary come stocked. A co-GM, whom only a campaign invited, cannot.
    """
    if body.system not in SYSTEMS:
        raise FieldError("system", f"Choose from: {', '.join(SYSTEMS)}.")
    return Campaign.of(create_campaign(user, body.name, body.system))


@routes.serve(f"GET {CAMPAIGN}", "members")
def get_campaign(member: Member) -> Campaign:
    """Read a campaign."""
    return Campaign.of(member)


@routes.serve(f"PATCH {CAMPAIGN}", "gms")
def rename_campaign(gm: Member, body: CampaignName) -> Campaign:
    """Rename a campaign."""
    gm.campaign.name = body.name
    gm.campaign.save(update_fields=["name"])
    return Campaign.of(gm)


@routes.serve(f"DELETE {CAMPAIGN}", "gms")
def delete_campaign(gm: Member) -> None:
    """Delete a campaign.

    It can be restored.
    """
    actions.delete_campaign(gm)


@routes.serve("POST /deleted-campaigns/{int:deleted_id}/restore", "accounts")
def restore_campaign(user: User, deleted_id: int) -> Campaign:
    """Restore a deleted campaign of which you are a GM."""
    seat = get_object_or_404(actions.deleted_campaigns(user), campaign_id=deleted_id)
    seat.campaign.restore()
    return Campaign.of(seat)


@routes.serve(f"POST {CHARACTER}/restore", "gms", tag="Characters and bestiary")
def restore_character(gm: Member, character_id: int) -> Character:
    """Restore a deleted character or foe."""
    return get_character(gm, actions.restore_character(gm, character_id).pk)


@routes.serve(f"POST {ITEM}/restore", "gms", tag="Equipment")
def restore_item(gm: Member, item_id: int) -> Equipment:
    """Restore a deleted item."""
    return get_item(gm, actions.restore_item(gm, item_id).pk)


@routes.serve(f"DELETE {ENCOUNTER}", "gms", tag="Encounters")
def delete_encounter(gm: Member, encounter_id: int) -> None:
    """Delete an encounter that is not running.

    It can be restored.
    """
    actions.delete_encounter(gm, encounter_id)


@routes.serve(f"POST {ENCOUNTER}/restore", "gms", tag="Encounters")
def restore_encounter(gm: Member, encounter_id: int) -> EncounterInFull:
    """Restore a deleted encounter."""
    get_object_or_404(actions.deleted_encounters(gm), pk=encounter_id).restore()
    return get_encounter(gm, encounter_id)
