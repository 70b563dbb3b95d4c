"""What a fighter stands to deal and to take in a round, once everyone's points are supposed."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import prod
from typing import NamedTuple

from combat.rules.odds.distributions import Distribution, certain
from combat.rules.prompts.questions import Chances, Risk
from combat.rules.systems.wheel.parts import Part
from combat.rules.systems.wheel.volleys import Adder, Volley, damage_between

MOST_WORK = 500_000
"""Pairs of outcomes added up for one answer. It takes under a tenth of a second."""


class Attack(NamedTuple):
    attacker: Part
    defender: Part
    volley: Volley
    made: Fraction = Fraction(1)
    """The chance that the attacker is not dropped before he strikes."""

    def chances(self, assumed: str) -> Chances:
        volley, victim, made = self.volley, self.defender.fighter, self.made
        odds = made * volley.hit(), made * volley.deals(1), made * volley.deals(victim.health)
        return Chances(self.attacker.fighter.id, victim.id, *odds, assumed)

    def damage(self, least: int, most: int) -> Distribution:
        dealt = damage_between(self.volley, least, most)
        made, ways = self.made.as_integer_ratio()
        strikes = Distribution(((True, made), (False, ways - made)), ways)
        return strikes.then(lambda does: dealt if does else certain(0)) if made < ways else dealt


class Prospects:
    def __init__(self, me: Part, assumed: Mapping[Part, str]) -> None:
        """`assumed` words the guess at each foe's points."""
        self._me, self._assumed = me, assumed

    def chances(self) -> list[Chances]:
        """The odds of his blows at each foe, and then of each attacker's at him."""
        me = self._me
        dealt = filter(None, (_attack(me, foe) for foe in me.struck()))
        return [
            attack.chances(
                self._assumed[attack.defender if attack.attacker is me else attack.attacker]
            )
            for attack in _rationed([*dealt, *self._taken()])
        ]

    def risk(self) -> Risk | None:
        """Each attacker meets a defence of its own, so their damage adds up independently."""
        attacks, health = _rationed([*self._taken()]), self._me.fighter.health
        if not attacks:
            return None
        missed = prod((1 - a.made * a.volley.hit() for a in attacks), start=Fraction(1))
        unhurt = prod((1 - a.made * a.volley.deals(1) for a in attacks), start=Fraction(1))
        to_spare = sum(attack.volley.most_damage() for attack in attacks) - health
        drop = Fraction()
        if to_spare >= 0:
            # Below a certain damage from one, even the best of all the others cannot drop him.
            damages = [
                a.damage(max(0, a.volley.most_damage() - to_spare - 1), health) for a in attacks
            ]
            drop = Adder(MOST_WORK).total(damages, health - 1, health).at_least(health)
        return Risk(tuple(a.attacker.fighter.id for a in attacks), 1 - missed, 1 - unhurt, drop)

    def _taken(self) -> Iterator[Attack]:
        me = self._me
        for foe in me.attackers:
            if attack := _attack(foe, me):
                forestalls = me.penalty is not None and foe.penalty is None
                if forestalls and (mine := _attack(me, foe)):
                    attack = attack._replace(made=1 - mine.volley.deals(foe.fighter.health))
                yield attack


def _attack(attacker: Part, defender: Part) -> Attack | None:
    given = (attacker.points.get(b.key, 0) for b in attacker.blows if defender in b.strikes)
    if blows := [points for points in given if points]:
        volley = Volley.of(attacker, defender, blows)
        return Attack(attacker, defender, volley._replace(work=MOST_WORK))
    return None


def _rationed(attacks: list[Attack]) -> list[Attack]:
    """They share the work allowed. Single blows cost next to none, and like ones count once."""
    costly = {(a.volley, a.defender.fighter.health) for a in attacks if a.volley.blows > 1}
    work = MOST_WORK // max(1, len(costly))
    return [attack._replace(volley=attack.volley._replace(work=work)) for attack in attacks]
