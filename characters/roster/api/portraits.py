"""A character's portrait and emblem, which can be changed even during a fight."""

from django.db import transaction
from ninja import File, UploadedFile
from pydantic import Field

from characters.campaigns.api.callers import MEMBERS, MemberRequest
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.pictures.emblems import EmblemChoice, Face
from characters.pictures.encoding import LARGEST_FILE, as_portrait
from characters.pictures.storing import store
from characters.roster import access
from characters.roster.api.characters import CHARACTER
from characters.roster.faces import set_emblem, set_portrait
from characters.roster.models import Character
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.strict import StrictModel

routes = Routes("Characters and bestiary")


class ChosenEmblem(StrictModel):
    emblem: EmblemChoice = Field(description="With none, one is guessed.")


@routes.serve(f"POST {CHARACTER}/portrait", MEMBERS, status=201, writes=False)
def give_portrait(
    request: MemberRequest, campaign_id: int, character_id: int, file: File[UploadedFile]
) -> Face:
    """Give a character or a foe a portrait: a JPEG, PNG, WebP or GIF.

    The square at its middle is kept. A player changes only his own character’s.
    """
    member = request.auth
    _his(member, character_id)
    try:
        encoded = as_portrait(file.read(LARGEST_FILE + 1))
    except Refused as refusal:
        raise FieldError("file", str(refusal)) from refusal
    with transaction.atomic():
        member.campaign.lock()
        set_portrait(character := _his(member, character_id), store(member.campaign, encoded))
    return character.face


@routes.serve(f"DELETE {CHARACTER}/portrait", MEMBERS)
def remove_portrait(request: MemberRequest, campaign_id: int, character_id: int) -> None:
    """Remove a portrait, so that the emblem shows."""
    request.auth.campaign.lock()
    set_portrait(_his(request.auth, character_id), None)


@routes.serve(f"PUT {CHARACTER}/emblem", MEMBERS)
def choose_emblem(
    request: MemberRequest, campaign_id: int, character_id: int, body: ChosenEmblem
) -> Face:
    """Choose an emblem, even during a fight."""
    request.auth.campaign.lock()
    set_emblem(character := _his(request.auth, character_id), body.emblem)
    return character.face


def _his(member: Member, character_id: int) -> Character:
    return access.his(member, access.to_read(member, character_id))
