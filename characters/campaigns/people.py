"""The GM's pages for who sits at the table, and each member's own switches."""

from django.contrib import messages
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST
from pydantic import BaseModel, ValidationError

from characters.campaigns import seat_requests, seats
from characters.campaigns.access import for_gms, for_members, one_at_a_time
from characters.campaigns.forms import PersonForm
from characters.campaigns.links import link_to
from characters.campaigns.models import Invitation, Member, Role
from characters.common.requests import from_htmx, posted


class Switches(BaseModel):
    """One that is not posted stays as it is."""

    real_dice: bool | None = None
    away: bool | None = None


@for_gms
@never_cache
@one_at_a_time
def people(request: HttpRequest, member: Member) -> HttpResponse:
    campaign = member.campaign
    form = PersonForm(Member(campaign=campaign), posted(request))
    if form.is_valid():
        form.save()
        messages.success(request, f"{form.seat.name} has a seat.")
        return redirect("campaigns:people", campaign.pk)
    live = {
        each.role: each for each in Invitation.objects.live().filter(campaign=campaign, seat=None)
    }
    context = {
        "member": member,
        "people": seats.in_order(campaign),
        "seat_requests": seat_requests.waiting_in(campaign),
        "form": form,
        "player_link": link_to(request, live.get(Role.PLAYER)),
        "gm_link": link_to(request, live.get(Role.GM)),
    }
    return render(request, "campaigns/people.html", context)


@for_gms
@never_cache
@one_at_a_time
def person(request: HttpRequest, member: Member, seat_id: int) -> HttpResponse:
    seat = seats.seat_in(member.campaign, seat_id)
    form = PersonForm(seat, posted(request))
    if form.is_valid():
        form.save()
        return redirect("campaigns:people", member.campaign_id)
    context = {
        "member": member,
        "seat": seat,
        "form": form,
        "link": link_to(request, Invitation.objects.live().filter(seat=seat).first()),
        "removable": seats.may_remove(member, seat),
    }
    return render(request, "campaigns/person.html", context)


@for_gms
@require_POST
def invitation(request: HttpRequest, member: Member, role: Role) -> HttpResponse:
    if "revoke" in request.POST:
        seats.revoke_invitation(member.campaign, role)
        messages.success(request, "That link no longer works.")
    else:
        seats.renew_invitation(member.campaign, role)
    return redirect("campaigns:people", member.campaign_id)


@for_gms
@require_POST
def seat_link(request: HttpRequest, member: Member, seat_id: int) -> HttpResponse:
    seat = seats.seat_in(member.campaign, seat_id)
    seats.renew_seat_link(seat)
    return redirect("campaigns:person", member.campaign_id, seat.pk)


@for_gms
@require_POST
def remove(request: HttpRequest, member: Member, seat_id: int) -> HttpResponse:
    seat = seats.seat_in(member.campaign, seat_id)
    seats.dismiss(member, seat)
    messages.success(request, f"{seat.name} has left the campaign.")
    return redirect("campaigns:people", member.campaign_id)


@for_gms
@require_POST
def switches(request: HttpRequest, member: Member, seat_id: int) -> HttpResponse:
    return _switch(request, seats.seat_in(member.campaign, seat_id), back="campaigns:people")


@for_members
@require_POST
def preferences(request: HttpRequest, member: Member) -> HttpResponse:
    return _switch(request, member, back="campaign_home")


def _switch(request: HttpRequest, seat: Member, back: str) -> HttpResponse:
    try:
        changes = Switches.model_validate(request.POST.dict()).model_dump(exclude_none=True)
    except ValidationError as error:
        raise BadRequest("A switch is either true or false.") from error
    seats.switch(seat, changes)
    if from_htmx(request):
        return HttpResponse(status=204)
    return redirect(back, seat.campaign_id)
