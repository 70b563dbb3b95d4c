"""Following a link. Opening one changes nothing; the form that it shows takes the seat."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache

from characters.campaigns import seats
from characters.campaigns.access import public, user_of
from characters.campaigns.accounts import may_make_account, sign_in_as
from characters.campaigns.forms import TAKEN, AccountForm, NameForm, SeatForm
from characters.campaigns.models import Invitation, Member, Role, User
from characters.common.requests import posted

FIRST_PAGE = "roster:party"


def _invites_gm(token: str) -> bool:
    return Invitation.objects.live().filter(token=token, role=Role.GM).exists()


@public
@never_cache
@may_make_account(_invites_gm)
def join(request: HttpRequest, token: str, hashed: str) -> HttpResponse:
    invitation = seats.live_invitation(token)
    if invitation is None:
        return render(request, "campaigns/dead_link.html", status=404)
    user = user_of(request)
    held = user.seats.filter(campaign=invitation.campaign).first() if user else None
    if held and seats.has_no_use_for(held, invitation):
        advice = "" if held.is_gm else " If you should have another, ask for it under How you play."
        messages.info(request, f"You already have a seat here, as {held.name}.{advice}")
        return redirect("campaign_home", held.campaign_id)
    if invitation.role == Role.GM:
        return _join_as_gm(request, invitation, user, held, hashed)
    if invitation.seat:
        return _take_seat(request, invitation.seat, user, held)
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
    is_taken = form.has_error("name", TAKEN)
    namesake = seats.seat_named(campaign, _typed_name(request)) if is_taken else None
    context = {"campaign": campaign, "forms": [form], "token": invitation.token}
    if namesake and not namesake.needs_password:
        context["lost"] = namesake
        form.errors["name"] = form.error_class(["If you are someone else, give another name."])
    return render(request, "campaigns/join.html", context)


def _typed_name(request: HttpRequest) -> str:
    typed = NameForm(posted(request))
    return typed.cleaned_data["name"] if typed.is_valid() else ""


def _take_seat(
    request: HttpRequest, seat: Member, user: User | None, held: Member | None
) -> HttpResponse:
    if request.method == "POST":
        seats.seat_user(seat, user or _new_guest(request))
        return redirect("campaign_home", seat.campaign_id)
    context = {"campaign": seat.campaign, "seat": seat, "held": held}
    return render(request, "campaigns/join.html", context)


def _join_as_gm(
    request: HttpRequest,
    invitation: Invitation,
    user: User | None,
    held: Member | None,
    hashed: str,
) -> HttpResponse:
    """A player who follows the link keeps their seat, and a guest gains a password."""
    campaign = invitation.campaign
    seat = seats.seat_for_gm(invitation, held, _typed_name(request))
    form = SeatForm(seat, posted(request), user.name if user else "")
    needs_account = user is None or user.is_guest
    account = AccountForm(posted(request), instance=user) if needs_account else None
    forms = [form, account] if account else [form]
    if not all(each.is_valid() for each in forms):
        context = {"campaign": campaign, "forms": forms, "as_gm": True}
        return render(request, "campaigns/join.html", context)
    seat = form.save()
    if account:
        account.instance.name, account.instance.is_co_gm = seat.name, True
        user = account.save_with(hashed)
        sign_in_as(request, user)
    assert user
    seats.seat_gm(invitation, seat, user)
    return redirect("campaign_home", campaign.pk)


def _new_guest(request: HttpRequest) -> User:
    guest = User.objects.create_guest()
    sign_in_as(request, guest)
    return guest
