"""One fighter's odds in a simultaneous round: his system's for the blows, and then the powers."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Hashable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cached_property, partial
from operator import attrgetter
from typing import Any, NamedTuple

from combat.rules.conditions import effects
from combat.rules.core.attack import Outcome
from combat.rules.core.fight import AnyFight
from combat.rules.core.fighter import AnyFighter
from combat.rules.odds.branching import BranchingTable
from combat.rules.odds.distributions import Distribution
from combat.rules.powers.attacks import FurtherAttacks, RoundsEnd
from combat.rules.powers.odds import known_foes_with_powers, threat_each_round, threat_of
from combat.rules.powers.power import power_named
from combat.rules.powers.stunts import power_of
from combat.rules.powers.tactics import Plan
from combat.rules.powers.triggers import (
    after_falls,
    after_wound,
    declared_aim,
    each_round,
    play_powers,
)
from combat.rules.prompts.questions import Chances, Risk, TooLargeError

WEAPON_ALONE = "before any power on a hit or on falling"
BY_TACTIC = "if foes use their powers by tactics, each as if it were the first to land"
FURTHER = "with further attacks on a line of their own"


class Wounds(NamedTuple):
    """One way that a round's blows may leave him."""

    events: tuple[Any, ...] = ()
    """Each as `Attack.wound` gives it."""
    by: frozenset[int] = frozenset()
    """Those who wounded him, of the foes who were asked about."""


