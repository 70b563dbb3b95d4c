"""The page that makes and revokes personal tokens."""

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from characters.campaigns.access import for_signed_in
from characters.campaigns.models import User
from characters.campaigns.tokens import issue, withdraw
from characters.common.requests import posted

MOST_TOKENS = 20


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
