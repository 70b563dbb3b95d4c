"""The addresses that let someone in."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from django.conf import settings
from django.core import signing
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from characters.campaigns.models import Invitation, User

OWNER_LINK_LIFETIME = timedelta(days=1)
_OWNER = "owner"


def has_owner() -> bool:
    return User.objects.filter(is_owner=True).exists()


def owner_path() -> str:
    return reverse("campaigns:welcome", args=[signing.TimestampSigner(salt=_OWNER).sign(_OWNER)])


def makes_owner(token: str) -> bool:
    try:
        signing.TimestampSigner(salt=_OWNER).unsign(token, max_age=OWNER_LINK_LIFETIME)
    except signing.BadSignature:
        return False
    return not has_owner()


@dataclass(frozen=True)
class Link:
    """An invitation as it is shown to the GM."""

    address: str
    reaches_phones: bool
    expires: datetime | None

    def qr_code(self) -> str:
        import segno  # Only these pages need it, and it costs memory.

        code = segno.make_qr(self.address, error="m")
        return code.svg_inline(omitsize=True, dark="#16120e", light="#fffdf8", border=3)


def link_to(request: HttpRequest, invitation: Invitation | None) -> Link | None:
    if invitation is None:
        return None
    return link_at(request, reverse("campaigns:join", args=[invitation.token]), invitation.expires)


def link_at(request: HttpRequest, path: str, expires: datetime | None = None) -> Link:
    if settings.PUBLIC_ORIGIN:
        return Link(settings.PUBLIC_ORIGIN + path, True, expires)
    host, _ = split_domain_port(request.get_host())
    local = host in settings.LOOPBACK_HOSTS
    if local and settings.LAN_ORIGIN:
        return Link(settings.LAN_ORIGIN + path, True, expires)
    return Link(request.build_absolute_uri(path), not local, expires)
