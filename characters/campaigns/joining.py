"""Following a link. Opening one changes nothing; the form that it shows takes the seat."""

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from characters.campaigns import seats
from characters.campaigns.access import public
from characters.campaigns.accounts import sign_in_as
from characters.campaigns.forms import AccountForm, SeatForm
from characters.campaigns.models import Invitation, Member, Role, User
from characters.campaigns.requests import posted

FIRST_PAGE = "roster:party"


@public
@never_cache
@transaction.atomic
def join(request: HttpRequest, token: str) -> HttpResponse:
    live = Invitation.objects.live().select_related("campaign").select_for_update()
    invitation = live.filter(token=token).first()
    if invitation is None:
        return render(request, "campaigns/dead_link.html", status=404)
    user = User.objects.filter(pk=request.user.pk or 0).first()
    held = user.seats.filter(campaign=invitation.campaign).first() if user else None
    if invitation.role == Role.GM and not (held and held.is_gm):
        return _join_as_gm(request, invitation, user, held)
    if held:
        messages.info(request, f"You already have a seat here, as {held.name}.")
        return redirect("campaign_home", held.campaign_id)
    if invitation.seat:
        return _take_seat(request, invitation.seat, user)
    return _join_as_player(request, invitation, user)


def _join_as_player(
    request: HttpRequest, invitation: Invitation, user: User | None
) -> HttpResponse:
    campaign = invitation.campaign
    form = SeatForm(Member(campaign=campaign), posted(request), user.name if user else "")
    if form.is_valid():
        form.seat.user = user or _new_guest(request)
        form.save()
        return redirect(FIRST_PAGE, campaign.pk)
    return render(request, "campaigns/join.html", {"campaign": campaign, "forms": [form]})


def _take_seat(request: HttpRequest, seat: Member, user: User | None) -> HttpResponse:
    if request.method == "POST":
        seats.seat_user(seat, user or _new_guest(request))
        return redirect("campaign_home", seat.campaign_id)
    return render(request, "campaigns/join.html", {"campaign": seat.campaign, "seat": seat})


def _join_as_gm(
    request: HttpRequest, invitation: Invitation, user: User | None, held: Member | None
) -> HttpResponse:
    """A player who follows the link keeps their seat, and a guest gains a password."""
    campaign = invitation.campaign
    form = SeatForm(held or Member(campaign=campaign), posted(request), user.name if user else "")
    needs_account = user is None or user.is_guest
    account = AccountForm(posted(request), instance=user) if needs_account else None
    forms = [form, account] if account else [form]
    if not all(each.is_valid() for each in forms):
        context = {"campaign": campaign, "forms": forms, "as_gm": True}
        return render(request, "campaigns/join.html", context)
    seat = form.save()
    if account:
        account.instance.name, account.instance.is_co_gm = seat.name, True
        user = account.save()
        sign_in_as(request, user)
    seat.user, seat.role = user, Role.GM
    seat.save()
    invitation.delete()
    return redirect("campaign_home", campaign.pk)


def _new_guest(request: HttpRequest) -> User:
    guest = User.objects.create_guest()
    sign_in_as(request, guest)
    return guest
