"""A character's portrait, which can be changed even during a fight."""

from django.db import transaction
from pydantic import Base64Bytes, Field

from characters.campaigns.api.callers import MEMBERS, MemberRequest
from characters.campaigns.models import Member
from characters.common.api_routes import Routes
from characters.pictures.emblems import Face
from characters.pictures.encoding import Encoded, as_portrait
from characters.pictures.storing import store
from characters.roster import access
from characters.roster.api.characters import CHARACTER
from characters.roster.faces import set_portrait
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.strict import StrictModel

routes = Routes("Characters and bestiary")


class Portrait(StrictModel):
    content: Base64Bytes = Field(description="A JPEG, PNG, WebP or GIF, in Base64.")


@routes.serve(f"PUT {CHARACTER}/portrait", MEMBERS, writes=False)
def give_portrait(
    request: MemberRequest, campaign_id: int, character_id: int, body: Portrait
) -> Face:
    """Give a character or a foe a portrait.

    The square at its middle is kept. A player changes only his own character’s.
    """
    access.his(request.auth, access.to_read(request.auth, character_id))
    try:
        encoded = as_portrait(body.content)
    except Refused as refusal:
        raise FieldError("content", str(refusal)) from refusal
    return _replace(request.auth, character_id, encoded)


@routes.serve(f"DELETE {CHARACTER}/portrait", MEMBERS)
def remove_portrait(request: MemberRequest, campaign_id: int, character_id: int) -> None:
    """Remove a portrait, so that the emblem shows."""
    _replace(request.auth, character_id, None)


@transaction.atomic
def _replace(member: Member, character_id: int, encoded: Encoded | None) -> Face:
    member.campaign.lock()
    character = access.his(member, access.to_read(member, character_id))
    set_portrait(character, store(member.campaign, encoded) if encoded else None)
    return character.face
