"""The GM's form for an item."""

from collections.abc import Mapping
from typing import Any

from django.http import QueryDict
from pydantic import BaseModel, Field

from characters.campaigns.refusals import refusal_shown_in
from characters.equipment.item_changes import redefine
from characters.equipment.models import Item, Secrecy
from characters.forms.concurrent_edits import SharedForm
from characters.forms.schema_form import SchemaForm
from combat.rules.core import sheets


class SecrecyChoice(BaseModel):
    secrecy: str = Field(
        title="Players find it in the armoury",
        description="Whoever has one sees it on his own sheet.",
    )


class ItemForm(SharedForm):
    def __init__(self, item: Item, data: QueryDict | None, initial: Mapping[str, Any]) -> None:
        super().__init__(data, is_new=not item.pk)
        self.item = item
        rules = item.campaign.rules
        conditions = [each.name for each in rules.conditions_of(item.campaign.house).values()]
        kind = rules.items[item.kind]
        self.figures = self.add(
            kind,
            dict(initial),
            suggestions={"condition": conditions},
            notes=item.campaign.notes_on(kind),
        )
        self.preview = in_a_sentence(kind, data, initial)
        self.shelving = self.add(
            SecrecyChoice,
            {"secrecy": item.secrecy},
            prefix="shelving",
            choices={"secrecy": dict(Secrecy.choices)},
        )

    def saved(self) -> bool:
        if not self.may_be_saved():
            return False
        with refusal_shown_in(self.figures):
            redefine(self.item, self.figures.value, self.shelving.value.secrecy)
        return self.figures.is_valid()


def in_a_sentence(
    kind: type[sheets.Item], data: QueryDict | None, initial: Mapping[str, Any]
) -> str:
    """What a power does as its form stands, or what is wrong with it. Empty for any other item."""
    if kind.as_power is sheets.Item.as_power:
        return ""
    form = SchemaForm(
        kind, data=data or QueryDict(), initial={**initial, "name": "Power"}, exclude=["name"]
    )
    if form.is_valid() and (power := form.value.as_power):
        return power.sentence
    return next(iter(form.faults), "This makes no sense yet.")
