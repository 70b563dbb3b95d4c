"""A sheet's gear as it is laid out, with what he could change it for, and the moves that do so."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from characters.campaigns.models import Member
from characters.equipment import models
from characters.equipment.armoury import declared, new_item, visible_to
from characters.equipment.item_list import ItemSummary, item_summary
from characters.forms.concurrent_edits import fingerprint
from characters.roster.characters import blank_sheet
from characters.roster.gear import by_the_rules, fits, given
from characters.roster.models import innate_items
from combat.rules.core.errors import Refused
from combat.rules.core.sheets import Item, Sheet, Slot

GONE = "That is no longer to be had. Choose again."


@dataclass(frozen=True)
class Place:
    """A slot, or all the slots of one field, such as armour for every location."""

    key: str
    label: str
    slots: list[Slot]


@dataclass(frozen=True)
class Offer:
    key: str
    """An item of the armoury's has its id. One of his own has `GearOptions.key_of`."""
    name: str


class GearOptions:
    def __init__(self, member: Member, sheet: Sheet, *, is_open: bool = True) -> None:
        self.campaign, self.sheet, self.is_open = member.campaign, sheet, is_open
        self.carried = Counter(sheet.pack)
        self.places = {place.key: place for place in self._places()}
        self.stock = list(visible_to(member).filter(stands_for="")) if is_open else []

    @staticmethod
    def key_of(item: Item) -> str:
        return f"own-{fingerprint(item.model_dump(mode='json'))}"

    def key_for(self, key: str, his: Iterable[models.Item] = ()) -> str:
        """The key for an id, which may be that of one of his that the armoury does not offer."""
        for row in (*his, *innate_items(self.campaign)):
            if str(row.pk) == key and row not in self.stock:
                return self.key_of(declared(self.campaign, row.definition))
        return key

    def moved(self, key: str, to: str) -> Sheet:
        """`to` is a place on the sheet, `carry` or `drop`. With no key, the place is emptied."""
        with by_the_rules():
            if not key and to in self.places:
                return self._emptied(self.places[to].slots)
            for row in self.stock:
                if str(row.pk) == key:
                    return self._from_the_armoury(row.declared, to)
            for item in self._own():
                if self.key_of(item) == key:
                    return self._of_his_own(item, to)
        raise Refused(GONE)

    def in_use(self, place: Place) -> Item | None:
        return self.sheet.in_slot(place.key) if len(place.slots) == 1 else None

    @cached_property
    def empty(self) -> list[Place]:
        """The places with nothing in them, if there are enough to be worth folding away."""
        bare = [p for p in self.places.values() if len(p.slots) == 1 and not self.in_use(p)]
        return bare if len(bare) > 2 else []

    def usual(self, place: Place) -> Item | None:
        return self._usual(place.slots[0])

    def offered(self, place: Place) -> tuple[list[Offer], list[Offer]]:
        """What he has that could go there, and what else the armoury has."""
        slot, there = place.slots[0], self.in_use(place)
        stock = self._stock_by_kind[slot.kind]
        own = [item for item in (*self.carried, *self._innate()) if fits(item, slot)]
        if len(place.slots) > 1:
            own = [item for item in own if item not in stock]
        passed_over = there, self.usual(place)
        own = [item for item in own if item not in passed_over]
        others = [row for item, row in stock.items() if item not in (*own, *passed_over)]
        return [Offer(self.key_of(item), item.name) for item in own], self._offers(others)

    def shelf(self, kind: str) -> list[Offer]:
        return self._offers(self._stock_by_kind[kind].values())

    def only_place_for(self, item: Item) -> Place | None:
        places = [place for place in self.places.values() if fits(item, place.slots[0])]
        return places[0] if len(places) == 1 else None

    def item_summary(self, item: Item) -> ItemSummary:
        return item_summary(self.campaign, new_item(self.campaign, item))

    def _emptied(self, slots: Sequence[Slot]) -> Sheet:
        sheet = self.sheet
        for slot in slots:
            sheet = sheet.equipping(slot.path, self._usual(slot))
        return sheet

    def _from_the_armoury(self, item: Item, to: str) -> Sheet:
        if to == "carry":
            return given(self.campaign.rules, self.sheet, item)
        if to == "drop":
            return self.sheet.dropping(item)
        sheet = self.sheet
        for slot in self._slots_for(item, to):
            sheet = sheet.equipping(slot.path, item)
        return sheet

    def _of_his_own(self, item: Item, to: str) -> Sheet:
        """It is only ever moved, so an offer on an old page cannot make a second."""
        sheet = self.sheet
        if to == "drop" and item in sheet.pack:
            return sheet.dropping(item)
        slots = self._slots_for(item, to)
        for slot in slots:
            if item in sheet.pack or sheet.is_innate(item):
                sheet = sheet.equipping(slot.path, item)
        if all(sheet.in_slot(slot.path) != item for slot in slots):
            raise Refused(GONE)
        return sheet

    def _slots_for(self, item: Item, to: str) -> list[Slot]:
        if to not in self.places or not fits(item, self.places[to].slots[0]):
            raise Refused(GONE)
        return self.places[to].slots

    def _own(self) -> list[Item]:
        in_use = filter(None, map(self.in_use, self.places.values()))
        return [*self.carried, *in_use, *self._innate()]

    def _innate(self) -> list[Item]:
        return [self.sheet.own(item) for item in self.sheet.innate]

    def _usual(self, slot: Slot) -> Item | None:
        usual = self.sheet.usual(slot.path)
        if usual is None or self.sheet.is_innate(usual):
            return usual
        return self._blank.in_slot(slot.path)

    @cached_property
    def _stock_by_kind(self) -> dict[str, dict[Item, models.Item]]:
        by_kind: dict[str, dict[Item, models.Item]] = defaultdict(dict)
        for row in self.stock:
            by_kind[row.kind][row.declared] = row
        return by_kind

    @cached_property
    def _blank(self) -> Sheet:
        return blank_sheet(self.campaign)

    @staticmethod
    def _offers(rows: Iterable[models.Item]) -> list[Offer]:
        return [Offer(str(row.pk), row.name) for row in rows]

    def _places(self) -> list[Place]:
        by_field = defaultdict(list)
        for slot in self.campaign.rules.slots(self.sheet):
            by_field[slot.path.partition(".")[0]].append(slot)
        places = []
        for field, slots in by_field.items():
            places += [Place(slot.path, slot.label, [slot]) for slot in slots]
            if len(slots) > 1 and self.is_open:
                places.append(Place(field, "All over", slots))
        return places
