"""Members, their seats and the links that give them out."""

from datetime import datetime
from typing import Annotated

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from ninja import Query
from pydantic import BaseModel, Field

from characters.campaigns import seat_requests, seats
from characters.campaigns.api.routes import CAMPAIGN, Routes
from characters.campaigns.forms import PersonForm
from characters.campaigns.links import link_to
from characters.campaigns.models import Invitation, Member, Role, SeatRequest
from characters.common.api_shapes import Page, Paging, Patch, paged
from combat.rules.core.errors import FieldError
from combat.rules.core.sheets import StrictModel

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


def _seat(gm: Member, member_id: int) -> Member:
    return get_object_or_404(gm.campaign.members, pk=member_id)


def _name(seat: Member, name: str) -> Member:
    seats.lock_seats(seat.campaign)
    form = PersonForm(seat, {"name": name})
    if not form.is_valid():
        raise FieldError("name", str(form.errors["name"][0]))
    return form.save()


@routes.serve(f"GET {CAMPAIGN}/members", "gms")
def list_members(gm: Member, paging: Query[Paging]) -> Page[Seat]:
    """List the members."""
    return paged(seats.in_order(gm.campaign), paging, Seat.of)


@routes.serve(f"POST {CAMPAIGN}/members", "gms", status=201)
def add_member(gm: Member, body: NewSeat) -> Seat:
    """Seat a player who has no phone.

    The GM answers for him until someone takes the seat by its link.
    """
    return Seat.of(_name(Member(campaign=gm.campaign), body.name))


@routes.serve(f"PATCH {MEMBER}", "gms")
def change_member(gm: Member, member_id: int, body: SeatChange) -> Seat:
    """Rename a member, or set their switches."""
    seat = _seat(gm, member_id)
    if body.name:
        _name(seat, body.name)
    seats.switch(seat, body.given(*Switches.model_fields))
    return Seat.of(seat)


@routes.serve(f"DELETE {MEMBER}", "gms")
def remove_member(gm: Member, member_id: int) -> None:
    """Remove a member.

    Their characters stay. Removing a GM also revokes every link.
    """
    seats.dismiss(gm, _seat(gm, member_id))


@routes.serve(f"POST {MEMBER}/link", "gms", status=201)
def make_seat_link(gm: Member, request: HttpRequest, member_id: int) -> Link:
    """Make a link to a player’s seat, or to a GM’s that an import has left empty.

    Whoever holds the seat loses it.
    """
    seat = _seat(gm, member_id)
    seats.renew_seat_link(seat)
    return _link(request, Invitation.objects.get(seat=seat))


@routes.serve(f"PATCH {CAMPAIGN}/seat", "members")
def change_own_seat(member: Member, body: Switches) -> Seat:
    """Set your own switches."""
    seats.switch(member, body.given())
    return Seat.of(member)


@routes.serve(f"GET {CAMPAIGN}/invitations", "gms")
def list_invitations(gm: Member, request: HttpRequest, paging: Query[Paging]) -> Page[Link]:
    """List the links that still work."""
    live = Invitation.objects.live().filter(campaign=gm.campaign).order_by("pk")
    return paged(live, paging, lambda invitation: _link(request, invitation))


@routes.serve(f"POST {CAMPAIGN}/invitations/{{role}}", "gms", status=201)
def invite(gm: Member, request: HttpRequest, role: Role) -> Link:
    """Make a link for new players, or for one new GM.

    The last such link stops working.
    """
    seats.renew_invitation(gm.campaign, role)
    return _link(request, gm.campaign.invitations.get(role=role, seat=None))


@routes.serve(f"DELETE {CAMPAIGN}/invitations/{{role}}", "gms")
def revoke_invitation(gm: Member, role: Role) -> None:
    """Revoke the link for new players, or for a new GM."""
    seats.revoke_invitation(gm.campaign, role)


@routes.serve(f"GET {CAMPAIGN}/seat-requests", "gms")
def list_seat_requests(gm: Member, paging: Query[Paging]) -> Page[Asking]:
    """List the browsers that ask for a seat."""
    return paged(seat_requests.waiting_in(gm.campaign), paging, Asking.of)


@routes.serve(f"POST {SEAT_REQUEST}/allow", "gms")
def allow_seat_request(gm: Member, request_id: int) -> Seat:
    """Give a seat to the browser that asks for it.

    Whoever holds the seat loses it.
    """
    return Seat.of(seat_requests.allow(gm.campaign, request_id))


@routes.serve(f"POST {SEAT_REQUEST}/refuse", "gms")
def refuse_seat_request(gm: Member, request_id: int) -> None:
    """Refuse a request for a seat."""
    seat_requests.refuse(gm.campaign, request_id)