class RoundOdds(ABC):
    """Once all have declared and moved. It supposes that no foe falls before he uses a power."""

    def __init__(
        self, fight: AnyFight, me: int, declared: Mapping[int, Any], strangers: Collection[int]
    ) -> None:
        """`declared` is what each is left to do. The powers of `strangers` are left out."""
        self.fight, self.me, self.declared = fight, fight.fighters[me], declared
        self._strangers = strangers
        self._drops: dict[Hashable, Fraction] = {}

    @abstractmethod
    def blows(self) -> Sequence[Chances]:
        """His own at each foe, and then each attacker's at him."""

    @abstractmethod
    def risk_of_blows(self) -> Risk | None: ...

    @abstractmethod
    def wounds(self, asked_about: Collection[int]) -> Distribution:
        """The `Wounds` that he takes from all the blows together."""

    @abstractmethod
    def victims(self, attacker: int) -> Sequence[int]:
        """Those whom one tries to wound with a weapon."""

    @cached_property
    def after_the_blows(self) -> AnyFight:
        """The fight as powers find it if every blow misses."""
        return self.fight

    def chances(self) -> Sequence[Chances]:
        if not self.fight.with_powers:
            return self.blows()
        lines = [self._with_sequels(blow) for blow in self.blows()]
        me, fighters = self.me, self.after_the_blows.fighters
        if me.sheet.powers_at("further") and (victims := self.victims(me.id)):
            further = FurtherAttacks(fighters[me.id], fighters[victims[0]], victims[0])
            lines.append(further.chances(self.after_the_blows, FURTHER))
        return [*lines, *self._power_lines]

    def risk(self) -> Risk | None:
        me, blows = self.me, self.risk_of_blows()
        if not (blows or self._power_lines) or not self._more_may_follow():
            return blows
        blows = blows or Risk((), Fraction(), Fraction(), Fraction())
        foes = [foe.id for foe in self._foes]
        table = BranchingTable(self.after_the_blows, [me, *self._foes])
        follow = partial(self._follow, table, {})
        # Until something has hurt him he is as he began, so these two need no other case.
        unhurt = follow(Wounds())
        hit = 1 - (1 - blows.hit) * unhurt.chance(lambda end: not end.hit)
        wound = 1 - (1 - blows.wound) * unhurt.chance(lambda end: not end.wound)
        on_a_hit = [foe.id for foe in self._foes if foe.sheet.powers_at("hit")]
        attackers = dict.fromkeys(
            [*blows.attackers, *(line.attacker for line in self._power_lines)]
        )
        risk = Risk(tuple(attackers), hit, wound, Fraction(), (*blows.others, *foes))
        try:
            return replace(risk, drop=self.wounds(on_a_hit).then(follow).chance(attrgetter("drop")))
        except TooLargeError:
            return replace(risk, has_drop=False)

    @cached_property
    def _foes(self) -> list[AnyFighter]:
        """Those whose powers bear on him."""
        me, threats = self.me, {line.attacker for line in self._power_lines}
        return [
            foe
            for foe in known_foes_with_powers(self.fight, me, self._strangers)
            if foe.id in threats or (foe.sheet.powers_at("hit") and me.id in self.victims(foe.id))
        ]

    @cached_property
    def _power_lines(self) -> list[Chances]:
        """A line for each of a foe's powers that needs no blow to land first."""
        if not (self.fight.with_powers and self.me.active):
            return []
        fight = self.after_the_blows
        foes = known_foes_with_powers(fight, self.me, self._strangers)
        return [line for foe in foes for line in self._lines_of(fight, foe)]

    def _lines_of(self, fight: AnyFight, foe: AnyFighter) -> Iterator[Chances]:
        me, answer = fight.fighters[self.me.id], self.declared.get(foe.id)
        if answer and (power := power_of(foe, power_named(answer.action))):
            target = declared_aim(fight, foe, power, fight.fighters.get(answer.target, foe))
            if target and (threat := threat_of(fight, foe, Plan(0, power, target), me)):
                yield threat.chances(fight, BY_TACTIC)
        if foe.sheet.powers_at("further") and (victims := self.victims(foe.id)):
            line = FurtherAttacks(foe, me, victims[0]).chances(fight, BY_TACTIC)
            if line.hit or me.id in victims:
                yield line
        if foe.sheet.powers_at("round") and not self._gives_up:
            end = self._at_the_end
            if later := threat_each_round(end, end.fighters[foe.id], end.fighters[me.id]):
                yield later.chances(end, BY_TACTIC)

    @cached_property
    def _at_the_end(self) -> AnyFight:
        """Without the effects whose last round this is."""
        bearers = self.after_the_blows.those(effects.UNDER_EFFECTS)
        table = BranchingTable(self.after_the_blows, bearers)
        for bearer in bearers:
            effects.count_turn(table, table.fight.fighters[bearer.id])
        effects.end_round(table)
        return table.fight

    @property
    def _gives_up(self) -> bool:
        """Then he is gone before the round ends."""
        answer = self.declared.get(self.me.id)
        return bool(answer and answer.action in ("yield", "flee"))

    def _more_may_follow(self) -> bool:
        me = self.me
        tolls = any(condition.harm or condition.heal for condition in me.conditions)
        chosen = me.id in self.declared and power_named(self.declared[me.id].action)
        ready = (p for p in me.sheet.powers.values() if p.when != "action" or p.name == chosen)
        mends = any(power.does == "heal" for power in ready)
        return bool(self._foes) or tolls or mends

    def _follow(
        self, table: BranchingTable, known: dict[Hashable, Distribution], wounds: Wounds
    ) -> Distribution:
        """The Outcome of all that comes after these wounds."""
        me = table.fight.fighters[self.me.id]

        def wound(table: BranchingTable) -> None:
            for event, *fields in wounds.events:
                table.tell(event(*fields))

        def play(table: BranchingTable) -> Outcome:
            wound(table)
            each = self._rest_of_the_round(table, wounds.by)
            hit, hurt = any(one.hit for one in each), any(one.wound for one in each)
            return Outcome("", hit, hurt, me.down)

        if wounds not in known:
            known[wounds] = table.branches(frozenset(), play)
        return known[wounds]

    def _rest_of_the_round(
        self, table: BranchingTable, wounded_by: frozenset[int]
    ) -> list[Outcome]:
        fighters = table.fight.fighters
        me, foes = fighters[self.me.id], [fighters[foe.id] for foe in self._foes]
        followed = [fighter for fighter in fighters.values() if fighter is me or fighter in foes]
        declared = {one: self.declared[one.id] for one in followed if one.id in self.declared}
        blows = [
            (foe, fighters[victim], victim == me.id and foe.id in wounded_by)
            for foe in foes
            for victim in self.victims(foe.id)
        ]
        outcomes = play_powers(table, declared, blows, only=me)
        if self._gives_up:
            return outcomes
        for one in followed:
            effects.count_turn(table, one)
        if not table.fight.seems_decided:
            effects.take_toll(table, [me])
        effects.end_round(table)
        after_falls(table, only=me)
        for one in followed:
            outcomes += each_round(table, one, me.id)
        after_falls(table, only=me)
        return outcomes

    def _has(self, id_: int, when: str) -> bool:
        return id_ not in self._strangers and bool(self.fight.fighters[id_].sheet.powers_at(when))

    def _with_sequels(self, blow: Chances) -> Chances:
        """With the powers on a hit and on falling. Where they cannot be counted, it says so."""
        on_hit, on_falling = self._has(blow.attacker, "hit"), self._has(blow.defender, "fall")
        if not (blow.wound and (on_hit or on_falling)):
            return blow
        if blow.wounds:
            with suppress(TooLargeError):
                return replace(blow, drop=self._drop(blow, blow.wounds()))
        return blow.assuming(WEAPON_ALONE)

    def _drop(self, blow: Chances, wounds: Distribution) -> Fraction:
        fight = self.after_the_blows
        one, other = fight.fighters[blow.attacker], fight.fighters[blow.defender]
        on_hit, on_falling = self._has(one.id, "hit"), self._has(other.id, "fall")
        key = on_hit and RoundsEnd(one, other).likeness(), other.id, wounds
        if key in self._drops:
            return self._drops[key]
        table = BranchingTable(fight, {one, other})
        me, victim = table.fight.fighters[one.id], table.fight.fighters[other.id]

        def drops(wound: Any, table: BranchingTable) -> bool:
            if wound is None:
                return False
            event, *fields = wound
            table.tell(event(*fields))
            if on_hit:
                after_wound(table, me, victim)
            if on_falling:
                after_falls(table, only=victim)
            return not victim.active

        ends = wounds.then(lambda wound: table.branches(frozenset(), partial(drops, wound)))
        return self._drops.setdefault(key, ends.chance(bool))
