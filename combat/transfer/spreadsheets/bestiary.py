"""The bestiary: a row for each foe, with items by name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any

from pydantic import ValidationError

from characters.campaigns.models import Campaign, folded
from characters.equipment.armoury import Armoury
from characters.forms.schema import noted_fields, schema_of, worded
from characters.roster.characters import MOST_FOES, blank_sheet, gear_rows, split
from characters.roster.gear import armed
from characters.roster.models import Character, Gear
from characters.roster.profiles import Profile
from characters.roster.saving import announce_moves
from characters.roster.sheet_changes import SheetChange, revised
from combat.encounters.models import Entrant
from combat.rules.conditions.condition_terms import check_names
from combat.rules.core.errors import FieldError
from combat.rules.core.sheets import Sheet
from combat.transfer.spreadsheets.bulk import BulkSave, insert
from combat.transfer.spreadsheets.cells import BadCell
from combat.transfer.spreadsheets.columns import BadRow, Layout, Texts
from combat.transfer.spreadsheets.formats import RowChange, SpreadsheetFormat
from combat.transfer.spreadsheets.tables import is_nothing

TITLE = "Bestiary"
DERIVED = ["folded_name", "sort_key", "search_text", "open_search_text"]
CHANGEABLE = [*Profile.model_fields, *DERIVED, "figures", "revision"]


@dataclass(frozen=True)
class Revised:
    """A foe with his new figures, and what else saving him needs."""

    foe: Character
    sheet: Sheet
    items: list[tuple[str, Any]]
    moved: Mapping[str, str]


class UnsavedFoes:
    """Stores them as `store_sheet` would, but all at once."""

    def __init__(self, campaign: Campaign, every: Sequence[Revised]) -> None:
        armoury = Armoury(campaign, dry_run=True)
        self._gear: list[Gear] = []
        for each in every:
            own = {row.item_id for row in _gear_of(each.foe)}
            self._gear += gear_rows(each.foe, each.sheet, each.items, armoury, own)
            if each.foe.pk:
                each.foe.revision += 1
        self._items = BulkSave(campaign.items.all(), armoury.added)
        everyone = Character.with_deleted.filter(campaign=campaign)
        self._foes = BulkSave(everyone, [each.foe for each in every], CHANGEABLE)
        self._old_gear = Gear.objects.filter(character__in=[e.foe.pk for e in every if e.foe.pk])
        self._renamed = {each.foe.pk: each.moved for each in every if each.moved}
        self._wounded = Entrant.with_deleted.filter(encounter__campaign=campaign).exclude(state={})

    def save(self) -> None:
        self._items.save()
        self._foes.save()
        self._old_gear.delete()
        rows = ((gear.character.pk, gear.item.pk, gear.slot) for gear in self._gear)
        insert(Gear, ["character_id", "item_id", "slot"], rows)
        # Only an entrant's wounds have to follow a foe's locations to their new names.
        for foe in Character.objects.filter(pk__in=self._wounded.values("character")):
            announce_moves(foe, self._renamed.get(foe.pk, {}))


class BestiaryFormat(SpreadsheetFormat):
    key, most = "bestiary", MOST_FOES

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        system = campaign.rules
        profile = schema_of(Profile)["properties"]
        notes = campaign.notes_on(system.sheet)
        figures = noted_fields(system.sheet, notes)
        idle = {
            key: figures.pop(key) | {"title": f"Out of play: {worded(key)}", "by_title_only": True}
            for key, note in notes.items()
            if "unasked" in note
        }
        fields = {"name": profile["name"]} | figures | profile | idle
        self.layouts = {TITLE: Layout(fields, [slot.path for slot in system.slots(system.sheet())])}
        self._house = campaign.house
        self._foes = campaign.characters.filter(is_foe=True).with_gear()

    def rows(self) -> dict[str, list[Texts]]:
        foes = self._foes.iterator(500)
        return {TITLE: [self.layouts[TITLE].write(_values(foe, foe.sheet)) for foe in foes]}

    def layout_for(self, name: str, kind: str, likely_kind: str) -> tuple[Layout, Texts]:
        return self.layouts[TITLE], {}

    def count(self) -> int:
        return self._foes.count()

    def change(self, layout: Layout, given: Texts) -> RowChange:
        namesakes = self._unmatched[folded(given["Name"])]
        foe = namesakes.pop(0) if namesakes else Character(campaign=self.campaign, is_foe=True)
        system, was = self.campaign.rules, foe.sheet if foe.pk else self._blank
        old = _values(foe, was) if foe.pk else {}
        own = [gear.item.definition for gear in _gear_of(foe)]
        values = layout.read(given, old, partial(self._find, own))
        about = {key: values.pop(key) for key in Profile.model_fields if key in values}
        values = self._usual | values
        try:
            profile = Profile(**about)
            sheet_change = (
                revised(system, was, values) if old else SheetChange(system.sheet(**values))
            )
        except ValidationError as failure:
            raise layout.blame(failure) from failure
        sheet = sheet_change.sheet
        try:
            check_names(system, self._house, set(sheet.conditions).difference(was.conditions))
        except FieldError as failure:
            raise BadRow({"Conditions": str(failure)}) from failure
        if is_nothing(given.get("Weapon", "")):
            sheet = armed(system, sheet, passing_over=was.pack)
        for key, value in profile:
            setattr(foe, key, value)
        foe.folded_name, (foe.figures, items) = folded(foe.name), split(system, sheet)
        before = layout.write(old) if old else None
        subject = Revised(foe, sheet, items, sheet_change.moved)
        return RowChange(before, layout.write(_values(foe, sheet)), subject)

    def prepare(self, changes: Sequence[RowChange]) -> UnsavedFoes:
        return UnsavedFoes(self.campaign, [change.subject for change in changes])

    @cached_property
    def _blank(self) -> Sheet:
        return blank_sheet(self.campaign)

    @cached_property
    def _usual(self) -> dict[str, Any]:
        """Bare hands and the like have the armoury's figures, which may be the GM's own."""
        return self._blank.model_dump(mode="json")

    @cached_property
    def _unmatched(self) -> dict[str, list[Character]]:
        """Foes may share a name. The first row with it is the first such foe, and so on."""
        by_name = defaultdict(list)
        for foe in self._foes:
            by_name[foe.folded_name].append(foe)
        return by_name

    @cached_property
    def _stock(self) -> dict[str, dict[str, Any]]:
        catalogue = [each.item.model_dump(mode="json") for each in self.campaign.rules.catalogue]
        listed = [item.definition for item in self.campaign.items.filter(listed=True)]
        return {folded(item["name"]): item for item in catalogue + listed}

    def _find(self, own: list[dict[str, Any]], name: str, kinds: list[str]) -> Mapping[str, Any]:
        """A foe keeps his own version of an item."""
        key = folded(" ".join(name.split()))
        his = [item for item in own if folded(item["name"]) in (key, folded(name))]
        for item in [*his, self._stock.get(folded(name)), self._stock.get(key)]:
            if item and item["kind"] in kinds:
                return item
        raise BadCell(
            f"The armoury has no {' or '.join(kinds)} called “{name[:60]}”. Add it first."
        )


def _gear_of(foe: Character) -> Iterable[Gear]:
    return foe.gear.all() if foe.pk else ()


def _values(foe: Character, sheet: Sheet) -> dict[str, Any]:
    return sheet.model_dump(mode="json") | {key: getattr(foe, key) for key in Profile.model_fields}
