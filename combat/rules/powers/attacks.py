"""Powers as attacks, so that play, a prompt's odds and a fighter's risk all run the same rule."""

from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, Self

from combat.rules.core.attack import AnyAttack, Attack, Outcome
from combat.rules.core.fight import AnyFight
from combat.rules.core.table import AnyTable
from combat.rules.field.moving import go
from combat.rules.odds.branching import BranchingTable
from combat.rules.odds.distributions import Distribution
from combat.rules.powers.power import Power
from combat.rules.powers.reach import reached
from combat.rules.powers.tactics import can_use
from combat.rules.powers.triggers import after_attack, after_falls, each_round
from combat.rules.powers.using import LANDS, use
from combat.rules.prompts.questions import Chances


class _Followed(Attack[Any]):
    """One thing may set off another, so its odds are played on copies that events do change."""

    def on(self, fight: AnyFight) -> Self:
        """The same between that fight's copies of the two."""
        fighters = fight.fighters
        return replace(
            self, attacker=fighters[self.attacker.id], defender=fighters[self.defender.id]
        )

    def outcomes(
        self, fight: AnyFight, answers: Mapping[str, object] | None = None
    ) -> Distribution:
        def play(table: BranchingTable) -> Hashable:
            attack = self.on(table.fight)
            attack.prepare(table)
            outcome: Outcome = attack.resolve(table)
            return outcome

        table = BranchingTable(fight, {self.attacker, self.defender}, answers=answers)
        return table.branches(frozenset(), play)

    def likeness(self) -> Hashable:
        me = self.attacker
        return type(self), me.sheet.digest, me.likeness(), me.spent, me.counts, me.place

    def _in_all(self, table: AnyTable, outcomes: Iterable[Outcome]) -> Outcome:
        """He is not dropped if he is up again at once."""
        each = list(outcomes)
        after_falls(table, only=self.defender)
        hit, wound = any(one.hit for one in each), any(one.wound for one in each)
        return Outcome(each[0].key if each else "", hit, wound, not self.defender.active)


@dataclass
class PowerAttack(_Followed):
    """An action's power, aimed at `target`, as it bears on the defender alone."""

    power: Power
    target: int

    @property
    def range(self) -> int:
        return self.power.range

    def resolve(self, table: AnyTable) -> Outcome:
        target = table.fight.fighters[self.target]
        outcomes = use(table, self.attacker, self.power, target, only=self.defender.id)
        return self._in_all(table, outcomes.values())

    def chances(
        self, fight: AnyFight, assumed: str = "", answers: Mapping[str, object] | None = None
    ) -> Chances:
        if self.power.does == "harm":
            return super().chances(fight, assumed, answers)
        lands, none = self.outcomes(fight).chance(lambda one: one.key == LANDS.key), Fraction()
        who = self.attacker.id, self.defender.id
        return Chances(*who, lands, none, none, assumed, deed=self.power.name)

    def likeness(self) -> Hashable:
        return super().likeness(), self.power.name


@dataclass
class PowerUsed(PowerAttack):
    """As it is played, on all whom it reaches."""

    def is_possible(self, fight: AnyFight) -> bool:
        return super().is_possible(fight) and can_use(fight, self.attacker, self.power)

    def resolve(self, table: AnyTable) -> Outcome:
        return use(table, self.attacker, self.power, self.defender)[self.target]

    @property
    def is_sure(self) -> bool:
        """Whether what it does is known without any of its victims' numbers."""
        return self.power.does != "harm" and self.power.lands == "always"

    def one_by_one(self, fight: AnyFight) -> list[PowerAttack]:
        me, power = self.attacker, self.power
        caught = reached(fight, me, power, self.defender)
        return [PowerAttack(me, one, power, self.target) for one in caught]


@dataclass
class BlowAndMore(_Followed):
    """An attack with a weapon, and all that it sets off, as they bear on the defender."""

    blow: AnyAttack

    @property
    def range(self) -> int:
        return self.blow.range

    def on(self, fight: AnyFight) -> Self:
        copy = super().on(fight)
        copy.blow = replace(self.blow, attacker=copy.attacker, defender=copy.defender)
        return copy

    def prepare(self, table: AnyTable) -> None:
        self.blow.prepare(table)

    def resolve(self, table: AnyTable) -> Outcome:
        first = self.blow.outcome(self.blow.resolve(table))
        if table.fight.field:
            # Odds only suppose a foe's charge, but what follows the blow needs him to be there.
            route = table.fight.ground.charge(self.attacker, self.defender, self.range)
            go(table, self.attacker, route or ())
        more = after_attack(table, self.attacker, {self.defender: first.wound}, self.defender.id)
        return self._in_all(table, [first, *more])

    def likeness(self) -> Hashable:
        return super().likeness(), self.blow.likeness()


@dataclass
class AfterBlow(_Followed):
    """All that one outcome of a simultaneous system's blow sets off."""

    first: Outcome
    inflicted: Any
    """As `Attack.wound` gives it."""

    def resolve(self, table: AnyTable) -> Outcome:
        if self.inflicted:
            event, *fields = self.inflicted
            table.tell(event(*fields))
        wounded = {self.defender: self.first.wound}
        more = after_attack(table, self.attacker, wounded, self.defender.id)
        return self._in_all(table, [self.first, *more])


@dataclass
class FurtherAttacks(_Followed):
    """Those alone, for a system whose own odds have the blow that they follow."""

    struck: int
    """Whom that blow was at."""

    def resolve(self, table: AnyTable) -> Outcome:
        struck = table.fight.fighters[self.struck]
        more = after_attack(table, self.attacker, {struck: False}, self.defender.id)
        return self._in_all(table, more)


class RoundsEnd(_Followed):
    """What the attacker does by himself each round."""

    def resolve(self, table: AnyTable) -> Outcome:
        return self._in_all(table, each_round(table, self.attacker, self.defender.id))


def with_triggers(attack: AnyAttack) -> AnyAttack:
    """The attack whose odds are those of this one and of all that it sets off."""
    one, other = attack.attacker, attack.defender
    if isinstance(attack, _Followed) or not (one.sheet.has_triggers or other.sheet.has_triggers):
        return attack
    return BlowAndMore(one, other, attack)
