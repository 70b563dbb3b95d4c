"""Members, their seats and the links that give them out."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from ninja import Query
from pydantic import BaseModel, Field

from characters.campaigns import seat_requests, seats
from characters.campaigns.api.callers import CAMPAIGN, GMS, MEMBERS, MemberRequest
from characters.campaigns.forms import PersonForm
from characters.campaigns.links import link_to
from characters.campaigns.models import Invitation, Member, Role, SeatRequest
from characters.common.api_routes import Routes
from characters.common.api_shapes import Page, Paging, Patch, paged
from combat.rules.core.errors import FieldError
from combat.rules.core.strict import StrictModel

routes = Routes("People")
MEMBER = CAMPAIGN + "/members/{int:member_id}"
SEAT_REQUEST = CAMPAIGN + "/seat-requests/{int:request_id}"

SeatName = Annotated[str, Field(min_length=1, max_length=40)]


class Seat(BaseModel):
    id: int
    name: str
    role: Role
    has_phone: bool = Field(description="Whether anyone has taken the seat.")
    real_dice: bool
    away: bool

    @staticmethod
    def of(member: Member) -> "Seat":
        return Seat.model_validate(member, from_attributes=True)


class NewSeat(StrictModel):
    name: SeatName


class Switches(Patch):
    real_dice: bool = Field(default=False, description="Be asked what real dice show.")
    away: bool = Field(default=False, description="Leave one’s characters to their tactics.")


class SeatChange(Switches):
    name: SeatName = ""


class Link(BaseModel):
    role: Role
    member: int | None = Field(description="The one seat that it opens. Otherwise it makes one.")
    address: str = Field(description="To open in a browser.")
    expires: datetime


class Asking(BaseModel):
    id: int
    member: int = Field(description="The seat that is asked for.")
    code: str = Field(description="What the asker’s screen shows.")
    device: str
    expires: datetime

    @staticmethod
    def of(asking: SeatRequest) -> "Asking":
        assert asking.seat_id
        return Asking(
            id=asking.pk,
            member=asking.seat_id,
            code=asking.code,
            device=asking.device,
            expires=asking.expires,
        )


def _link(request: HttpRequest, invitation: Invitation) -> Link:
    link = link_to(request, invitation)
    assert link
    role, seat = Role(invitation.role), invitation.seat_id
    return Link(role=role, member=seat, address=link.address, expires=invitation.expires)


def named(seat: Member, name: str) -> Member:
    seat.campaign.lock()
    form = PersonForm(seat, {"name": name})
    if not form.is_valid():
        raise FieldError("name", str(form.errors["name"][0]))
    return form.save()


@routes.serve(f"GET {CAMPAIGN}/members", GMS)
def list_members(request: MemberRequest, campaign_id: int, paging: Query[Paging]) -> Page[Seat]:
    """List the members."""
    return paged(seats.in_order(request.auth.campaign), paging, Seat.of)


@routes.serve(f"POST {CAMPAIGN}/members", GMS, status=201)
def add_member(request: MemberRequest, campaign_id: int, body: NewSeat) -> Seat:
    """Seat a player who has no phone.

    The GM answers for him until someone takes the seat by its link.
    """
    return Seat.of(named(Member(campaign=request.auth.campaign), body.name))


@routes.serve(f"PATCH {MEMBER}", GMS)
def change_member(
    request: MemberRequest, campaign_id: int, member_id: int, body: SeatChange = SeatChange()
) -> Seat:
    """Rename a member, or set their switches."""
    seat = seats.seat_in(request.auth.campaign, member_id)
    if body.name:
        named(seat, body.name)
    seats.switch(seat, body.given(*Switches.model_fields))
    return Seat.of(seat)


@routes.serve(f"DELETE {MEMBER}", GMS)
def remove_member(request: MemberRequest, campaign_id: int, member_id: int) -> None:
    """Remove a member.

    Their characters stay. Removing a player who has joined replaces the players' invitation, and
    removing a GM revokes every link.
    """
    seats.dismiss(request.auth, seats.seat_in(request.auth.campaign, member_id))


@routes.serve(f"POST {MEMBER}/link", GMS, status=201)
def make_seat_link(request: MemberRequest, campaign_id: int, member_id: int) -> Link:
    """Make a link to a player’s seat, or to a GM’s that an import has left empty.

    Whoever holds the seat loses it.
    """
    seat = seats.seat_in(request.auth.campaign, member_id)
    seats.renew_seat_link(seat)
    return _link(request, Invitation.objects.get(seat=seat))


@routes.serve(f"PATCH {CAMPAIGN}/seat", MEMBERS)
def change_own_seat(request: MemberRequest, campaign_id: int, body: Switches = Switches()) -> Seat:
    """Set your own switches."""
    seats.switch(request.auth, body.given())
    return Seat.of(request.auth)


@routes.serve(f"GET {CAMPAIGN}/invitations", GMS)
def list_invitations(request: MemberRequest, campaign_id: int, paging: Query[Paging]) -> Page[Link]:
    """List the links that still work."""
    live = Invitation.objects.live().filter(campaign=request.auth.campaign).order_by("pk")
    return paged(live, paging, lambda invitation: _link(request, invitation))


@routes.serve(f"POST {CAMPAIGN}/invitations/{{role}}", GMS, status=201)
def invite(request: MemberRequest, campaign_id: int, role: Role) -> Link:
    """Make a link for new players, or for one new GM.

    The last such link stops working.
    """
    seats.renew_invitation(request.auth.campaign, role)
    return _link(request, request.auth.campaign.invitations.get(role=role, seat=None))


@routes.serve(f"DELETE {CAMPAIGN}/invitations/{{role}}", GMS)
def revoke_invitation(request: MemberRequest, campaign_id: int, role: Role) -> None:
    """Revoke the link for new players, or for a new GM."""
    seats.revoke_invitation(request.auth.campaign, role)


@routes.serve(f"GET {CAMPAIGN}/seat-requests", GMS)
def list_seat_requests(
    request: MemberRequest, campaign_id: int, paging: Query[Paging]
) -> Page[Asking]:
    """List the browsers that ask for a seat."""
    return paged(seat_requests.waiting_in(request.auth.campaign), paging, Asking.of)


@routes.serve(f"POST {SEAT_REQUEST}/allow", GMS)
def allow_seat_request(request: MemberRequest, campaign_id: int, request_id: int) -> Seat:
    """Give a seat to the browser that asks for it.

    Whoever holds the seat loses it.
    """
    return Seat.of(seat_requests.allow(request.auth.campaign, request_id))


@routes.serve(f"POST {SEAT_REQUEST}/refuse", GMS)
def refuse_seat_request(request: MemberRequest, campaign_id: int, request_id: int) -> None:
    """Refuse a request for a seat."""
    seat_requests.refuse(request.auth.campaign, request_id)
