"""Items as the pages describe them."""

from collections.abc import Iterable
from dataclasses import dataclass

from characters.campaigns.models import Campaign
from characters.equipment.item_changes import redefine
from characters.equipment.models import Item
from characters.forms.summary import Line, summary, worth_saying


@dataclass(frozen=True)
class ItemSummary:
    item: Item
    figures: list[Line]
    sentence: str
    """In place of the figures, for a kind that can say what it does."""
    origin: str
    link: str
    edited: bool
    """Whether the catalogue has other figures under its name."""


def item_summary(campaign: Campaign, item: Item) -> ItemSummary:
    system = campaign.rules
    lines = worth_saying(summary(system.items[item.kind], item.definition, exclude=["name"]))
    figures = [line for line in lines if not line.field.schema.get("rare")]
    listing, declared = system.catalogue.find(item.name), system.items[item.kind](**item.definition)
    sentence = power.sentence if (power := declared.as_power) else ""
    if listing and listing.item == declared:
        return ItemSummary(item, figures, sentence, listing.origin, listing.link, edited=False)
    edited = listing is not None and dict(listing.item)["kind"] == item.kind
    return ItemSummary(item, figures, sentence, "this campaign’s", "", edited)


def reset_to_catalogue(campaign: Campaign, item: Item) -> bool:
    """Whether it had other figures."""
    listing = campaign.rules.catalogue.find(item.name)
    if listing is None or not item_summary(campaign, item).edited:
        return False
    redefine(item, listing.item, item.secrecy)
    return True


def items_by_kind(campaign: Campaign, items: Iterable[Item]) -> dict[str, list[ItemSummary]]:
    """By kind, in the system's order."""
    by_kind: dict[str, list[ItemSummary]] = {kind: [] for kind in campaign.rules.items}
    for item in items:
        by_kind[item.kind].append(item_summary(campaign, item))
    return by_kind
