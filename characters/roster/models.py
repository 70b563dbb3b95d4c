"""Characters and foes, and what each of them carries."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from django.db import models

from characters.campaigns.deletion import Deletable, Undeleted
from characters.campaigns.models import Campaign, Member, folded
from characters.equipment.models import Item
from combat.rules.fighter import AnyFighter
from combat.rules.sheets import Sheet

CARRIED = ""
"""The slot of whatever is neither wielded nor worn."""


class CharacterQuerySet(models.QuerySet["Character"]):
    def matching(self, words: str) -> "CharacterQuerySet":
        by_name = models.Q(folded_name__contains=folded(words))
        return self.filter(by_name | models.Q(notes__icontains=words))

    def with_gear(self) -> "CharacterQuerySet":
        """Ready for `sheet`, in two queries however many there are."""
        gear = models.Prefetch("gear", Gear.objects.select_related("item"))
        return self.select_related("campaign", "player").prefetch_related(gear)


CharacterManager = Undeleted.from_queryset(CharacterQuerySet)


class Character(Deletable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=60)
    folded_name = models.TextField(editable=False)
    notes = models.TextField(blank=True)
    # An entry in the bestiary, which fights copy and never wound.
    is_foe = models.BooleanField(default=False)
    player = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    tactic = models.CharField(max_length=10, default="balanced")
    # The sheet without its gear.
    figures = models.JSONField(default=dict)
    # Lasting wounds.
    state = models.JSONField(default=dict, blank=True)
    # Standing orders, by question.
    orders = models.JSONField(default=dict, blank=True)
    # The running encounter in which his wounds, sheet and gear are edited instead.
    held_by = models.BigIntegerField(null=True, blank=True, db_index=True)
    # Goes up with every change to his sheet, gear or state.
    revision = models.PositiveIntegerField(default=1)

    objects = CharacterManager()
    with_deleted = CharacterQuerySet.as_manager()

    class Meta:
        ordering = ["folded_name", "pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.folded_name = folded(self.name)
        super().save(**options)

    @property
    def sheet(self) -> Sheet:
        """His figures and gear together, as they are now."""
        return self.sheet_with(self.gear.all())

    def sheet_with(self, all_gear: Iterable["Gear"]) -> Sheet:
        gear = [(each.slot, each.item.definition) for each in all_gear]
        return _assembled(self.campaign.rules.sheet, json.dumps([self.figures, gear]))

    def fighter(self) -> AnyFighter:
        """Him as the rules see him between fights, under his own id."""
        campaign = self.campaign
        fighter: AnyFighter = campaign.rules.enlist(
            campaign.house,
            self.sheet,
            self.state,
            id=self.pk,
            name=self.name,
            side=int(self.is_foe),
            character=self.pk,
            tactic=self.tactic,
            orders=self.orders,
        )
        return fighter


class Gear(models.Model):
    """One item that a character has, in one of `System.slots` or carried."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="gear")
    item = models.ForeignKey(Item, models.RESTRICT, related_name="gear")
    slot = models.CharField(max_length=120, blank=True, default=CARRIED)

    class Meta:
        ordering = ["pk"]
        constraints = [
            models.UniqueConstraint(
                fields=["character", "slot"],
                condition=~models.Q(slot=CARRIED),
                name="one_item_in_each_slot",
            )
        ]

    def __str__(self) -> str:
        return str(self.item)


@lru_cache(256)
def _assembled(declared: type[Sheet], parts: str) -> Sheet:
    """Remembered by all that it is made from, so it is never out of date."""
    whole, gear = json.loads(parts)
    for slot, item in gear:
        if slot == CARRIED:
            whole.setdefault("carried", []).append(item)
        else:
            holder, key = place_of(whole, slot)
            holder[key] = item
    return declared.model_validate(whole)


def place_of(sheet: dict[str, Any], slot: str) -> tuple[dict[str, Any], str]:
    """The dict within a sheet's JSON that holds a slot's item, and its key there."""
    field, _, key = slot.partition(".")
    return (sheet.setdefault(field, {}), key) if key else (sheet, field)
