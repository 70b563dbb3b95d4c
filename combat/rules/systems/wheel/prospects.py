"""What a fighter stands to deal and to take in a round, once everyone's points are supposed."""

from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from math import prod
from typing import NamedTuple

from combat.rules import Chances, Distribution, Risk, RoundOdds, TooLargeError, Wounds
from combat.rules.systems.wheel.attack import Attack
from combat.rules.systems.wheel.blows import Blow
from combat.rules.systems.wheel.events import Damaged
from combat.rules.systems.wheel.fighter import Fight, Fighter
from combat.rules.systems.wheel.plans import Plan, Plans
from combat.rules.systems.wheel.volleys import Adder, Volley, damage_between

MOST_WORK = 500_000
"""Pairs of outcomes added up for one answer. It takes under a tenth of a second."""


class Threat(NamedTuple):
    volley: Volley
    made: Fraction = Fraction(1)
    """The chance that the attacker is not dropped before he strikes."""

    def hit(self) -> Fraction:
        return self.made * self.volley.hit()

    def deals(self, damage: int) -> Fraction:
        return self.made * self.volley.deals(damage)

    def damage(self, least: int, most: int) -> Distribution:
        dealt = damage_between(self.volley, least, most)
        if self.made == 1:
            return dealt
        made, ways = self.made.as_integer_ratio()
        strikes = Distribution(((True, made), (False, ways - made)), ways)
        return strikes.then(lambda does: dealt if does else Distribution.certain(0))

    def wounds(self, victim: Fighter) -> Distribution:
        damages = self.damage(0, victim.health)
        return damages.mapped(lambda damage: (Damaged, victim.id, damage, "") if damage else None)


