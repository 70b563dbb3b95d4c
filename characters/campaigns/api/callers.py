"""Who is calling, and whether they may. This is settled before a request's body is read."""

from typing import Literal

from django.http import Http404, HttpRequest
from ninja.errors import AuthenticationError
from ninja.security import HttpBearer, SessionAuth

from characters.campaigns import access, tokens
from characters.campaigns.models import Member, User
from characters.common.api_shapes import LARGEST_NUMBER

Access = Literal["signed in", "accounts", "members", "gms"]

WHO_MAY: dict[Access, str] = {
    "signed in": "For anyone with a token.",
    "accounts": "For anyone with a GM’s account.",
    "members": "For the campaign’s GMs and players.",
    "gms": "For the campaign’s GMs.",
}


def _admit(request: HttpRequest, user: User, rule: Access) -> User | Member:
    assert request.resolver_match
    ids = request.resolver_match.kwargs
    if any(isinstance(id_, int) and id_ > LARGEST_NUMBER for id_ in ids.values()):
        raise Http404
    if rule == "accounts":
        access.check_account(user)
    if rule in ("signed in", "accounts"):
        return user
    member = access.seat_of(user, ids["campaign_id"])
    if rule == "gms":
        access.check_gm(member)
    return member


class Bearer(HttpBearer):
    def __init__(self, rule: Access) -> None:
        super().__init__()
        self.rule = rule

    def authenticate(self, request: HttpRequest, token: str) -> User | Member:
        if (known := tokens.recognise(token)) is None:
            raise AuthenticationError
        vars(request)["token"] = known
        return _admit(request, known.user, self.rule)


class Session(SessionAuth):
    def __init__(self, rule: Access) -> None:
        super().__init__()
        self.rule = rule

    def __call__(self, request: HttpRequest) -> User | Member | None:
        # A bot that has forgotten its token is told so, and hears nothing of CSRF.
        user = super().__call__(request) if request.user.is_authenticated else None
        return _admit(request, user, self.rule) if user else None
