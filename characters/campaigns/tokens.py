"""Personal tokens for the API."""

import secrets
from datetime import timedelta
from hashlib import sha256

from django.http import HttpRequest
from django.shortcuts import get_object_or_404
from django.utils import timezone

from characters.campaigns.models import PersonalToken, User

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
