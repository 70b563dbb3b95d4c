"""The things that a campaign's characters can carry."""

from typing import Any

from django.db import models

from characters.campaigns.models import Campaign, folded
from characters.common.names import SearchText, SortKey, searchable
from combat.rules.core import sheets

MOST_EARLIER = 50


class Secrecy(models.TextChoices):
    HELD = "held", "Once one of the party has it"
    OPEN = "open", "Always"
    FOES = "foes", "Unless only foes use it"
    SECRET = "secret", "Never: it is the GM’s secret"


class ItemQuerySet(models.QuerySet["Item"]):
    def listed(self) -> "ItemQuerySet":
        return self.filter(listed=True)

    def matching(self, words: str) -> "ItemQuerySet":
        wanted = searchable(words)
        return self.filter(models.Q(search_text__contains=wanted) | models.Q(kind=wanted))

    def innate(self) -> "ItemQuerySet":
        """Bare hands and the like. Where two stand for the same, the later one counts."""
        return self.listed().exclude(stands_for="").order_by("pk")

    def public(self) -> "ItemQuerySet":
        """What players may find in the armoury."""
        used = self.model.objects.filter(pk=models.OuterRef("pk"))
        by_foes = models.Exists(used.filter(gear__character__is_foe=True))
        by_party = models.Exists(
            used.filter(gear__character__is_foe=False, gear__character__deleted=None)
        )
        return self.listed().filter(
            models.Q(secrecy=Secrecy.OPEN)
            | (models.Q(secrecy=Secrecy.HELD) & by_party)
            | (models.Q(secrecy=Secrecy.FOES) & (~by_foes | by_party))
        )


class Item(models.Model):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="items")
    kind = models.CharField(max_length=30)
    name = models.CharField(max_length=60)
    folded_name = models.TextField(editable=False)
    sort_key = SortKey("name")
    search_text = SearchText("name")
    figures = models.JSONField(default=dict)
    secrecy = models.CharField(max_length=6, choices=Secrecy.choices, default=Secrecy.HELD)
    # An unlisted item exists only for those who have it: it was deleted while they carried it, or
    # it is their own version of a listed one.
    listed = models.BooleanField(default=True)
    # While it can be restored to the armoury.
    deleted = models.DateTimeField(null=True, blank=True, editable=False)
    # What it was before each edit, by which a fight's older copy of it is recognised.
    earlier = models.JSONField(default=list, editable=False)
    # The one of `Sheet.innate` that it began as, whatever it is called now.
    stands_for = models.CharField(max_length=60, default="", editable=False)

    objects = ItemQuerySet.as_manager()

    class Meta:
        ordering = ["sort_key", "pk"]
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

    @property
    def declared(self) -> sheets.Item:
        return self.campaign.rules.items[self.kind].model_validate(self.definition)

    def define(self, declared: sheets.Item) -> None:
        """Takes the name, kind and figures of one of the rules' items. It does not save."""
        if self.pk:
            versions = [*self.earlier, self.definition]
            # The first is always kept, since it says what the item stands for.
            self.earlier = versions[:1] + versions[1:][1 - MOST_EARLIER :]
        self.figures = declared.model_dump(mode="json")
        self.name, self.kind = self.figures.pop("name"), self.figures.pop("kind")
        self.folded_name = folded(self.name)
        first_as = self.earlier[0] if self.earlier else self.definition
        self.stands_for = innate_name(self.campaign.rules.sheet, first_as)


def innate_name(sheet: type[sheets.Sheet], definition: dict[str, Any]) -> str:
    """The name of the one of `Sheet.innate` that an item is a version of, if it is."""
    known_as = folded(definition["name"]), definition["kind"]
    alike = (item for item in sheet.innate if (folded(item.name), dict(item)["kind"]) == known_as)
    return next((item.name for item in alike), "")
