"""Who is calling, and whether they may. This is settled before a request's body is read."""

from collections.abc import Callable
from typing import Any

from django.http import Http404, HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer, SessionAuth

from characters.campaigns import access, tokens
from characters.campaigns.models import Member, User
from characters.common.api_routes import Access
from characters.common.api_shapes import LARGEST_NUMBER

CAMPAIGN = "/campaigns/{int:campaign_id}"

Admit = Callable[[User, dict[str, Any]], User | Member]
"""Takes the caller and the ids in the path. It refuses him, or returns `request.auth`."""


class UserRequest(HttpRequest):
    auth: User


class MemberRequest(HttpRequest):
    auth: Member
    """The caller's seat in the campaign that the path names."""


def _ids_in(request: HttpRequest) -> dict[str, Any]:
    assert request.resolver_match
    ids = request.resolver_match.kwargs
    if any(isinstance(id_, int) and id_ > LARGEST_NUMBER for id_ in ids.values()):
        raise Http404
    return ids


class Bearer(HttpBearer):
    def __init__(self, admit: Admit) -> None:
        super().__init__()
        self.admit = admit

    def authenticate(self, request: HttpRequest, token: str) -> User | Member:
        if (known := tokens.recognise(token)) is None:
            raise AuthenticationError
        vars(request)["token"] = known
        return self.admit(known.user, _ids_in(request))


class Session(SessionAuth):
    def __init__(self, admit: Admit) -> None:
        super().__init__()
        self.admit = admit

    def __call__(self, request: HttpRequest) -> User | Member | None:
        # A bot that has forgotten its token is told so, and hears nothing of CSRF.
        user = super().__call__(request) if request.user.is_authenticated else None
        return self.admit(user, _ids_in(request)) if user else None


def _account(user: User, ids: dict[str, Any]) -> User:
    access.check_account(user)
    return user


def _owner(user: User, ids: dict[str, Any]) -> User:
    access.check_owner(user)
    return user


def _member(user: User, ids: dict[str, Any]) -> Member:
    return access.seat_of(user, ids["campaign_id"])


def _gm(user: User, ids: dict[str, Any]) -> Member:
    access.check_gm(member := _member(user, ids))
    return member


def _access(name: str, in_words: str, admit: Admit) -> Access:
    return Access(name, in_words, [Bearer(admit), Session(admit)])


SIGNED_IN = _access("signed in", "For anyone with a token.", lambda user, _: user)
ACCOUNTS = _access("accounts", "For anyone with a GM’s account.", _account)
OWNER = _access("owner", "For the site’s owner.", _owner)
MEMBERS = _access("members", "For the campaign’s GMs and players.", _member)
GMS = _access("gms", "For the campaign’s GMs.", _gm)
# A session is not read, so there is nothing for another site's page to borrow.
ANYONE = Access("public", "For anyone.", [Bearer(lambda user, _: user), lambda _: True])
