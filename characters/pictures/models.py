"""Pictures are rows, so that backups and exports have them."""

import secrets

from django.db import models
from django.utils import timezone

from characters.campaigns.models import Campaign
from characters.common.addresses import url


def new_key() -> str:
    return secrets.token_hex(12)


def picture_url(key: str | None) -> str:
    return url("picture", key) if key else ""


class Picture(models.Model):
    """A WebP of our own making. It never changes, and lasts while a foreign key points to it."""

    # Cannot be guessed, so a picture is as secret as the pages that show it.
    key = models.CharField(primary_key=True, max_length=24, default=new_key)
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="pictures")
    made = models.DateTimeField(default=timezone.now)
    width = models.PositiveSmallIntegerField()
    height = models.PositiveSmallIntegerField()
    content = models.BinaryField()

    def __str__(self) -> str:
        return f"Picture of {self.width} by {self.height}"

    @property
    def url(self) -> str:
        return picture_url(self.key)
