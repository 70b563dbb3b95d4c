"""A character's gear as his sheet lays it out, with what he could change it for."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from characters.campaigns.models import Member
from characters.equipment.armoury import visible_to
from characters.equipment.models import Item
from characters.equipment.shelves import Exhibit, exhibit
from characters.roster.access import may_change
from characters.roster.gear import CannotChange, carry, drop, equip_wherever_it_fits, fallbacks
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

    def move(self, item_id: str, to: str) -> None:
        """`to` is a place on the sheet, `carry` or `drop`. With no item, the place is emptied."""
        within_reach = (*self.carried, *self.in_use.values(), *self.stock)
        item = next((item for item in within_reach if str(item.pk) == item_id), None)
        place = self.places.get(to)
        if place and (item.kind == place.kind if item else not item_id):
            equip_wherever_it_fits(self.character, place.slots, item)
        elif item and to in ("carry", "drop"):
            (carry if to == "carry" else drop)(self.character, item)
        else:
            raise CannotChange("That is no longer to be had. Choose again.")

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
