"""The part of a fighter that bears conditions."""

from copy import copy
from typing import TYPE_CHECKING, Any, ClassVar

from combat.rules.conditions.condition import MOST_EFFECTS, Condition
from combat.rules.conditions.laid import Effect, modifier
from combat.rules.core.fighter_record import FighterRecord
from combat.rules.core.sheets import Sheet

if TYPE_CHECKING:
    from combat.rules.core.system import AnySystem


class Bearer(FighterRecord):
    __slots__ = ()

    system: ClassVar["AnySystem"]
    sheet: Sheet
    state: Any
    house: Any

    def modifier(self, label: str) -> int:
        """What his effects add to one of his sums."""
        return modifier(self.effects, label) if self.effects else 0

    def modifiers(self, label: str) -> dict[str, int]:
        """The same, by each one's name."""
        terms: dict[str, int] = {}
        for effect in self.effects:
            for to, by in effect.modifiers:
                if to == label and by:
                    terms[effect.name] = terms.get(effect.name, 0) + by
        return terms

    def is_under(self, name: str) -> bool:
        return any(effect.is_called(name) for effect in self.effects)

    @property
    def conditions(self) -> list[Condition]:
        return [effect.condition for effect in self.effects if effect.condition]

    @property
    def may_act(self) -> bool:
        return not (self.effects and any(c.forbids == "acting" for c in self.conditions))

    @property
    def may_attack(self) -> bool:
        return not (self.effects and any(c.forbids_attacking for c in self.conditions))

    @property
    def may_recover(self) -> bool:
        """Whether all the conditions that keep him from attacking can end before his next turn."""
        laid = [(e.turns, c) for e in self.effects if (c := e.condition) and c.forbids_attacking]
        return bool(laid) and all(turns == 0 or rules.check for turns, rules in laid)

    @property
    def may_move(self) -> bool:
        return not (self.effects and any(c.forbids_moving for c in self.conditions))

    @property
    def rides(self) -> bool:
        """Whether a mount or the like gives him its own pace, so that he needs no legs."""
        return any(condition.pace for condition in self.conditions)

    def has_room_for(self, effect: Effect) -> bool:
        return sum(not other.is_same_as(effect) for other in self.effects) < MOST_EFFECTS

    def take_on(self, effect: Effect) -> None:
        """In place of the same one, if he has it."""
        self.effects = (*(other for other in self.effects if not other.is_same_as(effect)), effect)
        if effect.condition and (name := self._state_set_by(effect)):
            is_tick = isinstance(getattr(self.state, name), bool)
            setattr(self.state, name, is_tick or effect.condition.sets_to)

    def shed(self, effect: Effect) -> None:
        if effect in self.effects:
            self.effects = tuple(other for other in self.effects if other != effect)
            name = self._state_set_by(effect)
            if name and name not in map(self._state_set_by, self.effects):
                setattr(self.state, name, getattr(self.system.state(), name))

    def _state_set_by(self, effect: Effect) -> str:
        sets = effect.condition.sets if effect.condition else ""
        return sets if sets and sets in self.system.own_states else ""

    def _still_stands(self, effect: Effect) -> bool:
        """One that stands for a state of the system's own goes when its rules clear that."""
        name = self._state_set_by(effect)
        return not name or bool(getattr(self.state, name))

    def _follow_sheets_conditions(self) -> None:
        before, self.came_under = self.came_under, self.sheet.conditions
        for name in set(before).difference(self.came_under):
            for effect in [effect for effect in self.effects if effect.is_called(name)]:
                self.shed(effect)
        for name in self.came_under:
            if name not in before:
                self.state = copy(self.state)  # The calculator's sides share theirs.
                self.take_on(Effect.of(self.system.condition(self.house, name), 0, 0))
