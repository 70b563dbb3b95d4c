"""Writes an imported campaign without keeping other tables waiting.

SQLite lets one transaction write at a time, so an import is many short ones. It is all or nothing
because the campaign counts as deleted, and has no name and no user, until the last of them.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import TypeVar

from django.db import models, transaction
from django.utils import timezone

from characters.campaigns.models import Campaign
from combat.encounters.models import Encounter
from combat.transfer.files import BadFile

RowT = TypeVar("RowT", bound=models.Model)

AT_ONCE = 100
LONGEST_PAUSE = 0.1  # SQLite looks at least this often.
ABANDONED_AFTER = timedelta(days=1)


@contextmanager
def unfinished(campaign: Campaign) -> Iterator[None]:
    """Saves it out of sight, and removes all of it if the block fails."""
    long_ago = timezone.now() - ABANDONED_AFTER
    nobodys = Campaign.with_deleted.exclude(members__user__isnull=False)
    _remove(nobodys.filter(name="", deleted__lt=long_ago))  # Their processes were killed.
    campaign.name, campaign.deleted = "", timezone.now()
    campaign.save()
    begun = _as_begun(campaign)
    try:
        yield
    except BaseException:
        _remove(begun)
        raise


@contextmanager
def adding_to(campaign: Campaign) -> Iterator[None]:
    """One of an import's transactions."""
    with transaction.atomic():
        if not _as_begun(campaign).select_for_update().exists():
            raise BadFile("The site was restored from a backup meanwhile. Import the file again.")
        yield


def write(campaign: Campaign, model: type[RowT], rows: Iterable[RowT]) -> None:
    rows = iter(rows)
    while batch := list(islice(rows, AT_ONCE)):
        began = time.monotonic()
        with adding_to(campaign):
            model._base_manager.bulk_create(batch)
        if len(batch) == AT_ONCE:
            # SQLite has no queue: a waiting tap looks now and then, and must find the lock free.
            time.sleep(min(time.monotonic() - began, LONGEST_PAUSE))


def _as_begun(campaign: Campaign) -> models.QuerySet[Campaign]:
    """Not by its id alone, which a restore can give to another campaign."""
    return Campaign.with_deleted.filter(pk=campaign.pk, name="", deleted=campaign.deleted)


def _remove(campaigns: models.QuerySet[Campaign]) -> None:
    for campaign in campaigns:
        for encounter in Encounter.with_deleted.filter(campaign=campaign):
            encounter.delete()
        campaign.delete()
