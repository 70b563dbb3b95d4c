"""The things that a campaign's characters can carry."""

from typing import Any

from django.db import models

from characters.campaigns.models import Campaign, folded
from combat.rules import sheets

MOST_EARLIER = 50


class Secrecy(models.TextChoices):
    OPEN = "open", "Always"
    FOES = "foes", "Unless only foes use it"
    SECRET = "secret", "Never: it is the GM’s secret"


class ItemQuerySet(models.QuerySet["Item"]):
    def listed(self) -> "ItemQuerySet":
        return self.filter(listed=True)

    def matching(self, words: str) -> "ItemQuerySet":
        wanted = folded(words)
        return self.filter(models.Q(folded_name__contains=wanted) | models.Q(kind=wanted))

    def public(self) -> "ItemQuerySet":
        """What players may find in the armoury."""
        used = self.model.objects.filter(pk=models.OuterRef("pk"))
        by_foes = models.Exists(used.filter(gear__character__is_foe=True))
        by_party = models.Exists(used.filter(gear__character__is_foe=False))
        not_theirs_alone = models.Q(secrecy=Secrecy.FOES) & (~by_foes | by_party)
        return self.listed().filter(models.Q(secrecy=Secrecy.OPEN) | not_theirs_alone)


class Item(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items")
    kind = models.CharField(max_length=30)
    name = models.CharField(max_length=60)
    folded_name = models.TextField(editable=False)
    figures = models.JSONField(default=dict)
    secrecy = models.CharField(max_length=6, choices=Secrecy.choices, default=Secrecy.FOES)
    # An unlisted item exists only for those who have it: it was deleted while they carried it, or
    # it is their own version of a listed one.
    listed = models.BooleanField(default=True)
    # What it was before each edit, by which a fight's older copy of it is recognised.
    earlier = models.JSONField(default=list, editable=False)

    objects = ItemQuerySet.as_manager()

    class Meta:
        ordering = ["folded_name", "pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["campaign", "folded_name"],
                condition=models.Q(listed=True),
                name="one_item_of_each_name",
            )
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def definition(self) -> dict[str, Any]:
        """The item as a sheet holds it."""
        return {"name": self.name, "kind": self.kind, **self.figures}

    def define(self, declared: sheets.Item) -> None:
        """Takes the name, kind and figures of one of the rules' items. It does not save."""
        if self.pk:
            self.earlier = [*self.earlier, self.definition][-MOST_EARLIER:]
        self.figures = declared.model_dump(mode="json")
        self.name, self.kind = self.figures.pop("name"), self.figures.pop("kind")
        self.folded_name = folded(self.name)
