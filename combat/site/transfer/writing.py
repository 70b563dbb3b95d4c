"""Writes an imported campaign without keeping other tables waiting.

SQLite lets one transaction write at a time, so an import is many short ones. It is all or nothing
because the campaign counts as deleted, and has no name and no user, until the last of them.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import TypeVar

from django.db import models, transaction
from django.utils import timezone

from characters.campaigns.models import Campaign
from combat.encounters.models import Encounter

RowT = TypeVar("RowT", bound=models.Model)

AT_ONCE = 100
ABANDONED_AFTER = timedelta(days=1)


def write(model: type[RowT], rows: Iterable[RowT]) -> None:
    rows = iter(rows)
    while batch := list(islice(rows, AT_ONCE)):
        with transaction.atomic():
            model._base_manager.bulk_create(batch)


@contextmanager
def unfinished(campaign: Campaign) -> Iterator[None]:
    """Saves it out of sight, and removes all of it if the block fails."""
    long_ago = timezone.now() - ABANDONED_AFTER
    nobodys = Campaign.with_deleted.exclude(members__user__isnull=False)
    for abandoned in nobodys.filter(name="", deleted__lt=long_ago):  # Its process was killed.
        _remove(abandoned)
    campaign.name, campaign.deleted = "", timezone.now()
    campaign.save()
    try:
        yield
    except BaseException:
        _remove(campaign)
        raise


def _remove(campaign: Campaign) -> None:
    for encounter in Encounter.with_deleted.filter(campaign=campaign):
        encounter.delete()
    campaign.delete()
