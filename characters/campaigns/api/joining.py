"""Taking a seat by an invitation."""

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from pydantic import BaseModel, Field

from characters.campaigns import seats, tokens
from characters.campaigns.api.callers import ANYONE
from characters.campaigns.api.people import Seat, SeatName, named
from characters.campaigns.models import Member, Role, User
from characters.common.api_routes import Routes
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.strict import StrictModel

routes = Routes("People")


class Joining(StrictModel):
    invitation: str = Field(max_length=2000, description="The link, or the last part of it.")
    name: SeatName = Field(default="", description="Not needed with a link to one seat.")


class Joined(BaseModel):
    campaign: int
    seat: Seat
    token: str | None = Field(description="For a caller who sent none. It is shown once.")


@routes.serve("POST /join", ANYONE, status=201)
def join(request: HttpRequest, body: Joining) -> Joined:
    """Follow an invitation or a seat’s link.

    With no token you join as a new guest, and are given one. To join as a GM, send an account’s.
    """
    caller = vars(request)["auth"]
    user = caller if isinstance(caller, User) else None
    invitation = seats.live_invitation(body.invitation.rstrip("/").rpartition("/")[2])
    if invitation is None:
        raise FieldError("invitation", "That link no longer works. Ask the GM for a new one.")
    campaign = invitation.campaign
    held = user.seats.filter(campaign=campaign).first() if user else None
    if held and seats.has_no_use_for(held, invitation):
        raise Refused(f"You already have a seat here, as {held.name}.")
    if invitation.role == Role.GM:
        if user is None or user.is_guest:
            raise PermissionDenied("A GM needs a password. Open this link in a browser.")
        seat = seats.seat_for_gm(invitation, held, body.name)
        seats.seat_gm(invitation, named(seat, body.name or seat.name or user.name), user)
    else:
        seat = invitation.seat or named(Member(campaign=campaign), body.name)
        seats.seat_user(seat, user or User.objects.create_guest())
    assert seat.user
    token = None if user else tokens.issue(seat.user, "Made on joining")
    return Joined(campaign=campaign.pk, seat=Seat.of(seat), token=token)
