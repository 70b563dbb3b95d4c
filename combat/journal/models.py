"""What the GM writes in the journal."""

from django.db import models
from django.utils import timezone

from characters.campaigns.models import Campaign
from characters.common.deletion import Deletable, Undeleted

LONGEST_NOTE = 10_000
MOST_JOURNAL_NOTES = 5000
MOST_ROLLS = 1000


class Note(Deletable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal_notes")
    by = models.CharField(max_length=40)
    written = models.DateTimeField(default=timezone.now)
    # Otherwise only GMs read it.
    shown = models.BooleanField(default=False)
    # Dice or a check, of which only the latest are kept.
    rolled = models.BooleanField(default=False)
    text = models.TextField(max_length=LONGEST_NOTE)

    objects = Undeleted["Note"]()
    with_deleted = models.Manager["Note"]()

    class Meta:
        indexes = [models.Index(fields=["campaign", "written"])]

    def __str__(self) -> str:
        return "The note"
