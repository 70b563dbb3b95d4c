"""One combatant, as every system has him."""

from abc import ABC, abstractmethod
from collections.abc import Hashable
from copy import copy
from dataclasses import dataclass, field, replace
from typing import Any, Generic, Self, TypeVar

from combat.rules.conditions.bearer import Bearer
from combat.rules.conditions.count_keeper import CountKeeper, SheetT
from combat.rules.conditions.laid import Effect
from combat.rules.core.display import Appearance, Figures, Gauge, Harm
from combat.rules.core.sheets import HouseRules
from combat.rules.core.workings import Explained, summed

FOOT_PACE = 2
VIGOUR_BY_LOOK = (1.0, 0.7, 0.35, 0.1)
"""By the Harm that shows."""

StateT = TypeVar("StateT")
HouseT = TypeVar("HouseT", bound=HouseRules)


@dataclass(kw_only=True, eq=False, slots=True)
class Fighter(Bearer, CountKeeper, ABC, Generic[SheetT, StateT, HouseT]):
    """Each system subclasses this. Only events change a fighter."""

    sheet: SheetT
    state: StateT
    house: HouseT
    down: bool = field(init=False, default=False)
    dead: bool = field(init=False, default=False)
    active: bool = field(init=False, default=True)

    def __post_init__(self) -> None:
        if self.sheet.conditions:
            self._follow_sheets_conditions()
        self.refresh()

    def refresh(self) -> None:
        if self.effects:
            self.effects = tuple(filter(self._still_stands, self.effects))
        self.assess()
        self.active = not self.down and self.presence == "present"

    def under(self, name: str, to: str, modifier: int) -> Self:
        """A copy of him with one more effect."""
        return replace(self, effects=(*self.effects, Effect(name, to, modifier)))

    def likeness(self) -> Hashable:
        """Equal for two states of his that any further blow treats alike. Risk follows only one."""
        return repr(self.state), self.effects

    def total(self, label: str, /, **terms: int) -> Explained:
        """One of his sums with its working, his effects included."""
        for name, by in self.modifiers(label).items():
            terms[name] = terms.get(name, 0) + by
        return summed(label, self.id, terms)

    @abstractmethod
    def assess(self) -> None:
        """Set `down`, `dead` and whatever else follows from the state. Runs after each change."""

    @abstractmethod
    def appearance(self) -> Appearance:
        """What anyone can see of him. It must give away none of his numbers."""

    @property
    def is_badly_hurt(self) -> bool:
        """Or worse, to look at. Tactics ask often, so an override may answer sooner."""
        return self.appearance().harm >= Harm.SERIOUS

    def gauges(self) -> list[Gauge]:
        """What runs down in a fight, his health first. They are among his `figures`."""
        return []

    @property
    def vigour(self) -> float:
        """What his state is worth to skilled play: 1 when fresh, and near 0 when about to fall."""
        if gauges := self.gauges():
            return gauges[0].value / max(1, gauges[0].most)
        return VIGOUR_BY_LOOK[self.appearance().harm]

    @property
    def edge(self) -> float:
        """How much his state leaves of the harm that his blows would do when he was fresh."""
        return 1

    @abstractmethod
    def figures(self) -> Figures:
        """His numbers as they stand now, for those who may know them."""

    @property
    def pace(self) -> int:
        """How many steps he can go in a round. An override lets wounds slow him."""
        if not self.effects and self.sheet.pace is None:
            return FOOT_PACE
        return FOOT_PACE if (pace := self.set_pace) is None else pace

    @property
    def set_pace(self) -> int | None:
        """What his conditions or else his sheet make it, in place of the usual."""
        if not self.may_move:
            return 0
        return min((c.pace for c in self.conditions if c.pace is not None), default=self.sheet.pace)

    @property
    def loaded_range(self) -> int:
        """His `range`, or 0 if he has nothing left to shoot."""
        if self.sheet.counters and self.has_run_out:
            held = self.geared_sheet().in_slot("weapon")
            return self.range if held is None or self.can_use(held.name) else 0
        return self.range

    @property
    def range(self) -> int:
        """Of the weapon in his hand, in paces. It is 0 for melee."""
        return 0

    @property
    def can_flee(self) -> bool:
        """Not if he is cornered, or has no leg to run on."""
        return True

    @property
    def needs_tending(self) -> bool:
        """Whether he lasts as long as the fight does, and then dies unless he has been helped."""
        return False

    @property
    def bedridden(self) -> bool:
        """Whether his lasting wounds keep him out of new encounters."""
        return False

    def sheet_now(self) -> SheetT:
        """His sheet with his gear as it is this moment. Outside the rules, read this one.

        `sheet` is the gear that he started with, and his state has what he has done with it.
        """
        return self._counted(self.geared_sheet())

    def geared_sheet(self) -> SheetT:
        """The gear of `sheet_now`. Override it where that differs from what he would take away."""
        return self.lasting()[0]

    def takes_away(self) -> tuple[SheetT, StateT]:
        """`lasting`, with his counters and the conditions that outlast a fight."""
        gathered = copy(self)
        for name, _ in () if self.presence == "fled" else self.thrown:
            gathered.add_to(name, 1)
        sheet, state = self.lasting()
        sheet = gathered._counted(sheet)
        kept = tuple(c.name for c in self.conditions if c.lasts != "fight")
        return sheet if kept == sheet.conditions else sheet.changed(conditions=kept), state

    def equip(self, sheet: SheetT) -> None:
        """Take a changed `sheet_now`. An override makes his state forget what that now says."""
        self.sheet, self.counts = sheet, ()
        self._follow_sheets_conditions()

    def adopt(self, house: HouseT) -> None:
        """Go over to other house rules. An override keeps his wounds as grave as they were."""
        self.house = house
        self.refresh()

    def stray_wounds(self) -> list[str]:
        """The locations that his state has wounds on, though his body lacks them."""
        return []

    @abstractmethod
    def lasting_harm(self) -> int:
        """A measure of the wounds in `lasting`, cheap enough to take after every forecast fight."""

    @abstractmethod
    def lasting(self) -> tuple[SheetT, StateT]:
        """The gear and wounds that he takes away from a fight."""


AnyFighter = Fighter[Any, Any, Any]
FighterT = TypeVar("FighterT", bound=AnyFighter)
