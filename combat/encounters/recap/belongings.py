"""The items on a sheet, with like ones together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from characters.campaigns.models import Campaign
from characters.equipment.armoury import declared, new_item
from characters.equipment.item_list import item_summary
from characters.forms.summary import Line
from characters.roster.characters import split
from combat.rules.core.sheets import Item, Sheet


@dataclass(frozen=True)
class Belonging:
    item: Item
    figures: Sequence[Line]
    places: Sequence[str]
    """Where each one is wielded or worn, or "Carried"."""
    copies: range
    """Their numbers among all of his items of that name."""


def belongings(campaign: Campaign, sheet: Sheet) -> list[Belonging]:
    labels = {slot.path: slot.label for slot in campaign.rules.slots(sheet)}
    places: dict[Item, list[str]] = {}
    for slot, definition in split(campaign.rules, sheet)[1]:
        places.setdefault(declared(campaign, definition), []).append(labels.get(slot, "Carried"))
    found = []
    numbered: Counter[str] = Counter()
    for item, where in places.items():
        first = numbered[item.name]
        numbered[item.name] += len(where)
        figures = item_summary(campaign, new_item(campaign, item)).figures
        found.append(Belonging(item, figures, where, range(first, numbered[item.name])))
    return found
