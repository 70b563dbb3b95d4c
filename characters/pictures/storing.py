"""Keeping a campaign's pictures, and letting go of those that nothing uses."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet, Sum
from django.db.models.functions import Length

from characters.campaigns.models import Campaign
from characters.pictures.encoding import MB, Encoded, as_map, as_portrait
from characters.pictures.models import Picture
from combat.rules.core.errors import Refused

ROOM = 20 * MB
"""For one campaign's, so that its export is small enough to be imported on a page."""
NO_ROOM = f"A campaign has room for {ROOM // MB} MB of pictures. Remove a map or two first."


def store_portrait(campaign: Campaign, data: bytes) -> Picture:
    """Raises `Refused`. Point to it within the same transaction, or it may be swept away."""
    return store(campaign, as_portrait(data))


def store_map(campaign: Campaign, data: bytes) -> Picture:
    """As `store_portrait`, but whole and larger."""
    return store(campaign, as_map(data))


def in_use(campaign: Campaign) -> QuerySet[Picture]:
    return campaign.pictures.filter(_is_used())


def sweep(campaign: Campaign) -> None:
    campaign.pictures.exclude(_is_used()).only("pk").delete()


@transaction.atomic
def store(campaign: Campaign, encoded: Encoded) -> Picture:
    campaign.lock()
    sweep(campaign)
    taken = campaign.pictures.aggregate(bytes=Sum(Length("content"), default=0))["bytes"]
    if taken + len(encoded.content) > ROOM:
        raise Refused(NO_ROOM)
    return Picture.objects.create(campaign=campaign, **vars(encoded))


def _is_used() -> Q:
    """By any row of any app, even a deleted one, which can still be restored."""
    used = Q()
    for link in Picture._meta.get_fields(include_hidden=True):
        if link.one_to_many and isinstance(link.related_model, type):
            pointing = {link.remote_field.name: OuterRef("pk")}  # type: ignore[union-attr]
            used |= Q(Exists(link.related_model._base_manager.filter(**pointing)))
    return used
