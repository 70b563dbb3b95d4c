"""Characters and foes, and what each of them carries."""

import json
from collections.abc import Iterable
from functools import lru_cache
from typing import Any, cast

from django.db import models
from django.utils import timezone

from characters.campaigns.models import Campaign, Member, folded
from characters.common.deletion import Deletable, Undeleted
from characters.common.names import SearchText, SortKey, searchable
from characters.equipment.models import Item
from characters.pictures.emblems import Face
from characters.pictures.models import Picture
from combat.rules.core.fighter import AnyFighter
from combat.rules.core.fighter_record import Wits
from combat.rules.core.sheets import Sheet

MOST_NOTES = 4000
CARRIED = ""
"""The slot of whatever is neither wielded nor worn."""


class CharacterQuerySet(models.QuerySet["Character"]):
    def matching(self, words: str) -> "CharacterQuerySet":
        """For a GM: by name or by any notes."""
        return self.filter(search_text__contains=searchable(words))

    def matching_openly(self, words: str) -> "CharacterQuerySet":
        """By nothing that a player may not read."""
        return self.filter(open_search_text__contains=searchable(words))

    def with_gear(self) -> "CharacterQuerySet":
        """Ready for `sheet`, in three queries however many there are."""
        gear = models.Prefetch("gear", Gear.objects.select_related("item"))
        innate = models.Prefetch("campaign__items", Item.objects.innate(), to_attr="innate_items")
        return self.select_related("campaign", "player").prefetch_related(gear, innate)


CharacterManager = Undeleted.from_queryset(CharacterQuerySet)


class Character(Deletable):
    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="characters")
    name = models.CharField(max_length=60)
    folded_name = models.TextField(editable=False)
    sort_key = SortKey("name")
    # Only GMs read these.
    notes = models.TextField(blank=True)
    shared_notes = models.TextField(blank=True)
    search_text = SearchText("name", "shared_notes", "notes")
    open_search_text = SearchText("name", "shared_notes")
    # An entry in the bestiary, which fights copy and never wound.
    is_foe = models.BooleanField(default=False)
    player = models.ForeignKey(
        Member, models.SET_NULL, null=True, blank=True, related_name="characters"
    )
    tactic = models.CharField(max_length=10, default="balanced")
    # With none, see `wits_in_play`.
    wits = models.CharField(max_length=10, blank=True, default="")
    # With none, one is guessed.
    emblem = models.CharField(max_length=12, blank=True, default="")
    portrait = models.ForeignKey(Picture, models.SET_NULL, null=True, blank=True, related_name="+")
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
        ordering = ["sort_key", "pk"]

    def __str__(self) -> str:
        return self.name

    def save(self, **options: Any) -> None:
        self.folded_name = folded(self.name)
        super().save(**options)

    @property
    def sheet(self) -> Sheet:
        """His figures and gear together, as they are now."""
        return self.sheet_with(self.gear.all(), innate_items(self.campaign))

    @property
    def wits_in_play(self) -> Wits:
        return cast("Wits", self.wits) or ("simple" if self.is_foe else "skilled")

    @property
    def face(self) -> Face:
        holds = "" if self.emblem else self.fighter().appearance().holds
        return Face.of(self.name, holds, self.emblem, self.portrait_id)

    def sheet_with(self, all_gear: Iterable["Gear"], innate: Iterable[Item] = ()) -> Sheet:
        gear = [(each.slot, each.item.definition) for each in all_gear]
        versions = {item.stands_for: item.definition for item in innate}
        parts = json.dumps([self.figures, gear, versions])
        return _assembled(self.campaign_id, self.campaign.rules.sheet, parts)

    def fighter(self) -> AnyFighter:
        """Him as the rules see him between fights, under his own id."""
        campaign = self.campaign
        fighter: AnyFighter = campaign.rules.enlist(
            campaign.house,
            self.sheet,
            self.state,
            id=self.pk,
            name=self.name,
            side=1 if self.is_foe else 0,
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


class SheetEdit(models.Model):
    """A change that a player made to his own character, which a GM can take back."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="edits")
    by = models.CharField(max_length=40)
    made = models.DateTimeField(default=timezone.now)
    # Each is an `edits.versions.Version`.
    before = models.JSONField()
    after = models.JSONField()
    taken_back = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.by}’s change to {self.character}"

    @property
    def local_time(self) -> str:
        return f"{timezone.localtime(self.made):%H:%M}"


class Incident(models.Model):
    """What the GM did to a character's wounds between fights."""

    character = models.ForeignKey(Character, models.CASCADE, related_name="incidents")
    happened = models.DateTimeField(default=timezone.now)
    label = models.CharField(max_length=60)
    # How it left him, in a word or two.
    outcome = models.CharField(max_length=60)
    # The `tone` and `text` of each thing that was told.
    lines = models.JSONField(default=list)

    def __str__(self) -> str:
        return self.label


def innate_items(campaign: Campaign) -> Iterable[Item]:
    fetched: list[Item] | None = getattr(campaign, "innate_items", None)
    return Item.objects.filter(campaign=campaign).innate() if fetched is None else fetched


@lru_cache(256)
def _assembled(campaign_id: int, model: type[Sheet], parts: str) -> Sheet:
    """Remembered by all that it is made from, so it is never out of date or another campaign's."""
    figures, gear, versions = json.loads(parts)
    innate = {
        i.name: i.model_validate(versions[i.name]) for i in model.innate if i.name in versions
    }
    return model.model_validate(assemble(figures, gear)).with_innate(innate)


def assemble(figures: dict[str, Any], gear: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """Fills in a sheet's figures with each of its items, given with its slot."""
    for slot, item in gear:
        if slot == CARRIED:
            figures.setdefault("carried", []).append(item)
        else:
            holder, key = place_of(figures, slot)
            holder[key] = item
    return figures


def place_of(sheet: dict[str, Any], slot: str) -> tuple[dict[str, Any], str]:
    """The dict within a sheet's JSON that holds a slot's item, and its key there."""
    field, _, key = slot.partition(".")
    return (sheet.setdefault(field, {}), key) if key else (sheet, field)
