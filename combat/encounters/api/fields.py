"""Ready fields, and those that a campaign saves."""

from django.shortcuts import get_object_or_404
from ninja import File, Query, UploadedFile
from pydantic import BaseModel, Field

from characters.campaigns.api.callers import CAMPAIGN, GMS, SIGNED_IN, MemberRequest, UserRequest
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.common.api_shapes import Id, Page, Paging, paged
from characters.pictures.encoding import LARGEST_FILE
from characters.pictures.models import picture_url
from combat.encounters import models
from combat.encounters.api.preparation import ENCOUNTER, get_encounter
from combat.encounters.api.preparation_shapes import MAP, STARTS, Count, EncounterInFull, Starts
from combat.encounters.preparation import entering, fields, preparing, saved_fields
from combat.rules.core.errors import FieldError
from combat.rules.core.limits import MOST_SIDES
from combat.rules.core.strict import Name, StrictModel
from combat.rules.field.battlefield import Battlefield
from combat.rules.field.placing import place_named
from combat.rules.field.ready_fields import ready_fields

routes = Routes("Fields")
FIELDS = CAMPAIGN + "/fields"


class ReadyField(BaseModel):
    key: str
    name: str
    about: str
    field: Battlefield
    starts: list[str] = Field(description=STARTS)


class NewField(StrictModel):
    name: Name
    field: Battlefield
    starts: Starts = Field(default=[], description=STARTS)


class SavedField(NewField):
    id: int
    map: str = Field(description=MAP)

    @staticmethod
    def of(saved: models.SavedField) -> "SavedField":
        return SavedField.model_validate(
            {key: getattr(saved, key) for key in ("id", *NewField.model_fields)}
            | {"map": picture_url(saved.map_id)}
        )


class FieldChoice(StrictModel):
    """Give one of the two."""

    ready: str | None = Field(default=None, description="The key of a ready field.")
    saved: Id | None = Field(default=None, description="The id of a saved one.")


class FieldName(StrictModel):
    name: Name
    replace: bool = Field(default=False, description="In place of a saved field of that name.")


class PlaceRenaming(StrictModel):
    place: Name
    name: Name = Field(description="Its new one.")


class Placing(StrictModel):
    """Give an `entrant` or a `side`."""

    place: Name
    entrant: Id | None = None
    count: Count | None = Field(default=None, description="Only so many of that entrant’s group.")
    side: int | None = Field(
        default=None, ge=0, lt=MOST_SIDES, description="Those added later start there too."
    )


class MapOptions(StrictModel):
    shown: bool = Field(description="Whether the players see it.")


@routes.serve("GET /ready-fields", SIGNED_IN)
def list_ready_fields(request: UserRequest, paging: Query[Paging]) -> Page[ReadyField]:
    """List the fields that every campaign can use."""
    listed = [*ready_fields().items()]
    return paged(listed, paging, lambda each: ReadyField(key=each[0], **vars(each[1])))


@routes.serve(f"GET {FIELDS}", GMS)
def list_saved_fields(
    request: MemberRequest, campaign_id: int, paging: Query[Paging]
) -> Page[SavedField]:
    """List the campaign’s saved fields."""
    return paged(request.auth.campaign.saved_fields.all(), paging, SavedField.of)


@routes.serve(f"POST {FIELDS}", GMS, status=201)
def save_field(request: MemberRequest, campaign_id: int, body: NewField) -> SavedField:
    """Save a field for reuse."""
    return SavedField.of(saved_fields.save(request.auth, body.name, body.field, body.starts))


@routes.serve(f"DELETE {FIELDS}/{{int:field_id}}", GMS)
def delete_saved_field(request: MemberRequest, campaign_id: int, field_id: int) -> None:
    """Delete a saved field.

    Encounters keep their copies of it.
    """
    saved = get_object_or_404(request.auth.campaign.saved_fields, pk=field_id)
    saved_fields.delete(request.auth, saved.pk)


