"""Items as the pages describe them."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.campaigns.models import Campaign
from characters.equipment.models import Item
from characters.forms.summary import Line, summary, worth_saying


@dataclass(frozen=True)
class ItemSummary:
    item: Item
    figures: list[Line]
    origin: str
    link: str
    edited: bool
    """Whether the catalogue has other figures under its name."""


def item_summary(campaign: Campaign, item: Item) -> ItemSummary:
    system = campaign.rules
    lines = worth_saying(summary(system.items[item.kind], item.definition, exclude=["name"]))
    figures = [line for line in lines if not line.field.schema.get("rare")]
    listing = system.catalogue.find(item.name)
    if listing and listing.item == system.items[item.kind](**item.definition):
        return ItemSummary(item, figures, listing.origin, listing.link, edited=False)
    edited = listing is not None and dict(listing.item)["kind"] == item.kind
    return ItemSummary(item, figures, "this campaign’s", "", edited)


def items_by_kind(campaign: Campaign, items: Iterable[Item]) -> dict[str, list[ItemSummary]]:
    """By kind, in the system's order."""
    by_kind: dict[str, list[ItemSummary]] = {kind: [] for kind in campaign.rules.items}
    for item in items:
        by_kind[item.kind].append(item_summary(campaign, item))
    return by_kind
