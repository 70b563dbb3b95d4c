"""Signing in and out, and the one-time links that make the owner's account and other GMs'."""

from collections.abc import Callable
from functools import wraps

from django.contrib import auth, messages
from django.contrib.auth.forms import AuthenticationForm
from django.contrib.auth.hashers import make_password
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.campaigns import idempotency, links, seats
from characters.campaigns.access import (
    View,
    check_owner,
    for_accounts,
    for_signed_in,
    public,
    user_of,
)
from characters.campaigns.account_invitations import invite_gm, link_of, open_invitations
from characters.campaigns.forms import AccountForm, NameForm, SignInForm
from characters.campaigns.models import AccountInvitation, User
from characters.common.requests import posted
from combat.rules.core.errors import Refused


class SignIn(LoginView):
    template_name = "campaigns/sign_in.html"
    authentication_form = SignInForm
    next_page = "front"
    extra_context = {"has_owner": links.has_owner}

    def form_valid(self, form: AuthenticationForm) -> HttpResponse:
        idempotency.begin(self.request)
        return super().form_valid(form)


sign_in = public(idempotency.slow(SignIn.as_view()))


def sign_in_as(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")


@for_signed_in
@require_POST
def sign_out(request: HttpRequest, user: User) -> HttpResponse:
    if user.is_guest:  # A guest cannot sign in again, so no fight should wait for this phone.
        for seat in user.seats.all():
            seats.seat_user(seat, None)
    auth.logout(request)
    user.end_lapsed_streams()
    return redirect("campaigns:sign_in")


def may_make_account(link_works: Callable[[str], bool]) -> Callable[[View], View]:
    """Runs a link's view in a transaction, and hashes any new password for it beforehand."""

    def decorate(view: View) -> View:
        @idempotency.slow
        @wraps(view)
        def hashing(request: HttpRequest, token: str) -> HttpResponseBase:
            password = request.POST.get("password1")
            hashed = make_password(password if password and link_works(token) else None)
            idempotency.begin(request)
            with transaction.atomic():
                return view(request, token, hashed)

        return hashing

    return decorate


@public
@never_cache
@may_make_account(links.makes_owner)
def welcome(request: HttpRequest, token: str, hashed: str) -> HttpResponse:
    if not links.makes_owner(token):
        return render(request, "campaigns/dead_link.html", {"for_owner": True}, status=404)
    return _make_account(request, User(is_owner=True), hashed)


@public
@never_cache
@may_make_account(lambda token: open_invitations().filter(token=token).exists())
def welcome_gm(request: HttpRequest, token: str, hashed: str) -> HttpResponse:
    invitation = open_invitations().select_for_update().filter(token=token).first()
    if invitation is None:
        return render(request, "campaigns/dead_link.html", status=404)
    user = user_of(request)  # A guest keeps their seats.
    if user and user.is_co_gm:
        return _promote(request, user, invitation)
    if user and not user.is_guest:
        messages.info(request, "You already have an account. The link still works for another GM.")
        return redirect("front")
    return _make_account(request, user or User(), hashed, invitation)


def _promote(request: HttpRequest, user: User, invitation: AccountInvitation) -> HttpResponse:
    if request.method != "POST":
        return render(request, "campaigns/welcome.html", {"forms": []})
    user.is_co_gm = False
    user.save(update_fields=["is_co_gm"])
    invitation.delete()
    return redirect("front")


def _make_account(
    request: HttpRequest, user: User, hashed: str, invitation: AccountInvitation | None = None
) -> HttpResponse:
    name, account = NameForm(posted(request)), AccountForm(posted(request), instance=user)
    if not (name.is_valid() and account.is_valid()):
        context = {"forms": [name, account], "as_owner": user.is_owner}
        return render(request, "campaigns/welcome.html", context)
    user.name = name.cleaned_data["name"]
    sign_in_as(request, account.save_with(hashed))
    if invitation:
        invitation.delete()
    return redirect("front")


@for_accounts
@never_cache
def gms(request: HttpRequest, user: User) -> HttpResponse:
    """The owner's list of accounts, and of the links that will make more."""
    check_owner(user)
    invitations = open_invitations()
    if request.method == "POST":
        if "revoke" in request.POST:
            invitations.filter(token=request.POST["revoke"]).delete()
        else:
            try:
                invite_gm()
            except Refused as reason:
                messages.error(request, str(reason))
        return redirect("campaigns:gms")
    shown = {each.token: link_of(request, each) for each in invitations}
    accounts = User.objects.accounts().order_by("pk")
    return render(request, "campaigns/gms.html", {"links": shown, "accounts": accounts})
