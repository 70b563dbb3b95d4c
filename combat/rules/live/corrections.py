"""The GM's changes to a running fight."""

import dataclasses
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from combat.rules.core.events import Event, Reader
from combat.rules.core.fight import AnyFight
from combat.rules.core.system import AnySystem
from combat.rules.field.battlefield import Battlefield
from combat.rules.live.record import RECORD_FIELDS, Combatant, Sheets


class RulesContext(NamedTuple):
    """What it takes to make a stored combatant into a fighter."""

    system: AnySystem
    sheets: Sheets


@dataclass
class Correction(Event):
    def amend(self, fight: AnyFight, context: RulesContext) -> Iterable[int]:
        """Change the fight, and say which fighters changed."""
        raise NotImplementedError


@dataclass
class Corrected(Correction):
    """Only the fields given change, so whatever else befell him meanwhile stands."""

    kind = "corrected"
    particulars: dict[str, Any] = dataclasses.field(default_factory=dict)
    state: dict[str, Any] = dataclasses.field(default_factory=dict)
    sheet: str = ""

    def amend(self, fight: AnyFight, context: RulesContext) -> Iterable[int]:
        # In place, because the rules may be holding on to him.
        fighter, states = fight.fighters[self.who], context.system.states
        if fight.field and fighter.hidden and self.particulars.get("hidden") is False:
            fighter.surprise = "hiding"
        if self.particulars.get("hidden") and not fighter.out_of_sight:
            fighter.last_seen_as = fighter.cover or fighter.name
        for name in RECORD_FIELDS:
            if name in self.particulars:
                setattr(fighter, name, self.particulars[name])
        if self.sheet:
            sheet = context.sheets[self.sheet]
            if sheet.in_slot("weapon") != fighter.sheet_now().in_slot("weapon"):
                # Or his next default, which repeats his last answer, would swap it back.
                fighter.last = {
                    key: {name: value for name, value in answer.items() if name != "weapon"}
                    for key, answer in fighter.last.items()
                }
            fighter.equip(sheet)
        if self.state:
            state = states.dump_python(fighter.state, mode="json")
            fighter.state = states.validate_python(state | self.state)
        fighter.refresh()
        return [self.who]

    def touches_state(self) -> bool:
        return bool(self.state or self.sheet)

    def is_unseen(self, fight: AnyFight) -> bool:
        fighter = fight.fighters[self.who]
        presence = self.particulars.get("presence", fighter.presence)
        never_came = fighter.presence == "waiting" and presence != "present"
        return bool(self.particulars.get("hidden", fighter.hidden)) or never_came

    def sentence(self, reader: Reader) -> str:
        name = reader.name(self.who)
        presence = {
            "removed": f"The GM takes {name} out of the fight.",
            "yielded": f"{name} yields.",
            "fled": f"{name} flees.",
            "present": f"{name} joins the fight.",
        }
        if self.particulars.get("presence") in presence:
            return presence[self.particulars["presence"]]
        if self.particulars.get("hidden") is False:
            return f"{name} comes out of hiding."
        if self.particulars.keys() in ({"orders"}, {"opened"}) or not reader.knows(self.who):
            return ""
        return f"The GM corrects {name}."


@dataclass
class Enters(Correction):
    kind = "enters"
    combatant: Combatant

    def amend(self, fight: AnyFight, context: RulesContext) -> Iterable[int]:
        system, sheets = context
        fight.fighters[self.who] = self.combatant.enlist(system, fight.house, sheets)
        return [self.who]

    def is_unseen(self, fight: AnyFight) -> bool:
        return self.combatant.out_of_sight

    def sentence(self, reader: Reader) -> str:
        joins = self.combatant.joins
        if self.combatant.presence == "present":
            return f"{reader.name(self.who)} joins the fight."
        when = f"in round {joins}" if joins else "when called"
        return f"{reader.name(self.who)} will join {when}."


@dataclass
class Placed(Correction):
    """The GM moves him, as if he had come by the shortest way."""

    kind = "placed"
    place: str

    def amend(self, fight: AnyFight, context: RulesContext) -> Iterable[int]:
        fighter, field = fight.fighters[self.who], fight.field
        if field and self.place in field.named and self.place != fighter.place:
            chart = field.chart_from(self.place)
            steps = chart.walk_from(fighter.place)
            ways = [name for name in chart.walks[self.place] if name in steps]
            fight.put(fighter, self.place, min(ways, key=steps.__getitem__, default=""))
        return [self.who]

    def touches_state(self) -> bool:
        return False

    def sentence(self, reader: Reader) -> str:
        return f"{reader.name(self.who)} is now at {self.place}."


@dataclass
class FieldChange(Correction):
    """Whoever stood in a place that is gone finds himself in the first."""

    kind = "field_change"
    field: Battlefield
    renamed: dict[str, str] = dataclasses.field(default_factory=dict)
    """New names by old."""

    def amend(self, fight: AnyFight, context: RulesContext) -> Iterable[int]:
        fight.field = self.field
        for fighter in fight.fighters.values():
            fighter.place = self.renamed.get(fighter.place, fighter.place)
            fighter.came_from = self.renamed.get(fighter.came_from, fighter.came_from)
            fighter.thrown = tuple((what, self._now(place)) for what, place in fighter.thrown)
        return list(fight.fighters)

    def _now(self, place: str) -> str:
        place = self.renamed.get(place, place)
        return place if place in self.field.named else self.field.first_place

    def is_unseen(self, fight: AnyFight) -> bool:
        return fight.field is not None and fight.field.in_sight() == self.field.in_sight()

    def sentence(self, reader: Reader) -> str:
        return "The GM changes the field."


@dataclass
class Brawl(Correction):
    kind = "brawl"
    called: bool

    def amend(self, fight: AnyFight, context: RulesContext) -> Iterable[int]:
        fight.brawl = self.called
        return []

    def sentence(self, reader: Reader) -> str:
        return "Blows are pulled from now on." if self.called else "Blows are no longer pulled."


@dataclass
class Truce(Correction):
    kind = "truce"
    called: bool

    def amend(self, fight: AnyFight, context: RulesContext) -> Iterable[int]:
        fight.truce = self.called
        return []

    def sentence(self, reader: Reader) -> str:
        return "The fighting stops." if self.called else "The fighting starts again."


@dataclass
class HouseRulesChange(Correction):
    kind = "house_rules"
    house: dict[str, Any]

    def amend(self, fight: AnyFight, context: RulesContext) -> Iterable[int]:
        fight.house = context.system.house_rules.model_validate(self.house)
        for fighter in fight.fighters.values():
            fighter.adopt(fight.house)
        return list(fight.fighters)

    def sentence(self, reader: Reader) -> str:
        return "The GM brings in the campaign’s present house rules."
