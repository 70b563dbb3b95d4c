"""What a combat system provides, and the two shapes that its rounds can have."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from typing import Any, ClassVar, Generic

from pydantic import TypeAdapter

from combat.rules.conditions import effects
from combat.rules.conditions.condition import Condition
from combat.rules.conditions.laid import Effect
from combat.rules.conditions.stock_conditions import stock_conditions
from combat.rules.core.attack import AnyAttack, Outcome
from combat.rules.core.common_events import Arrives, Initiative
from combat.rules.core.deeds import Deed
from combat.rules.core.fight import Fight
from combat.rules.core.fighter import FighterT, HouseT
from combat.rules.core.initiative import Rollers, roll_afresh
from combat.rules.core.measures import Measures
from combat.rules.core.morale import check_morale
from combat.rules.core.plain_deeds import PLAIN_DEEDS
from combat.rules.core.reference import Section
from combat.rules.core.samples import Samples
from combat.rules.core.sealed_turns import SealedTurns
from combat.rules.core.sheets import Catalogue, Item, Sheet, Slot
from combat.rules.core.stalemate import nobody_can_hurt
from combat.rules.core.studies import Study
from combat.rules.core.table import Table
from combat.rules.core.turn import Turn
from combat.rules.field.events import Noticed
from combat.rules.odds.calculator import Calculator
from combat.rules.powers.deeds import HelpByPower
from combat.rules.powers.triggers import close_round
from combat.rules.prompts.questions import Question


class System(ABC, Generic[FighterT, HouseT]):
    key: ClassVar[str]
    name: ClassVar[str]
    credit: ClassVar[str]
    blurb: ClassVar[str]
    simultaneous: ClassVar[bool]
    """Under its default house rules. Of a fight, ask `is_simultaneous`."""
    homemade: ClassVar[bool] = False
    """Whether its house rules are the whole game, to be tried out and passed on as a file."""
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
    deeds: ClassVar[Sequence[type[Deed]]] = PLAIN_DEEDS
    standing_orders: ClassVar[Sequence[type[Question[Any]]]] = ()
    modifiable: ClassVar[Sequence[str]]
    """The labels of the sums that an effect can modify."""
    conditions: ClassVar[Sequence[Condition]] = stock_conditions()
    """What a campaign's list starts as."""
    reference: ClassVar[Sequence[Section]]
    attack: ClassVar[type[AnyAttack]]
    studies: ClassVar[Sequence[Study]] = ()

    def __init_subclass__(cls) -> None:
        super().__init_subclass__()
        if "fighter" in vars(cls):
            vars(cls)["fighter"].system = cls()

    @property
    def measures(self) -> Measures:
        """The terms of `harm`, `heal` and `check`, which its kind of power declares."""
        measures: Measures = vars(self.items["power"])["measures"]
        return measures

    def is_simultaneous(self, house: HouseT) -> bool:
        return self.simultaneous

    def checks(self, house: HouseT) -> Sequence[str]:
        """What can be tested. Override it where `measures` says that the house names them."""
        return self.measures.checks

    def field_notes(self, house: HouseT, declared: type) -> Mapping[str, Mapping[str, Any]]:
        """By field of its sheet or of an item, what these house rules change in its schema.

        A `title` renames it wherever it is shown, and `rare` folds it away. Its value is untouched.
        """
        return {}

    @abstractmethod
    def harm(
        self,
        table: Table[FighterT, HouseT],
        victim: FighterT,
        amount: int,
        meets: str,
        cause: str,
        by: int = 0,
    ) -> Outcome:
        """Harm that is no weapon's blow. Like the three below, it asks nothing of anyone."""

    @abstractmethod
    def heal(
        self,
        table: Table[FighterT, HouseT],
        patient: FighterT,
        amount: int,
        cause: str,
        by: int = 0,
    ) -> None:
        """One who has fallen stands, if his wounds now allow it."""

    @abstractmethod
    def check(
        self,
        table: Table[FighterT, HouseT],
        fighter: FighterT,
        test: str,
        difficulty: int = 0,
        against: int = 0,
    ) -> bool:
        """Whether he passes. It tells nothing. `difficulty` is one of DIFFICULTIES."""

    @abstractmethod
    def hits(
        self, table: Table[FighterT, HouseT], attacker: FighterT, defender: FighterT, paces: int
    ) -> bool:
        """A roll to hit with no weapon, from that range. It tells nothing."""

    def slots(self, sheet: Any) -> Sequence[Slot]:
        """Where this sheet can wield and wear things: each field named after a kind of item."""
        kinds = (kind for kind in self.items if kind in self.sheet.model_fields)
        return [Slot(kind, kind.title(), kind) for kind in kinds]

    def can_hurt(self, attacker: FighterT, defender: FighterT) -> bool:
        """Whether any luck, with anything that he carries, could do the defender harm."""
        fight = Fight.between(attacker, defender)
        attacks = self.attack.every(attacker, defender)
        return any(not attack.fault(fight) and attack.can_wound(fight) for attack in attacks)

    def defences(self, fighter: FighterT) -> tuple[int, ...]:
        """Figures such that whoever can hurt him can also hurt anyone with none higher.

        They spare the check for a stalemate from trying every pair of fighters.
        """
        return ()

    @abstractmethod
    def exchange(self, table: Table[FighterT, HouseT]) -> None:
        """Play the next round or turn."""

    def follow_effect(self, fight: Fight[FighterT, HouseT], effect: Effect) -> None:
        """Whatever else must change, now that this one has begun or ended."""

    def unsettled(self, fighter: FighterT) -> str:
        """What must still be played out for him before a fight can end: "bleeding"."""
        return ""

    def cut_short(self) -> Deed | None:
        """What is done to each who is `unsettled`, if the GM ends the fight regardless."""
        return None

    def end_of_round(self, table: Table[FighterT, HouseT]) -> None:
        """Whatever happens by itself once everyone has acted."""

    @property
    def every_deed(self) -> Sequence[type[Deed]]:
        """Its own `deeds`, and the one that every system has."""
        return *self.deeds, HelpByPower

    @cached_property
    def states(self) -> TypeAdapter[Any]:
        return TypeAdapter(self.state)

    @cached_property
    def odds(self) -> Calculator:
        return Calculator(self.attack, self.fighter, self.sheet, self.state)

    def enlist(
        self, house: HouseT, sheet: Sheet, state: Mapping[str, Any], **particulars: Any
    ) -> FighterT:
        """A fighter from a sheet, and from his state as it is stored."""
        own_state = self.states.validate_python(state)
        return self.fighter(house=house, sheet=sheet, state=own_state, **particulars)

    @cached_property
    def own_states(self) -> dict[str, Condition]:
        """By each field of its state that a stock condition stands for, the first that does."""
        return {each.sets: each for each in reversed(self.conditions) if each.sets}

    def conditions_of(self, house: HouseT) -> dict[str, Condition]:
        """A campaign's list, by casefolded name."""
        listed = self.conditions if house.conditions is None else house.conditions
        return {condition.name.casefold(): condition for condition in listed}

    def condition(self, house: HouseT, name: str) -> Condition:
        """One that is not on the list is only a marker."""
        return self.conditions_of(house).get(name.casefold()) or Condition(name=name)

    def is_over(self, fight: Fight[FighterT, HouseT]) -> bool:
        return fight.decided and not fight.those(self._lingers)

    def awaits_gm(self, fight: Fight[FighterT, HouseT]) -> bool:
        """In a lull only the GM knows whether the fight is won, so nothing final may happen."""
        return fight.in_lull and not self.plays_on(fight)

    def plays_on(self, fight: Fight[FighterT, HouseT]) -> bool:
        """Whether something is to be played now that is the same whether or not more foes come."""
        return False

    def lingering(self, fight: Fight[FighterT, HouseT]) -> list[FighterT]:
        return list(fight.those(self._lingers))

    def _lingers(self, fighter: FighterT) -> bool:
        return fighter.presence not in ("waiting", "removed") and self.unsettled(fighter) != ""

    def is_stalemate(self, fight: Fight[FighterT, HouseT]) -> bool:
        """Whether no one left standing can both get at a foe and hurt him."""
        return nobody_can_hurt(fight)

    def _whole_round(self, table: Table[FighterT, HouseT], play: Callable[[Any], None]) -> None:
        if table.fight.round_over:
            self._resume(table)
            return
        for fighter in table.fight.those(effects.UNDER_EFFECTS):
            effects.begin_turn(table, fighter)
        play(table)
        for fighter in table.fight.fighters.values():
            if fighter.effects and fighter.presence != "waiting":
                effects.count_turn(table, fighter)
            if fighter.surprise:
                table.tell(Noticed(fighter.id))
        table.finish_acting()
        self._close_round(table)

    def _close_round(self, table: Table[FighterT, HouseT]) -> None:
        fight = table.fight
        if (bearers := fight.those(effects.UNDER_EFFECTS)) and not fight.seems_decided:
            effects.take_toll(table, bearers)
        self.end_of_round(table)
        if fight.those(effects.UNDER_EFFECTS):
            effects.end_round(table)
        if fight.with_triggers:
            close_round(table)
        if fight.with_morale:
            check_morale(table)
        self._admit_arrivals(table)
        # The clock moves last of all, since an exchange that has to wait is run again.
        fight.queue, fight.acted = None, 0
        if self.is_over(fight) or self.awaits_gm(fight):
            fight.round_over = True
        else:
            fight.round += 1

    def _resume(self, table: Table[FighterT, HouseT]) -> None:
        self._admit_arrivals(table)
        table.fight.round += 1
        table.fight.round_over = False

    def _admit_arrivals(self, table: Table[FighterT, HouseT]) -> None:
        fight = table.fight
        for fighter in list(fight.fighters.values()):
            if fighter.joins and fighter.presence == "waiting" and fighter.joins <= fight.round + 1:
                table.tell(Arrives.with_room(fight, fighter))