@routes.serve(f"PUT {ENCOUNTER}/field", GMS)
def use_field(
    request: MemberRequest, campaign_id: int, encounter_id: int, body: FieldChoice
) -> EncounterInFull:
    """Give an encounter a copy of a ready or saved field.

    Each side goes to its starting place.
    """
    if body.ready is not None and body.saved is None:
        fields.use_ready(request.auth, encounter_id, body.ready)
    elif body.saved is not None and body.ready is None:
        saved_fields.use(request.auth, encounter_id, body.saved)
    else:
        raise FieldError("ready", "Give either this or “saved”.")
    return get_encounter(request, campaign_id, encounter_id)


@routes.serve(f"POST {ENCOUNTER}/field/put-back", GMS)
def put_back_field(request: MemberRequest, campaign_id: int, encounter_id: int) -> EncounterInFull:
    """Put back the field that was last removed or replaced, with everyone where they stood."""
    fields.put_back(request.auth, encounter_id)
    return get_encounter(request, campaign_id, encounter_id)


@routes.serve(f"POST {ENCOUNTER}/field/rename", GMS)
def rename_place(
    request: MemberRequest, campaign_id: int, encounter_id: int, body: PlaceRenaming
) -> EncounterInFull:
    """Rename a place.

    Its ways, and those who stand or start in it, follow.
    """
    gm = request.auth
    fields.rename_place(gm, encounter_id, _number_of(gm, encounter_id, body.place), body.name)
    return get_encounter(request, campaign_id, encounter_id)


@routes.serve(f"POST {ENCOUNTER}/moves", GMS)
def place_entrants(
    request: MemberRequest, campaign_id: int, encounter_id: int, body: Placing
) -> EncounterInFull:
    """Put a side, an entrant or part of a group in a place."""
    gm = request.auth
    number = _number_of(gm, encounter_id, body.place)
    if body.entrant is not None and body.side is None:
        entering.put(gm, encounter_id, body.entrant, number, body.count)
    elif body.side is not None and body.entrant is None and body.count is None:
        entering.put_side(gm, encounter_id, body.side, number)
    else:
        raise FieldError("entrant", "Give either this, with any “count”, or “side”.")
    return get_encounter(request, campaign_id, encounter_id)


def _number_of(gm: Member, encounter_id: int, place: str) -> int:
    field = fields.field_of(preparing.locked(gm, encounter_id))
    return field.places.index(place_named(field, place))


@routes.serve(f"POST {ENCOUNTER}/field/save", GMS, status=201)
def save_encounters_field(
    request: MemberRequest, campaign_id: int, encounter_id: int, body: FieldName
) -> SavedField:
    """Save an encounter’s field for reuse, with its map and where its sides stand."""
    saved = saved_fields.save_from(request.auth, encounter_id, body.name, replace=body.replace)
    return SavedField.of(saved)


@routes.serve(f"POST {ENCOUNTER}/map", GMS, status=201)
def upload_map(
    request: MemberRequest, campaign_id: int, encounter_id: int, file: File[UploadedFile]
) -> MapOptions:
    """Give an encounter’s field a map: a JPEG, PNG, WebP or GIF.

    If any place is hidden, the players do not see it until you show it.
    """
    fields.set_map(request.auth, encounter_id, file.read(LARGEST_FILE + 1))
    return MapOptions(shown=request.auth.campaign.encounters.get(pk=encounter_id).map_shown)


@routes.serve(f"PATCH {ENCOUNTER}/map", GMS)
def show_map(request: MemberRequest, campaign_id: int, encounter_id: int, body: MapOptions) -> None:
    """Show the map to the players or hide it, also during the fight."""
    fields.show_map(request.auth, encounter_id, shown=body.shown)


@routes.serve(f"DELETE {ENCOUNTER}/map", GMS)
def remove_map(request: MemberRequest, campaign_id: int, encounter_id: int) -> None:
    """Remove the map."""
    fields.set_map(request.auth, encounter_id, None)
