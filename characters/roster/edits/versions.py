"""A character before and after a player's change."""

from collections import Counter
from collections.abc import Mapping
from datetime import timedelta
from typing import Any, Literal

from pydantic import Field

from characters.campaigns.models import Campaign, Member
from characters.equipment.armoury import declared
from characters.roster.characters import split
from characters.roster.edits.counting import counter_changes
from characters.roster.models import MOST_NOTES, Character, SheetEdit, assemble
from characters.roster.sheet_changes import revised
from combat.rules.core.fighter_record import Tactic, Wits
from combat.rules.core.sheets import Item, Sheet
from combat.rules.core.strict import Name, StrictModel, about

MOST_EDITS = 200
"""Kept for one character."""
ONE_SITTING = timedelta(hours=1)


class Version(StrictModel):
    """All that a player can change."""

    name: Name = Field(title="Name")
    tactic: Tactic = Field(title="Tactic")
    wits: Literal["", Wits] = Field(
        default="", title="Wits", json_schema_extra=about(labels={"": "As usual"})
    )
    shared_notes: str = Field(max_length=MOST_NOTES, title="Notes")
    sheet: dict[str, Any]


def version_now(character: Character) -> dict[str, Any]:
    profile = {key: getattr(character, key) for key in Version.model_fields if key != "sheet"}
    return profile | {"sheet": character.sheet.model_dump(mode="json")}


def version_of(campaign: Campaign, stored: Mapping[str, Any]) -> dict[str, Any]:
    """A version from a file, checked. Raises `ValidationError`."""
    version = Version.model_validate(stored)
    campaign.rules.sheet.model_validate(version.sheet)
    return version.model_dump()


def record(player: Member, character: Character, before: dict[str, Any]) -> None:
    """More of the same item or counter adds to the last change, so that one tap undoes them all."""
    if (after := version_now(character)) == before:
        return
    edits = character.edits.order_by("-pk")
    last, edit = edits.first(), SheetEdit(character=character, by=player.name, before=before)
    edit.after = after
    if last and (last.by, last.after, last.taken_back) == (edit.by, before, False):
        moved = edit.made - last.made < ONE_SITTING and Difference(last).only_thing_moved
        if moved and moved == Difference(edit).only_thing_moved:
            edit.pk, edit.before = last.pk, last.before
    edit.save()
    edits.filter(pk__in=list(edits.values_list("pk", flat=True)[MOST_EDITS:])).delete()


class Difference:
    """One change, with what it did to his figures told apart from his gear and counters."""

    def __init__(self, edit: SheetEdit) -> None:
        self.campaign = campaign = edit.character.campaign
        system = campaign.rules
        old, new = (system.sheet.model_validate(v["sheet"]) for v in (edit.before, edit.after))
        self.profiles = _profile(edit.before), _profile(edit.after)
        self.counters = counter_changes(campaign, old, new)
        old = old.model_copy(update={"counters": new.counters})
        self.figures = split(system, old)[0], split(system, new)[0]
        self.sheets = _with_figures_of(campaign, old, new), new
        """Both on the new body, so that armour which only followed its location is no change."""
        had, has = (possessions(campaign, sheet) for sheet in self.sheets)
        self.gained, self.lost = has - had, had - has
        self.slots = [
            slot
            for slot in system.slots(new)
            if self.sheets[0].in_slot(slot.path) != new.in_slot(slot.path)
        ]

    @property
    def only_thing_moved(self) -> Item | tuple[str, bool] | None:
        """An item that he took, or a counter and whether it went up, if that is all."""
        same = self.profiles[0] == self.profiles[1] and self.figures[0] == self.figures[1]
        if not same or self.lost or self.slots or len(self.gained) + len(self.counters) != 1:
            return None
        for counter in self.counters.values():
            return (counter.name, counter.added > 0) if counter.is_only_counted else None
        return next(iter(self.gained))


def _profile(version: Mapping[str, Any]) -> dict[str, Any]:
    return {"wits": ""} | {key: value for key, value in version.items() if key != "sheet"}


def possessions(campaign: Campaign, sheet: Sheet) -> Counter[Item]:
    items = (declared(campaign, item) for _, item in split(campaign.rules, sheet)[1])
    return Counter(item for item in items if not sheet.is_innate(item))


def _with_figures_of(campaign: Campaign, old: Sheet, new: Sheet) -> Sheet:
    system = campaign.rules
    values = assemble(split(system, new)[0], split(system, old)[1])
    return revised(system, old, values).sheet
