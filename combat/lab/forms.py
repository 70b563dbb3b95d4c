"""What the lab's forms share. All are sent by GET, so that the address is the study's link."""

from collections.abc import Collection
from itertools import groupby
from typing import Any

from django import forms
from django.http import QueryDict

from characters.campaigns.models import Member
from characters.equipment.armoury import visible_to
from characters.equipment.models import Item
from combat.lab.setups import has_party, setup_from, sources
from combat.rules.core.errors import Refused
from combat.rules.forecast.setup import Setup

NOT_YOURS = "The link names something that is gone, or is behind the GM’s screen. Choose another."
NO_PARTY = "Add the party first."
NO_FOES = "Add foes first: a fight needs two sides."


def lacking(setup: Setup) -> str:
    """What must be done before it can be played. Foes can fight each other without the party."""
    if len(setup.sides_in_play) > 1:
        return ""
    return NO_FOES if has_party(setup) else NO_PARTY


def pick(label: str, choices: Any, *, required: bool = True, **options: Any) -> forms.ChoiceField:
    errors = {"invalid_choice": NOT_YOURS}
    return forms.ChoiceField(
        label=label, choices=choices, required=required, error_messages=errors, **options
    )


def with_defaults(data: QueryDict, **defaults: object) -> dict[str, Any]:
    return {**defaults, **data.dict()}


def wearable(member: Member) -> dict[str, Item]:
    """Whatever of the armoury that he may know has a place on a sheet."""
    system = member.campaign.rules
    kinds = {slot.kind for slot in system.slots(system.sheet())}
    items = visible_to(member).filter(kind__in=kinds).order_by("-kind", "folded_name")
    return {str(item.pk): item for item in items}


def by_kind(items: Collection[Item]) -> list[tuple[str, Any]]:
    return [
        (kind.capitalize(), [(str(item.pk), item.name) for item in same])
        for kind, same in groupby(items, lambda item: item.kind)
    ]


class SourceForm(forms.Form):
    """Which fight to experiment on. The other forms depend on it."""

    setup: Setup

    def __init__(self, member: Member, data: QueryDict) -> None:
        self.member, self.sources = member, sources(member)
        self.usual = {"fight": next(iter(self.sources), "")}
        super().__init__(with_defaults(data, **self.usual))
        note = "Choosing another starts the page afresh."
        self.fields["fight"] = pick("Encounter", self.sources.items(), help_text=note)

    def clean_fight(self) -> str:
        source: str = self.cleaned_data["fight"]
        try:
            self.setup = setup_from(self.member, source)
        except Refused as refusal:
            raise forms.ValidationError(str(refusal)) from refusal
        if words := lacking(self.setup):
            raise forms.ValidationError(words)
        return source

    @property
    def title(self) -> str:
        return self.sources[self.cleaned_data["fight"]]
