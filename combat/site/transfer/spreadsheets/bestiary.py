"""The bestiary: a row for each foe, with items by name."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, partial
from typing import Any

from pydantic import ValidationError

from characters.campaigns.models import Campaign, folded
from characters.equipment.armoury import Armoury, declared
from characters.forms.schema import schema_of
from characters.roster.characters import split
from characters.roster.editing import MOST_FOES, Profile
from characters.roster.models import Character, Gear, place_of
from combat.rules.sheets import Sheet
from combat.site.transfer.spreadsheets.cells import BadCell
from combat.site.transfer.spreadsheets.columns import Layout, Texts
from combat.site.transfer.spreadsheets.ledger import Change, Ledger

TITLE = "Bestiary"
CHANGEABLE = [*Profile.model_fields, "folded_name", "figures", "revision"]


class BestiaryLedger(Ledger):
    key, most = "bestiary", MOST_FOES

    def __init__(self, campaign: Campaign) -> None:
        super().__init__(campaign)
        system = campaign.rules
        profile = schema_of(Profile)["properties"]
        fields = {"name": profile["name"]} | schema_of(system.sheet)["properties"] | profile
        self.layouts = {TITLE: Layout(fields, [slot.path for slot in system.slots(system.sheet())])}
        self._foes = campaign.characters.filter(is_foe=True).with_gear()
        self._usual = split(system, system.sheet())[1]

    def rows(self) -> dict[str, list[Texts]]:
        foes = self._foes.iterator(500)
        return {TITLE: [self.layouts[TITLE].write(_values(foe, foe.sheet)) for foe in foes]}

    def layout_for(self, name: str, kind: str, likely_kind: str) -> tuple[Layout, Texts]:
        return self.layouts[TITLE], {}

    def count(self) -> int:
        return self._foes.count()

    def change(self, layout: Layout, given: Texts) -> Change:
        namesakes = self._unmatched[folded(given["Name"])]
        foe = namesakes.pop(0) if namesakes else Character(campaign=self.campaign, is_foe=True)
        old = _values(foe, foe.sheet) if foe.pk else {}
        own = [gear.item.definition for gear in _gear_of(foe)]
        values = layout.read(given, old, partial(self._find, own))
        about = {key: values.pop(key) for key in Profile.model_fields if key in values}
        self._fall_back(values)
        try:
            profile, sheet = Profile(**about), self.campaign.rules.sheet.model_validate(values)
        except ValidationError as failure:
            raise layout.blame(failure) from failure
        for key, value in profile:
            setattr(foe, key, value)
        before = layout.write(old) if old else None
        return Change(before, layout.write(_values(foe, sheet)), (foe, sheet))

    def save(self, changes: Sequence[Change]) -> None:
        """As `store_sheet` would, but all at once, since on SQLite every tap waits meanwhile."""
        campaign, armoury = self.campaign, Armoury(self.campaign)
        foes, gear = [change.subject[0] for change in changes], []
        for foe, sheet in (change.subject for change in changes):
            own = {each.item_id for each in _gear_of(foe)}
            foe.folded_name, (foe.figures, items) = folded(foe.name), split(campaign.rules, sheet)
            foe.revision += bool(foe.pk)
            for slot, item in items:
                row = armoury.row_for(declared(campaign, item), own=own, secret=True)
                gear.append(Gear(character=foe, slot=slot, item=row))
        Gear.objects.filter(character__in=[foe for foe in foes if foe.pk]).delete()
        Character.objects.bulk_create(
            foes, update_conflicts=True, update_fields=CHANGEABLE, unique_fields=["pk"]
        )
        Gear.objects.bulk_create(gear)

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

    def _fall_back(self, values: dict[str, Any]) -> None:
        """Bare hands and the like have the armoury's figures, which may be the GM's own."""
        for slot, usual in self._usual:
            holder, key = place_of(values, slot)
            stocked = self._stock.get(folded(usual["name"]), usual)
            holder.setdefault(key, stocked if stocked["kind"] == usual["kind"] else usual)


def _gear_of(foe: Character) -> Iterable[Gear]:
    return foe.gear.all() if foe.pk else ()


def _values(foe: Character, sheet: Sheet) -> dict[str, Any]:
    return sheet.model_dump(mode="json") | {key: getattr(foe, key) for key in Profile.model_fields}
