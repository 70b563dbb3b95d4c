"""Giving out the shared screen's link. Pages and the API both call these."""

from django.db import transaction
from django.db.models import QuerySet

from characters.campaigns.models import Member
from characters.campaigns.signals import announce_seats
from combat.encounters.models import ScreenLink


def links_of(gm: Member) -> QuerySet[ScreenLink]:
    """One, or none."""
    return ScreenLink.objects.filter(campaign=gm.campaign)


@transaction.atomic
def revoke(gm: Member) -> None:
    links_of(gm).delete()
    announce_seats(gm.campaign_id)


@transaction.atomic
def renew(gm: Member) -> None:
    revoke(gm)
    ScreenLink.objects.get_or_create(campaign=gm.campaign)


def show_invitation(gm: Member, *, shown: bool) -> None:
    links_of(gm).update(shows_invitation=shown)


def follow_revoked_links(campaign_id: int, **_signal: object) -> None:
    """Its open streams end with the change of seats that goes with this."""
    ScreenLink.objects.filter(campaign_id=campaign_id).delete()
