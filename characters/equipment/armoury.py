"""Stocking an armoury, and finding a sheet's items in it."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import Any

from django.db import transaction

from characters.campaigns.models import Campaign, Member, folded
from characters.equipment.models import Item, ItemQuerySet, Secrecy
from combat.rules import sheets


def lock(campaign: Campaign) -> None:
    """Until the transaction ends, nobody else changes this campaign's items or characters."""
    Campaign.objects.select_for_update(no_key=True).get(pk=campaign.pk)


def declared(campaign: Campaign, definition: Mapping[str, Any]) -> sheets.Item:
    return campaign.rules.items[definition["kind"]].model_validate(definition)


def new_item(campaign: Campaign, item: sheets.Item, **fields: Any) -> Item:
    """Not yet saved."""
    row = Item(campaign=campaign, **fields)
    row.define(item)
    return row


@transaction.atomic
def stock_armoury(campaign: Campaign) -> list[Item]:
    """Adds whatever of the system's catalogue the armoury lacks."""
    lock(campaign)
    names = set(campaign.items.filter(listed=True).values_list("folded_name", flat=True))
    return Item.objects.bulk_create(
        new_item(campaign, listing.item, secrecy=Secrecy.OPEN)
        for listing in campaign.rules.catalogue
        if folded(listing.item.name) not in names
    )


class Armoury:
    """Matches items to a campaign's rows, and never changes the figures of either."""

    def __init__(self, campaign: Campaign, *, after_fight: bool = False) -> None:
        """After a fight, an item is also known by what it was before the GM edited it."""
        lock(campaign)
        self._campaign = campaign
        self._known: dict[str, list[tuple[Item, Any]]] = defaultdict(list)
        rows = list(campaign.items.order_by("-listed", "pk"))
        self._listed = {row.folded_name for row in rows if row.listed}
        versions = [(row, row.definition) for row in rows]
        versions += [(row, old) for row in rows if after_fight for old in row.earlier]
        for row, definition in versions:
            self._known[definition["name"]].append((row, definition))

    def row_for(self, item: sheets.Item, *, own: Collection[int], secret: bool) -> Item:
        """The row with these very figures, best of all one of `own`. Failing that, a new one."""
        known = self._known[item.name]
        same = [row for row, definition in known if declared(self._campaign, definition) == item]
        if same:
            return next((row for row in same if row.pk in own), same[0])
        row = new_item(self._campaign, item, secrecy=Secrecy.SECRET if secret else Secrecy.FOES)
        row.listed = row.folded_name not in self._listed
        row.save()
        self._listed.add(row.folded_name)
        known.append((row, row.definition))
        return row


def visible_to(member: Member) -> ItemQuerySet:
    """The armoury as this member may know it."""
    items = Item.objects.filter(campaign=member.campaign)
    return items.listed() if member.is_gm else items.public()


def remove(item: Item) -> None:
    """Takes it out of the armoury. Those who have one keep it."""
    if item.gear.exists():
        item.listed = False
        item.save(update_fields=["listed"])
    else:
        item.delete()