class Prospects(RoundOdds):
    def __init__(
        self,
        fight: Fight,
        plans: Plans,
        me: Plan,
        assumed: Mapping[int, str],
        strangers: Collection[int],
    ) -> None:
        """`assumed` words the guess at each foe's points."""
        super().__init__(
            fight, me.fighter.id, {id_: p.declared for id_, p in plans.items()}, strangers
        )
        self._plans, self._me, self._assumed = plans, me, assumed

    def blows(self) -> list[Chances]:
        me = self._me
        attacks = _struck([*me.attacks().values(), *me.incoming.values()])
        found = []
        for attack, threat in zip(attacks, self._threats(attacks, MOST_WORK), strict=True):
            attacker, victim = attack.attacker, attack.defender
            odds = threat.hit(), threat.deals(1), threat.deals(victim.health)
            assumed = self._assumed[victim.id if attacker is me.fighter else attacker.id]
            others = _attackers(self._forestalling(attack))
            wounds = partial(threat.wounds, victim)
            found.append(Chances(attacker.id, victim.id, *odds, assumed, "", others, wounds))
        return found

    def risk_of_blows(self) -> Risk | None:
        attacks = _struck(self._me.incoming.values())
        if not attacks:
            return None
        earlier = [first for attack in attacks for first in self._forestalling(attack)]
        if sweep := _shared_blow([*attacks, *earlier]):
            hit, wound, drop = self._risk_over_totals(attacks, *sweep)
        else:
            hit, wound, drop = self._risk(attacks, MOST_WORK)
        return Risk(_attackers(attacks), hit, wound, drop, others=_attackers(earlier))

    def wounds(self, asked_about: Collection[int]) -> Distribution:
        attacks, me = _struck(self._me.incoming.values()), self._me.fighter
        if _shared_blow([*attacks, *(first for a in attacks for first in self._forestalling(a))]):
            raise TooLargeError
        total = Distribution.certain((0, frozenset()))
        for attack, threat in zip(attacks, self._threats(attacks, MOST_WORK), strict=True):
            by = frozenset([attack.attacker.id]).intersection(asked_about)
            total = total.then(partial(_added, threat.damage(0, me.health), by, me.health))
        return total.mapped(
            lambda case: Wounds(((Damaged, me.id, case[0], ""),) if case[0] else (), case[1])
        )

    def victims(self, attacker: int) -> list[int]:
        return list(self._plans[attacker].attacks()) if attacker in self._plans else []

    def _risk(self, attacks: Sequence[Attack], work: int) -> list[Fraction]:
        """Each attacker meets a defence of its own, so their damage adds up independently."""
        threats = self._threats(attacks, work)
        missed = prod((1 - threat.hit() for threat in threats), start=Fraction(1))
        unhurt = prod((1 - threat.deals(1) for threat in threats), start=Fraction(1))
        return [1 - missed, 1 - unhurt, _drop(threats, self._me.fighter.health, Adder(work))]

    def _risk_over_totals(
        self, attacks: Sequence[Attack], sweep: Attack, blow: Blow
    ) -> list[Fraction]:
        """What one blow does to several is independent only once its total is known."""
        totals = sweep.totals(self.fight, blow).chances()
        whole = [Fraction()] * 3
        try:
            for total, chance in totals.items():
                blow.total = total
                risk = self._risk(attacks, MOST_WORK // len(totals))
                whole = [so_far + chance * odds for so_far, odds in zip(whole, risk, strict=True)]
        finally:
            blow.total = None
        return whole

    def _forestalling(self, attack: Attack) -> list[Attack]:
        """The attacks that may drop its maker before he strikes."""
        on_him = self._plans[attack.attacker.id].incoming.values()
        return [] if attack.first else _struck(other for other in on_him if other.first)

    def _threats(self, attacks: Sequence[Attack], work: int) -> list[Threat]:
        """They share the work allowed. Single blows cost next to none, and like ones count once."""
        earlier = {attack.attacker: self._forestalling(attack) for attack in attacks}
        involved = [*attacks, *(first for firsts in earlier.values() for first in firsts)]
        volleys = {(a.attacker, a.defender): a.volley(self.fight) for a in involved}
        costly = {(v, victim.health) for (_, victim), v in volleys.items() if v.blows > 1}
        share, adder = work // max(1, len(costly)), Adder(work)

        def volley(attack: Attack) -> Volley:
            return volleys[attack.attacker, attack.defender]._replace(work=share)

        dropped = {
            fighter: _drop([Threat(volley(first)) for first in firsts], fighter.health, adder)
            for fighter, firsts in earlier.items()
        }
        return [Threat(volley(attack), 1 - dropped[attack.attacker]) for attack in attacks]


def _drop(threats: Sequence[Threat], health: int, adder: Adder) -> Fraction:
    """The chance that between them they take all this Health."""
    to_spare = sum(threat.volley.most_damage() for threat in threats) - health
    if to_spare < 0:
        return Fraction()
    # Below a certain damage from one, even the best of all the others cannot drop him.
    damages = [t.damage(max(0, t.volley.most_damage() - to_spare - 1), health) for t in threats]
    return adder.total(damages, health - 1, health).at_least(health)


def _added(
    damages: Distribution, by: frozenset[int], most: int, so_far: tuple[int, frozenset[int]]
) -> Distribution:
    """The damage that he has taken, and from whom, after one more attack."""
    taken, wounders = so_far
    return damages.mapped(lambda more: (min(most, taken + more), wounders | by) if more else so_far)


def _shared_blow(attacks: Sequence[Attack]) -> tuple[Attack, Blow] | None:
    """The sweeping blow, if any, that is part of several of these. Two would take too long."""
    counts = Counter(blow for attack in attacks for blow in attack.blows if blow.points)
    shared = {blow: attack for attack in attacks for blow in attack.blows if counts[blow] > 1}
    if len(shared) > 1:
        raise TooLargeError
    return next(((attack, blow) for blow, attack in shared.items()), None)


def _struck(attacks: Iterable[Attack]) -> list[Attack]:
    return [attack for attack in attacks if any(blow.points for blow in attack.blows)]


def _attackers(attacks: Iterable[Attack]) -> tuple[int, ...]:
    return tuple(attack.attacker.id for attack in attacks)
