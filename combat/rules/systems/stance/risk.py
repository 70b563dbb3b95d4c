"""What the foes on one fighter may do to him, striking once each in the order of their turns."""

from collections.abc import Hashable
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from combat.rules.odds.distributions import Distribution, certain
from combat.rules.odds.exact import ExactTable
from combat.rules.prompts.questions import Chances, Risk, TooLargeError
from combat.rules.systems.stance.blow import declare, strike
from combat.rules.systems.stance.events import Attacks
from combat.rules.systems.stance.fighter import Fight, Fighter, Table
from combat.rules.systems.stance.odds import blow_chances
from combat.rules.systems.stance.tactics import Action, plain_attack

MOST_BLOWS = 400
"""Worked out for one prompt, each on a different plight."""

ASSUMED = "if each foe on you strikes once with the biggest dice and no lunge, and you defend well"


class Plight(NamedTuple):
    """All that a blow can change in one who stays in the fight."""

    tiers: tuple[int, ...]
    stance: int
    hampered: bool


class Onslaught:
    """It keeps what it works out, since most of his options leave him in the same plight."""

    def __init__(self, me: Fighter) -> None:
        self._me = me
        self._selves: dict[Plight, Fighter] = {}
        self._blows: dict[Hashable, Distribution] = {}
        self._risks: dict[Hashable, Risk] = {}

    def chances(self, fight: Fight, answer: Action) -> list[Chances]:
        """Each foe's blow, as if it were the first to land."""
        later = self._self_in(self._plight_after(answer))
        return [
            blow_chances(fight, foe, later, action, assumed=ASSUMED)
            for foe, action in self._attacks(fight, answer)
        ]

    def risk(self, fight: Fight, answer: Action) -> Risk | None:
        attacks, start = self._attacks(fight, answer), self._plight_after(answer)
        if not attacks:
            return None
        attackers = tuple(foe.id for foe, _ in attacks)
        if (attackers, start) not in self._risks:
            plights = certain(start)
            for foe, action in attacks:
                plights = plights.then(partial(self._after_blow, fight, foe, action))
            unhurt = plights.mapped(lambda end: end is not None and end.tiers == start.tiers)
            wound = unhurt.chances().get(False, Fraction())
            drop = plights.mapped(lambda end: end is None).chances().get(True, Fraction())
            self._risks[attackers, start] = Risk(attackers, Fraction(1), wound, drop)
        return self._risks[attackers, start]

    def _attacks(self, fight: Fight, answer: Action) -> list[tuple[Fighter, Action]]:
        if answer.action in ("yield", "flee"):
            return []
        places = {who: place for place, who in enumerate(fight.queue or ())}
        foes = fight.foes_on(self._me, answer.target)
        foes.sort(key=lambda foe: (places.get(foe.id, len(places)), -foe.stance, -foe.lot))
        return [
            (foe, replace(plain_attack(foe, self._me), teammate=foe is not foes[0])) for foe in foes
        ]

    def _plight_after(self, answer: Action) -> Plight:
        me = self._me
        tiers = tuple(me.condition.tiers.values())
        if answer.action == "retreat":
            return Plight(tiers, me.full_stance, me.state.retreat == "hampers")
        return Plight(tiers, me.stance - 1 if answer.lunge else me.stance, hampered=False)

    def _self_in(self, plight: Plight) -> Fighter:
        if plight not in self._selves:
            later = self._selves[plight] = copy(self._me)
            wounds = dict(zip(later.condition.tiers, plight.tiers, strict=True))
            later.state = replace(
                later.state, wounds=wounds, stance=plight.stance, hampered=plight.hampered
            )
            later.refresh()
        return self._selves[plight]

    def _after_blow(
        self, fight: Fight, foe: Fighter, action: Action, plight: Plight | None
    ) -> Distribution:
        """The plights that it may leave him in, with None for out of the fight."""
        if plight is None:
            return certain(None)
        attack = declare(fight, foe, self._self_in(plight), action)
        alike = plight, attack.dice, attack.keep, foe.effects
        if alike not in self._blows:
            if len(self._blows) >= MOST_BLOWS:
                raise TooLargeError
            self._blows[alike] = ExactTable(fight, {}).distribution(
                self._strike, foe, attack, plight
            )
        return self._blows[alike]

    def _strike(self, table: Table, foe: Fighter, attack: Attacks, plight: Plight) -> Plight | None:
        me = self._self_in(plight)
        blow = strike(table, foe, me, attack)
        if blow.fate in ("out", "dead"):
            return None
        tiers = me.condition.tiers | {blow.location: blow.tier} if blow.tier else me.condition.tiers
        return Plight(tuple(tiers.values()), plight.stance - blow.spent, plight.hampered)
