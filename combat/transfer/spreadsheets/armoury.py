"""The armoury: a worksheet for each kind of item."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from pydantic import ValidationError

from characters.campaigns.models import Campaign, folded
from characters.equipment.armoury import declared
from characters.equipment.item_changes import MOST_ITEMS, as_a_variant, check_condition
from characters.equipment.models import Item, Secrecy
from characters.forms.schema import schema_of, worded
from characters.roster.models import Character
from combat.rules.core.errors import FieldError
from combat.rules.core.validation_wording import first_in_plain_words
from combat.transfer.spreadsheets.bulk import BulkSave
from combat.transfer.spreadsheets.columns import BadRow, Layout, Texts
from combat.transfer.spreadsheets.formats import NoKind, RowChange, SpreadsheetFormat
from combat.transfer.spreadsheets.tables import loose

SECRECY = {
    "title": "Players find it",
    "enum": Secrecy.values,
    "labels": dict(Secrecy.choices) | {Secrecy.SECRET: "Never"},
    "default": Secrecy.HELD.value,
}


class ArmouryFormat(SpreadsheetFormat):
    key, most = "armoury", MOST_ITEMS
    has_kinds = True

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        self.layouts = {}
        for kind, model in campaign.rules.items.items():
            fields = schema_of(model)["properties"]
            first = {key: fields[key] for key in ("name", "kind")}
            self.layouts[worded(kind)] = Layout(first | fields | {"secrecy": SECRECY})
        self._kinds = {word: worded(kind) for kind in campaign.rules.items for word in _words(kind)}
        self._seen: set[str] = set()
        self._read: list[Item] = []

    def rows(self) -> dict[str, list[Texts]]:
        return {
            title: [
                layout.write(_values(i)) for i in self._items.values() if worded(i.kind) == title
            ]
            for title, layout in self.layouts.items()
        }

    def kind_named(self, words: str) -> str:
        return self._kinds.get(loose(words), "")

    def layout_for(self, name: str, kind: str, likely_kind: str) -> tuple[Layout, Texts]:
        item, kinds = self._items.get(folded(name)), ", ".join(self.campaign.rules.items)
        title = self.kind_named(kind or (item.kind if item else likely_kind))
        if kind and not title:
            raise BadRow({"Kind": f"“{kind[:60]}” is not one of: {kinds}."})
        if not title:
            raise NoKind(f"Say which kind it is: {kinds}.")
        if item and worded(item.kind) != title:
            raise BadRow({"Kind": f"The armoury has this name already, as a kind of {item.kind}."})
        return self.layouts[title], {"Kind": title}

    def count(self) -> int:
        return len(self._items)

    def change(self, layout: Layout, given: Texts) -> RowChange:
        if (name := folded(given["Name"])) in self._seen:
            raise BadRow({"Name": "An earlier row has this name."})
        self._seen.add(name)
        item = self._items.get(name) or Item(campaign=self.campaign)
        old = _values(item) if item.pk else {}
        values = layout.read(given, old, lambda *_: {})
        item.secrecy = values.pop("secrecy", SECRECY["default"])
        try:
            new = declared(self.campaign, values)
            check_condition(item, new, self._read)
        except FieldError as failure:
            raise BadRow({"Condition": str(failure)}) from failure
        except ValidationError as failure:
            raise layout.blame(failure) from failure
        if not old:
            item.define(as_a_variant(self.campaign, new))
        elif new != declared(self.campaign, item.definition):
            item.define(new)
        self._read.append(item)
        return RowChange(layout.write(old) if old else None, layout.write(_values(item)), item)

    def clashes(self, changes: Sequence[RowChange]) -> dict[int, str]:
        places = {c.subject.pk: n for n, c in enumerate(changes) if c.verdict == "changed"}
        causes: dict[int, str] = {}
        for user in Character.with_deleted.with_gear().filter(gear__item__in=places).distinct():
            affected = [gear for gear in user.gear.all() if gear.item_id in places]
            for gear in affected:
                gear.item = changes[places[gear.item_id]].subject
            try:
                user.fighter()
            except ValidationError as failure:
                cause = f"{user} could not use it so. {first_in_plain_words(failure)}"
                causes |= {places[gear.item_id]: cause for gear in affected}
        return causes

    def prepare(self, changes: Sequence[RowChange]) -> BulkSave:
        every_field = [field.name for field in Item._meta.fields]
        return BulkSave(self.campaign.items.all(), [c.subject for c in changes], every_field)

    @cached_property
    def _items(self) -> dict[str, Item]:
        return {item.folded_name: item for item in self.campaign.items.filter(listed=True)}


def _words(kind: str) -> set[str]:
    spellings = {loose(kind), loose(kind).replace("armour", "armor")}
    return {form for word in spellings for form in (word, re.sub("y$", "ie", word) + "s")}


def _values(item: Item) -> dict[str, Any]:
    return item.definition | {"secrecy": item.secrecy}
