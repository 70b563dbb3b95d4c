"""Personal tokens for the API, and the page that makes and revokes them."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils import timezone
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_signed_in
from characters.campaigns.models import PersonalToken, User
from characters.common.requests import posted

MOST_TOKENS = 20
NOTE_USE_AFTER = timedelta(minutes=15)


def _digest(secret: str) -> str:
    # A secret of 256 random bits cannot be guessed, so it needs no slow hash.
    return sha256(secret.encode()).hexdigest()


def issue(user: User, name: str) -> str:
    """Returns the secret, which nobody can read again."""
    secret = f"rk_{secrets.token_urlsafe(32)}"
    user.tokens.create(name=name, digest=_digest(secret))
    return secret


def withdraw(user: User, token_id: int) -> PersonalToken:
    token: PersonalToken = get_object_or_404(user.tokens, pk=token_id)
    token.delete()
    user.end_lapsed_streams()
    return token


def secret_in(request: HttpRequest) -> str:
    return request.headers.get("Authorization", "").partition(" ")[2]


def recognise(secret: str) -> PersonalToken | None:
    found = PersonalToken.objects.filter(digest=_digest(secret))
    token, now = found.select_related("user").first(), timezone.now()
    if token and (token.used is None or now - token.used > NOTE_USE_AFTER):
        found.update(used=now)
    return token


class TokenForm(forms.Form):
    name = forms.CharField(label="What it is for", max_length=40, help_text="Such as “Dice bot”.")

    def __init__(self, user: User, data: QueryDict | None = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_name(self) -> str:
        name: str = self.cleaned_data["name"]
        if self.user.tokens.filter(name=name).exists():
            raise forms.ValidationError("You have a token of that name. Choose another.")
        if self.user.tokens.count() >= MOST_TOKENS:
            raise forms.ValidationError(f"You can have {MOST_TOKENS} tokens. Revoke one first.")
        return name


@for_signed_in
@never_cache
def page(request: HttpRequest, user: User) -> HttpResponse:
    form, secret = TokenForm(user, posted(request)), ""
    if form.is_valid():
        # No redirect follows: the secret would have to be stored to outlive one.
        form, secret = TokenForm(user), issue(user, form.cleaned_data["name"])
    context = {"form": form, "secret": secret, "tokens": user.tokens.order_by("-pk")}
    return render(request, "campaigns/tokens.html", context)


@for_signed_in
@require_POST
def revoke(request: HttpRequest, user: User, token_id: int) -> HttpResponse:
    messages.success(request, f"“{withdraw(user, token_id)}” no longer works.")
    return redirect("campaigns:tokens")
