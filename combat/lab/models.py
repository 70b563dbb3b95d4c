"""What a GM has chosen to show the players."""

from django.db import models

from characters.campaigns.models import Campaign

MOST_SHARED = 100


class SharedStudy(models.Model):
    """A copy, so that it gives away nothing that the GM prepares afterwards."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="shared_studies")
    title = models.TextField()
    # An `Experiment` or a `CalculatedAttack`, as JSON.
    content = models.TextField()
    # As in the content, for lists. Release 0.2 kept no date.
    shared_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["-pk"]
        verbose_name_plural = "shared studies"

    def __str__(self) -> str:
        return self.title
