"""Who may open a view. Each view wears one of these decorators, named in `view.access`."""

from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar

from django.conf import settings
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.db import transaction
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponseBase
from django.shortcuts import resolve_url
from django_htmx.http import HttpResponseClientRedirect

from characters.campaigns.models import Campaign, Member, User
from characters.campaigns.sample_player import sample_player
from characters.campaigns.sessions import keep_signed_in
from characters.common.precompiled import precompiled
from characters.common.requests import from_htmx

View = Callable[..., HttpResponseBase]
V = TypeVar("V", bound=View)


def user_of(request: HttpRequest) -> User | None:
    return User.objects.filter(pk=request.user.pk or 0).first()


def public(view: V) -> V:
    """Anyone may open the view."""
    return _marked(view, "public")


def for_signed_in(view: View) -> View:
    """Turns `(request, ...)` into `(request, user, ...)`."""

    @wraps(view)
    def guarded(request: HttpRequest, **kwargs: Any) -> HttpResponseBase:
        if not request.user.is_authenticated:
            return _ask_to_sign_in(request)
        keep_signed_in(request)
        return view(request, request.user, **kwargs)

    return _marked(guarded, "signed in")


def for_accounts(view: View) -> View:
    """As `for_signed_in`, but not for a guest who has only joined by a link."""

    @wraps(view)
    def guarded(request: HttpRequest, user: User, **kwargs: Any) -> HttpResponseBase:
        check_account(user)
        return view(request, user, **kwargs)

    return _marked(for_signed_in(guarded), "accounts")


def for_members(view: View) -> View:
    """Turns `(request, campaign_id, ...)` into `(request, member, ...)`. A stranger gets 404."""

    @wraps(view)
    def guarded(
        request: HttpRequest, user: User, campaign_id: int, **kwargs: Any
    ) -> HttpResponseBase:
        member = seat_of(user, campaign_id)
        if "Sample-Player" in request.headers:
            member = _sample_player_for(member)
        return view(request, member, **kwargs)

    return _marked(for_signed_in(guarded), "members")


def for_gms(view: View) -> View:
    """As `for_members`, but a player gets 403."""

    @wraps(view)
    def guarded(request: HttpRequest, member: Member, **kwargs: Any) -> HttpResponseBase:
        check_gm(member)
        return view(request, member, **kwargs)

    return _marked(for_members(guarded), "gms")


def one_at_a_time(view: View) -> View:
    """Within `for_members`: runs a POST in one transaction, with the campaign locked."""

    @wraps(view)
    def alone(request: HttpRequest, member: Member, **kwargs: Any) -> HttpResponseBase:
        if request.method != "POST":
            return view(request, member, **kwargs)
        with transaction.atomic():
            member.campaign.lock()
            return view(request, member, **kwargs)

    return alone


def check_account(user: User) -> None:
    if user.is_guest:
        raise PermissionDenied("Only someone with a GM’s account can do that.")


def check_owner(user: User) -> None:
    if not user.is_owner:
        raise PermissionDenied("Only the site’s owner invites GMs to it.")


def seat_of(user: User, campaign_id: int) -> Member:
    seats, campaigns = _seat(user.pk, campaign_id), _campaign(campaign_id)
    if not (seats and campaigns):
        raise Http404
    seats[0].campaign = campaigns[0]
    return seats[0]


def _sample_player_for(gm: Member) -> Member:
    check_gm(gm)
    if not (player := sample_player(gm.campaign)):
        raise Http404
    return player


@precompiled
def _seat(user_id: int, campaign_id: int) -> QuerySet[Member]:
    return Member.objects.filter(user_id=user_id, campaign_id=campaign_id)


@precompiled
def _campaign(pk: int) -> QuerySet[Campaign]:
    return Campaign.objects.filter(pk=pk)


def check_gm(member: Member) -> None:
    if not member.is_gm:
        raise PermissionDenied("Only the GM can do that.")


def _marked(view: V, access: str) -> V:
    vars(view)["access"] = access
    return view


def _ask_to_sign_in(request: HttpRequest) -> HttpResponseBase:
    if from_htmx(request):  # A plain redirect would swap the form into the page.
        return HttpResponseClientRedirect(resolve_url(settings.LOGIN_URL))
    return redirect_to_login(request.get_full_path())
