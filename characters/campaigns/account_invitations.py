"""The owner's links that make other GMs' accounts. Pages and the API both call these."""

from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils import timezone

from characters.campaigns import links
from characters.campaigns.models import AccountInvitation
from combat.rules.core.errors import Refused

MOST_INVITATIONS = 10


def invite_gm() -> AccountInvitation:
    if open_invitations().count() >= MOST_INVITATIONS:
        raise Refused(f"{MOST_INVITATIONS} links are open already. Revoke one first.")
    return AccountInvitation.objects.create()


def link_of(request: HttpRequest, invitation: AccountInvitation) -> links.Link:
    path = reverse("campaigns:welcome_gm", args=[invitation.token])
    return links.link_at(request, path, invitation.expires)


def open_invitations() -> QuerySet[AccountInvitation]:
    return AccountInvitation.objects.filter(expires__gt=timezone.now()).order_by("-pk")
