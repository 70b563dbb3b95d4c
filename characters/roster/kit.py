"""A character's gear as his sheet lays it out, with what he could change it for."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from characters.campaigns.models import Member
from characters.equipment.armoury import visible_to
from characters.equipment.models import Item
from characters.equipment.shelves import Exhibit, exhibit
from characters.roster.access import may_change
from characters.roster.gear import fallbacks
from characters.roster.models import CARRIED, Character
from combat.rules.sheets import Slot


@dataclass(frozen=True)
class Place:
    """A slot, or all the slots of one field, such as armour for every location."""

    key: str
    label: str
    slots: list[Slot]

    @property
    def kind(self) -> str:
        return self.slots[0].kind


class Kit:
    def __init__(self, member: Member, character: Character) -> None:
        self.character = character
        self.open = may_change(member, character) and character.held_by is None
        gear = list(character.gear.all())
        self.in_use = {each.slot: each.item for each in gear if each.slot != CARRIED}
        self.carried = Counter(each.item for each in gear if each.slot == CARRIED)
        self.stock = list(visible_to(member)) if self.open else []
        self.usual = {slot: item["name"] for slot, item in fallbacks(character).items()}
        self.places = {place.key: place for place in self._places()}

    def within_reach(self, item_id: str) -> Item | None:
        items = (*self.carried, *self.in_use.values(), *self.stock)
        return next((item for item in items if str(item.pk) == item_id), None)

    def offered(self, place: Place) -> tuple[list[Item], list[Item]]:
        """What he carries that could go there, and what else the armoury has."""
        own = [item for item in self.carried if item.kind == place.kind]
        passed_over = {*own, self.in_use.get(place.key)}
        others = (item for item in self.stock if item.kind == place.kind)
        usual = self.usual.get(place.key)
        return own, [item for item in others if item not in passed_over and item.name != usual]

    def only_place_for(self, item: Item) -> Place | None:
        places = [place for place in self.places.values() if place.kind == item.kind]
        return places[0] if len(places) == 1 else None

    def exhibit(self, item: Item) -> Exhibit:
        return exhibit(self.character.campaign, item)

    def _places(self) -> list[Place]:
        by_field = defaultdict(list)
        for slot in self.character.campaign.rules.slots(self.character.sheet):
            by_field[slot.path.partition(".")[0]].append(slot)
        places = []
        for field, slots in by_field.items():
            places += [Place(slot.path, slot.label, [slot]) for slot in slots]
            if len(slots) > 1 and self.open:
                places.append(Place(field, "All over", slots))
        return places