class SimultaneousSystem(System[FighterT, HouseT]):
    """Everyone acts at once, and the exchange is the round."""

    simultaneous = True

    @abstractmethod
    def round(self, table: Table[FighterT, HouseT]) -> None: ...

    def exchange(self, table: Table[FighterT, HouseT]) -> None:
        self._whole_round(table, self.round)


class TurnSystem(System[FighterT, HouseT]):
    """Fighters act one by one. Each turn is an exchange, as are a round's start and end."""

    simultaneous = False
    question: ClassVar[type[Turn[Any]]]
    sealed_question: ClassVar[type[Turn[Any]]]
    """Asked of all at once, under any house rules for which `is_simultaneous` is true."""

    def turn(self, table: Table[FighterT, HouseT], fighter: FighterT) -> None:
        self.question(fighter, self).play(table)

    def initiative(self, table: Table[FighterT, HouseT], fighter: FighterT) -> int | None:
        """His roll for the whole fight, where the system has one."""
        return None

    def rolls_each_round(self, house: HouseT) -> Rollers:
        """Who roll `initiative` afresh for each round, if any do."""
        return ""

    def begin_round(self, table: Table[FighterT, HouseT]) -> None:
        """Whatever is rolled as each round opens, before its order is fixed."""

    def rank(self, fighter: FighterT) -> tuple[int, ...]:
        """The highest acts first. The order is fixed as each round begins; lots break ties."""
        return (fighter.initiative,)

    def in_order(self, fighters: Sequence[FighterT]) -> list[FighterT]:
        return sorted(fighters, key=lambda f: (self.rank(f), f.lot), reverse=True)

    def exchange(self, table: Table[FighterT, HouseT]) -> None:
        fight = table.fight
        if self.is_simultaneous(fight.house):
            self._whole_round(table, self._all_at_once)
        elif fight.round_over:
            self._resume(table)
        elif fight.queue is None:
            self._open_round(table)
        elif not fight.queue:
            self._close_round(table)
        else:
            self._next_turn(table, fight.queue)

    def _all_at_once(self, table: Table[FighterT, HouseT]) -> None:
        self.begin_round(table)
        SealedTurns(table, self.sealed_question, lambda f: self.sealed_question(f, self)).play()

    def _next_turn(self, table: Table[FighterT, HouseT], queue: list[int]) -> None:
        """One who lurks holds his turn until he is sprung, or the round runs out."""
        fight = table.fight
        fighters = fight.fighters
        fighter = fighters[queue[0]]
        if fighter.hidden:
            fighter = next((fighters[f] for f in queue if not table.lurks(fighters[f])), fighter)
            queue.insert(0, queue.pop(queue.index(fighter.id)))
        if fighter.effects:
            effects.begin_turn(table, fighter)
        if fighter.active:
            self.turn(table, fighter)
        if fighter.surprise:
            table.tell(Noticed(fighter.id))
        if fight.those(effects.UNDER_EFFECTS):
            effects.end_turn(table, fighter)
        if fight.with_morale:
            table.finish_acting()
            check_morale(table)
        queue.remove(fighter.id)
        fight.acted = fighter.id

    def _open_round(self, table: Table[FighterT, HouseT]) -> None:
        # The fallen keep their place, in case they are brought round before it comes.
        present = [f for f in table.fight.fighters.values() if f.presence == "present"]
        if newcomers := [fighter for fighter in present if not fighter.lot and not fighter.dead]:
            table.together(self._roll_initiative, newcomers)
        self.begin_round(table)
        if rollers := self.rolls_each_round(table.fight.house):
            roll_afresh(table, rollers, self.initiative)
        table.fight.queue = [f.id for f in self.in_order([f for f in present if not f.dead])]

    def _roll_initiative(self, table: Table[FighterT, HouseT], fighter: FighterT) -> None:
        score = None if self.rolls_each_round(fighter.house) else self.initiative(table, fighter)
        table.tell(Initiative(fighter.id, score, table.lot()))


AnySystem = System[Any, Any]
