"""What was recently deleted, restoring it, and deleting it for good."""

from django.http import Http404
from ninja import Query

from characters.campaigns.api.callers import ACCOUNTS, CAMPAIGN, GMS, MemberRequest, UserRequest
from characters.common.api_routes import Routes
from characters.common.api_shapes import Page, Paging, paged
from characters.equipment.api import ITEM, Equipment, get_item
from characters.roster.api.characters import CHARACTER, get_character
from characters.roster.api.shapes import Character
from combat.encounters.api.fields import FIELDS, SavedField
from combat.encounters.api.preparation import ENCOUNTER, get_encounter
from combat.encounters.api.preparation_shapes import EncounterInFull
from combat.journal.api import NOTE
from combat.journal.entries import NoteEntry
from combat.journal.sources import note_entry
from combat.site.api.campaigns import Campaign
from combat.trash import actions

routes = Routes("Recently deleted")


@routes.serve(f"GET {CAMPAIGN}/deleted", GMS)
def list_deleted(
    request: MemberRequest, campaign_id: int, paging: Query[Paging]
) -> Page[actions.Deleted]:
    """List the deleted characters, foes, items, encounters, fields and notes, the latest first."""
    return paged(actions.recently_deleted(request.auth), paging, lambda each: each)


@routes.serve(f"DELETE {CAMPAIGN}/deleted/{{kind}}/{{int:deleted_id}}", GMS)
def destroy(request: MemberRequest, campaign_id: int, kind: str, deleted_id: int) -> None:
    """Delete one of those for good, by its `kind` and `id`."""
    if kind not in actions.LISTS:
        raise Http404
    actions.destroy(request.auth, kind, deleted_id)


@routes.serve(f"POST {FIELDS}/{{int:field_id}}/restore", GMS)
def restore_field(request: MemberRequest, campaign_id: int, field_id: int) -> SavedField:
    """Restore a deleted saved field."""
    return SavedField.of(actions.restore_field(request.auth, field_id))


@routes.serve(f"POST {NOTE}/restore", GMS, tag="Journal")
def restore_note(request: MemberRequest, campaign_id: int, note_id: int) -> NoteEntry:
    """Restore a deleted note."""
    return note_entry(actions.restore_note(request.auth, note_id))


@routes.serve("GET /deleted-campaigns", ACCOUNTS)
def list_deleted_campaigns(request: UserRequest, paging: Query[Paging]) -> Page[Campaign]:
    """List the deleted campaigns of which you are a GM."""
    return paged(actions.deleted_campaigns(request.auth), paging, Campaign.of)


@routes.serve("DELETE /deleted-campaigns/{int:deleted_id}", ACCOUNTS)
def destroy_campaign(request: UserRequest, deleted_id: int) -> None:
    """Delete one of those for good.

    Only its first GM can.
    """
    actions.destroy_campaign(request.auth, deleted_id)


@routes.serve("POST /deleted-campaigns/{int:deleted_id}/restore", ACCOUNTS, tag="Campaigns")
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
