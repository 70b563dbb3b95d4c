"""Signing in and out, and the one-time page that makes the owner's account."""

from django.contrib import auth
from django.contrib.auth.views import LoginView
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.campaigns import links, seats
from characters.campaigns.access import for_signed_in, public
from characters.campaigns.forms import AccountForm, NameForm, SignInForm, posted
from characters.campaigns.models import User

sign_in = public(
    LoginView.as_view(
        template_name="campaigns/sign_in.html",
        authentication_form=SignInForm,
        next_page="front",
        extra_context={"has_owner": links.has_owner},
    )
)


def sign_in_as(request: HttpRequest, user: User) -> None:
    auth.login(request, user, backend="django.contrib.auth.backends.ModelBackend")


@for_signed_in
@require_POST
def sign_out(request: HttpRequest, user: User) -> HttpResponse:
    if user.is_guest:  # A guest cannot sign in again, so no fight should wait for this phone.
        for seat in user.seats.all():
            seats.seat_user(seat, None)
    auth.logout(request)
    return redirect("campaigns:sign_in")


@public
@never_cache
@transaction.atomic
def welcome(request: HttpRequest, token: str) -> HttpResponse:
    if not links.makes_owner(token):
        return render(request, "campaigns/dead_link.html", {"for_owner": True}, status=404)
    name, account = NameForm(posted(request)), AccountForm(posted(request))
    if name.is_valid() and account.is_valid():
        account.instance.name = name.cleaned_data["name"]
        account.instance.is_owner = True
        sign_in_as(request, account.save())
        return redirect("front")
    return render(request, "campaigns/welcome.html", {"forms": [name, account]})
