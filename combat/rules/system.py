"""What a combat system provides, and the two shapes that its rounds can have."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import attrgetter
from typing import Any, ClassVar, Generic

from pydantic import TypeAdapter

from combat.rules.common import Arrives, EffectEnds, Initiative
from combat.rules.deeds import Deed
from combat.rules.fight import Fight
from combat.rules.fighter import FighterT, HouseT
from combat.rules.odds import Odds
from combat.rules.questions import Question
from combat.rules.reference import Section
from combat.rules.samples import Samples
from combat.rules.sheets import Catalogue, Item, Sheet, Slot
from combat.rules.studies import Study
from combat.rules.tables.table import Table

_UNDER_EFFECTS = attrgetter("effects")


class System(ABC, Generic[FighterT, HouseT]):
    key: ClassVar[str]
    name: ClassVar[str]
    credit: ClassVar[str]
    blurb: ClassVar[str]
    simultaneous: ClassVar[bool]
    staged: ClassVar[bool] = False
    """Whether a round has several sealed stages."""
    mortal: ClassVar[bool] = True
    """Whether its rules ever say that someone has died."""

    fighter: type[FighterT]
    sheet: ClassVar[type[Sheet]]
    state: ClassVar[type[Any]]
    """A dataclass of wounds and all else that a fight changes. The GM's corrections edit it."""
    house_rules: type[HouseT]
    presets: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """Named sets of house rules, each as its differences from the defaults."""
    items: ClassVar[Mapping[str, type[Item]]]
    """By `kind`."""
    catalogue: ClassVar[Catalogue]
    samples: ClassVar[Samples]
    deeds: ClassVar[Sequence[type[Deed]]]
    standing_orders: ClassVar[Sequence[type[Question[Any]]]] = ()
    modifiable: ClassVar[Sequence[str]]
    """The labels of the sums that an effect can modify."""
    reference: ClassVar[Sequence[Section]]
    odds: ClassVar[Odds]
    studies: ClassVar[Sequence[Study]] = ()

    @abstractmethod
    def slots(self, sheet: Any) -> Sequence[Slot]:
        """Where this sheet can wield and wear things."""

    @abstractmethod
    def can_hurt(self, attacker: FighterT, defender: FighterT) -> bool:
        """Whether any luck, with anything that he carries, could do the defender harm."""

    @abstractmethod
    def exchange(self, table: Table[FighterT, HouseT]) -> None:
        """Play the next round or turn."""

    def unsettled(self, fighter: FighterT) -> str:
        """What must still be played out for him before a fight can end: "bleeding"."""
        return ""

    def end_of_round(self, table: Table[FighterT, HouseT]) -> None:
        """Whatever happens by itself once everyone has acted."""

    @cached_property
    def states(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.state)

    def enlist(
        self, house: HouseT, sheet: Sheet, state: Mapping[str, Any], **particulars: Any
    ) -> FighterT:
        """A fighter from a sheet, and from his state as it is stored."""
        own_state = self.states.validate_python(state)
        return self.fighter(house=house, sheet=sheet, state=own_state, **particulars)

    def is_over(self, fight: Fight[FighterT, HouseT]) -> bool:
        return fight.decided and not fight.those(self._lingers)

    def lingering(self, fight: Fight[FighterT, HouseT]) -> list[FighterT]:
        return [f for f in fight.fighters.values() if self._lingers(f)]

    def _lingers(self, fighter: FighterT) -> bool:
        return fighter.presence in ("present", "yielded") and self.unsettled(fighter) != ""

    def is_stalemate(self, fight: Fight[FighterT, HouseT]) -> bool:
        """Whether no one left standing can hurt any foe."""
        active = fight.active()
        return len(fight.standing) > 1 and not any(
            one.side != other.side and self.can_hurt(one, other)
            for one in active
            for other in active
        )

    def _close_round(self, table: Table[FighterT, HouseT]) -> None:
        fight = table.fight
        self.end_of_round(table)
        for fighter in list(fight.fighters.values()):
            if fighter.effects:
                for effect in fighter.effects:
                    if effect.ends and effect.ends - (not effect.after) <= fight.round:
                        table.tell(EffectEnds(fighter.id, effect))
            if fighter.joins and fighter.presence == "waiting" and fighter.joins <= fight.round + 1:
                table.tell(Arrives(fighter.id))
        # The clock moves last of all, since an exchange that has to wait is run again.
        fight.queue, fight.acted = None, 0
        if not self.is_over(fight):
            fight.round += 1


class SimultaneousSystem(System[FighterT, HouseT]):
    """Everyone acts at once, and the exchange is the round."""

    simultaneous = True

    @abstractmethod
    def round(self, table: Table[FighterT, HouseT]) -> None: ...

    def exchange(self, table: Table[FighterT, HouseT]) -> None:
        self.round(table)
        self._close_round(table)


class TurnSystem(System[FighterT, HouseT]):
    """Fighters act one by one. Each turn is an exchange, as are a round's start and end."""

    simultaneous = False

    @abstractmethod
    def turn(self, table: Table[FighterT, HouseT], fighter: FighterT) -> None: ...

    def initiative(self, table: Table[FighterT, HouseT], fighter: FighterT) -> int | None:
        """His roll for the whole fight, where the system has one."""
        return None

    def rank(self, fighter: FighterT) -> tuple[int, ...]:
        """The highest acts first. The order is fixed as each round begins; lots break ties."""
        return (fighter.initiative,)

    def in_order(self, fighters: Sequence[FighterT]) -> list[FighterT]:
        return sorted(fighters, key=lambda f: (self.rank(f), f.lot), reverse=True)

    def exchange(self, table: Table[FighterT, HouseT]) -> None:
        fight = table.fight
        if fight.queue is None:
            self._open_round(table)
        elif not fight.queue:
            self._close_round(table)
        else:
            fighter = fight.fighters[fight.queue[0]]
            if fighter.active:
                self.turn(table, fighter)
            self._end_effects_after(table, fighter)
            fight.queue.remove(fighter.id)
            fight.acted = fighter.id

    def _open_round(self, table: Table[FighterT, HouseT]) -> None:
        # The fallen keep their place, in case they are brought round before it comes.
        present = [f for f in table.fight.fighters.values() if f.presence == "present"]
        if newcomers := [fighter for fighter in present if not fighter.lot and not fighter.dead]:
            table.together(self._roll_initiative, newcomers)
        table.fight.queue = [f.id for f in self.in_order([f for f in present if not f.dead])]

    def _roll_initiative(self, table: Table[FighterT, HouseT], fighter: FighterT) -> None:
        table.tell(Initiative(fighter.id, self.initiative(table, fighter), table.lot()))

    def _end_effects_after(self, table: Table[FighterT, HouseT], actor: FighterT) -> None:
        fight = table.fight
        for fighter in fight.those(_UNDER_EFFECTS):
            for effect in fighter.effects:
                if effect.after == actor.id and effect.ends == fight.round:
                    table.tell(EffectEnds(fighter.id, effect))


AnySystem = System[Any, Any]
