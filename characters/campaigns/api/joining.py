"""Taking a seat by an invitation, or asking for a lost one."""

import secrets
from typing import Literal

from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from pydantic import BaseModel, Field

from characters.campaigns import seat_requests, seats, tokens
from characters.campaigns.api.callers import ANYONE
from characters.campaigns.api.people import Seat, SeatName, named
from characters.campaigns.models import Invitation, Member, Role, User
from characters.common.api_routes import Routes
from combat.rules.core.errors import FieldError, Refused
from combat.rules.core.strict import StrictModel

routes = Routes("People")
ASKERS_TOKEN = "Made on asking for a seat"  # noqa: S105 - its name


class Joining(StrictModel):
    invitation: str = Field(max_length=2000, description="The link, or the last part of it.")
    name: SeatName = Field(default="", description="Not needed with a link to one seat.")


class Joined(BaseModel):
    campaign: int
    seat: Seat
    token: str | None = Field(description="For a caller who sent none. It is shown once.")


class LostSeat(StrictModel):
    name: SeatName
    invitation: str = Field(default="", max_length=2000, description="Ask only in its campaign.")


class SeatAsked(BaseModel):
    code: str = Field(description="Tell it to the GM, who sees it beside the request.")
    secret: str = Field(description="Collects the seat, so keep it to yourself.")


class Collecting(StrictModel):
    secret: str = Field(max_length=100)


class Collected(BaseModel):
    verdict: Literal["waiting", "refused", "allowed"]
    campaign: int | None = None
    token: str | None = Field(default=None, description="For a caller who sent none.")
    invitation: str | None = Field(default=None, description="To a GM’s seat. Join by it.")


def _caller(request: HttpRequest) -> User | None:
    caller = vars(request)["auth"]
    return caller if isinstance(caller, User) else None


def _invitation_at(link: str) -> Invitation | None:
    return seats.live_invitation(link.rstrip("/").rpartition("/")[2])


@routes.serve("POST /join", ANYONE, status=201)
def join(request: HttpRequest, body: Joining) -> Joined:
    """Follow an invitation or a seat’s link.

    With no token you join as a new guest, and are given one. To join as a GM, send an account’s.
    """
    user, invitation = _caller(request), _invitation_at(body.invitation)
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


@routes.serve("POST /seat", ANYONE, status=201)
def ask_for_seat(request: HttpRequest, body: LostSeat) -> SeatAsked:
    """Ask for a lost seat, by its name.

    The reply is the same whether or not there is such a seat.
    """
    secret, invitation = secrets.token_urlsafe(), _invitation_at(body.invitation)
    asker = seat_requests.Asker(secret, request.META["REMOTE_ADDR"], "a script", _caller(request))
    seat_requests.ask(asker, body.name, invitation.campaign if invitation else None)
    return SeatAsked(code=seat_requests.made_with(secret)[0].code, secret=secret)


@routes.serve("POST /seat/collect", ANYONE)
def collect_seat(request: HttpRequest, body: Collecting) -> Collected:
    """Learn whether the GM has allowed your request, and take the seat.

    Each token that this gives takes the place of the last.
    """
    if not (asked := seat_requests.made_with(body.secret)):
        raise Refused("That request has expired. Ask again.")
    for each in asked:
        if (way_in := seat_requests.way_in(each)) and each.seat:
            allowed = Collected(verdict="allowed", campaign=each.seat.campaign_id)
            if isinstance(way_in, Invitation):
                allowed.invitation = way_in.token
            elif way_in.is_guest and not _caller(request):
                for earlier in way_in.tokens.filter(name=ASKERS_TOKEN):
                    tokens.withdraw(way_in, earlier.pk)
                allowed.token = tokens.issue(way_in, ASKERS_TOKEN)
            return allowed
    return Collected(verdict="refused" if seat_requests.is_refused(asked) else "waiting")
