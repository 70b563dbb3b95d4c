"""Stocking an armoury, and finding a sheet's items in it."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from django.db import transaction
from django.db.models import F
from django.utils import timezone

from characters.campaigns.models import Campaign, Member, folded
from characters.common.names import sort_key
from characters.equipment.models import Item, ItemQuerySet, Secrecy
from combat.rules.core import sheets


def declared(campaign: Campaign, definition: Mapping[str, Any]) -> sheets.Item:
    return campaign.rules.items[definition["kind"]].model_validate(definition)


def new_item(campaign: Campaign, item: sheets.Item, **fields: Any) -> Item:
    """Not yet saved."""
    row = Item(campaign=campaign, **fields)
    row.define(item)
    return row


def lacking(campaign: Campaign) -> list[sheets.Item]:
    """Those of the catalogue's items that the armoury has not. Renamed bare hands are still had."""
    listed = campaign.items.filter(listed=True).values_list("folded_name", "stands_for")
    names = {folded(name) for pair in listed for name in pair}
    return [each.item for each in campaign.rules.catalogue if folded(each.item.name) not in names]


@transaction.atomic
def stock_armoury(campaign: Campaign) -> None:
    """Adds what is `lacking`. One that was deleted comes back, or some sheets would have a twin."""
    campaign.lock()
    in_order = F("deleted").asc(nulls_first=True)
    unlisted, new = list(campaign.items.filter(listed=False).order_by(in_order)), []
    for item in lacking(campaign):
        namesakes = [row for row in unlisted if row.folded_name == folded(item.name)]
        if gone := [row for row in namesakes if row.deleted or row.declared == item]:
            relist(gone[-1])
        else:
            new.append(new_item(campaign, item, secrecy=Secrecy.OPEN))
    Item.objects.bulk_create(new)


class Armoury:
    """Matches items to a campaign's rows, and never changes the figures of either."""

    def __init__(
        self, campaign: Campaign, *, after_fight: bool = False, dry_run: bool = False
    ) -> None:
        """After a fight, an item is also known by what it was before the GM edited it.

        A dry run locks nothing, and leaves the saving of `added` to its caller.
        """
        if not dry_run:
            campaign.lock()
        self.added: list[Item] = []
        self._campaign, self._dry_run = campaign, dry_run
        self._known: dict[str, list[tuple[Item, Any]]] = defaultdict(list)
        rows = list(campaign.items.order_by("-listed", "pk"))
        self._listed = {row.folded_name for row in rows if row.listed}
        self._innate = {row.stands_for: row for row in rows if row.listed and row.stands_for}
        versions = [(row, row.definition) for row in rows]
        versions += [(row, old) for row in rows if after_fight for old in row.earlier]
        for row, definition in versions:
            self._known[definition["name"]].append((row, definition))

    def find(self, item: sheets.Item, own: Collection[int] = ()) -> Item | None:
        """The row with these very figures, best of all one of `own`."""
        if item in self._campaign.rules.sheet.innate and item.name in self._innate:
            return self._innate[item.name]
        known = self._known[item.name]
        same = [row for row, definition in known if declared(self._campaign, definition) == item]
        return next((row for row in same if row.pk in own), same[0] if same else None)

    def row_for(self, item: sheets.Item, *, own: Collection[int], secret: bool) -> Item:
        """As `find`, or failing that a new one."""
        if row := self.find(item, own):
            return row
        row = new_item(self._campaign, item, secrecy=Secrecy.SECRET if secret else Secrecy.HELD)
        row.listed = row.folded_name not in self._listed
        if not self._dry_run:
            row.save()
        self.added.append(row)
        self._listed.add(row.folded_name)
        self._known[item.name].append((row, row.definition))
        return row


def visible_to(member: Member) -> ItemQuerySet:
    """The armoury as this member may know it."""
    items = member.campaign.items.all()
    return items.listed() if member.is_gm else items.public()


def skills_of(items: Iterable[Item]) -> list[str]:
    """The skills that they are used with, in order."""
    return sorted({item.declared.skill_used for item in items} - {""}, key=sort_key)


def remove(item: Item) -> None:
    """Takes it out of the armoury, until it is restored. Those who have one keep it."""
    item.listed, item.deleted = False, timezone.now()
    item.save(update_fields=["listed", "deleted"])


def relist(item: Item) -> None:
    item.listed, item.deleted = True, None
    item.save(update_fields=["listed", "deleted"])


def destroy(item: Item) -> None:
    """It can no longer be restored. Those who have one still keep it."""
    if item.gear.exists():
        item.deleted = None
        item.save(update_fields=["deleted"])
    else:
        item.delete()
