"""What a request was let in by. A stream outlasts its request, and ends when that lapses."""

from collections.abc import Collection
from dataclasses import dataclass, field

from django.contrib.sessions.models import Session
from django.http import HttpRequest

from characters.campaigns.models import PersonalToken, User


@dataclass(frozen=True)
class Credential:
    """An API token, or else a session with the hash of the password that it stands on."""

    token: int = 0
    session: str = field(default="", repr=False)
    user: int = 0
    password: str = field(default="", repr=False)

    @staticmethod
    def of(request: HttpRequest) -> "Credential":
        if token := vars(request).get("token"):
            return Credential(token=token.pk)
        user, session = request.user, request.session.session_key
        assert isinstance(user, User)
        return Credential(session=session or "", user=user.pk, password=user.password)


def lapsed(credentials: Collection[Credential]) -> set[Credential]:
    """Those that are revoked, signed out or older than their user's password."""
    tokens = PersonalToken.objects.filter(pk__in=[c.token for c in credentials if c.token])
    sessions = Session.objects.filter(pk__in=[c.session for c in credentials if c.session])
    users = User.objects.filter(pk__in=[c.user for c in credentials if c.user])
    standing = {*tokens.values_list("pk", flat=True), *sessions.values_list("pk", flat=True)}
    passwords = dict(users.values_list("pk", "password"))
    return {
        each
        for each in credentials
        if (each.token or each.session) not in standing
        or passwords.get(each.user, "") != each.password
    }
