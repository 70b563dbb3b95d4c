"""What the foes on a Therion fighter may do to him before he next chooses."""

from copy import copy
from dataclasses import replace
from functools import partial
from random import Random
from typing import NamedTuple

from combat.rules.forecast.table import ForecastTable
from combat.rules.odds.distributions import Distribution, certain
from combat.rules.odds.exact import ExactTable
from combat.rules.odds.risk import ASSUMED, STEPS_FOR_A_BLOW, Onslaught, in_state, in_turn
from combat.rules.prompts.questions import Chances, Risk
from combat.rules.systems.therion.fighter import Fight, Fighter
from combat.rules.systems.therion.harm import cast, give_remedy, poison_ticks, waned
from combat.rules.systems.therion.items import Poison, Weapon
from combat.rules.systems.therion.odds import blow_chances, damage_distribution
from combat.rules.systems.therion.tactics import Action, likely_means


class _Plight(NamedTuple):
    hit_points: int
    doses: tuple[Poison, ...]
    paralysed: bool = False
    hit: bool = False
    hurt: bool = False

    @property
    def down(self) -> bool:
        return self.hit_points == 0

    def losing(self, damage: int) -> "_Plight":
        if damage < self.hit_points:
            return self._replace(hit_points=self.hit_points - damage)
        return _Plight(0, (), hit=self.hit, hurt=self.hurt)

    def struck(self, poison: Poison | None, damage: int | None) -> "_Plight":
        if damage is None:
            return self
        plight = self._replace(hit=True, hurt=self.hurt or damage > 0)
        if poison and damage:
            paralysed = self.paralysed or poison.effect == "paralysis"
            plight = plight._replace(doses=(*self.doses, poison), paralysed=paralysed)
        return plight.losing(damage)


class Peril:
    """The fight once his choice has done its healing, blessing or cursing."""

    def __init__(self, fight: Fight, me: Fighter, choice: Action) -> None:
        self.fight = fight = _after(fight, me, choice)
        self.me = me = fight.fighters[me.id]
        gives_up = choice.action in ("yield", "flee")
        on_him = [] if gives_up else fight.foes_on(me, choice.target, _needs_melee)
        self.threats = {
            foe: means
            for foe in on_him
            if not foe.paralysed and (means := likely_means(fight, foe, me))
        }

    def chances(self) -> list[Chances]:
        return [
            blow_chances(self.fight, foe, self.me, means, ASSUMED)
            for foe, means in self.threats.items()
        ]

    def risk(self) -> Risk | None:
        if not (foes := list(self.threats)):
            return None
        onslaught = Onslaught(certain(_Plight(self.me.hit_points, tuple(self.me.state.doses))))
        this_round, next_round = in_turn(self.fight, foes)
        for foe in this_round:
            self._attack(onslaught, foe)
        onslaught.then(partial(self._poison_works, onslaught))
        for foe in next_round:
            self._attack(onslaught, foe)
        return onslaught.risk(foes)

    def _attack(self, onslaught: Onslaught, foe: Fighter) -> None:
        means = self.threats[foe]
        poison = means.poison if isinstance(means, Weapon) else None
        blows: dict[object, Distribution] = {}

        def follows(plight: _Plight) -> Distribution:
            if plight.down:
                return certain(plight)
            if (key := (plight.doses, plight.paralysed)) not in blows:
                onslaught.spend(STEPS_FOR_A_BLOW)
                blows[key] = damage_distribution(self.fight, foe, self._in(plight), means)
            return blows[key].mapped(partial(plight.struck, poison))

        onslaught.then(follows)

    def _poison_works(self, onslaught: Onslaught, plight: _Plight) -> Distribution:
        if not plight.doses:
            return certain(plight)
        onslaught.spend(STEPS_FOR_A_BLOW)
        ticks = poison_ticks(ExactTable(self.fight, {}), self._in(plight))
        return certain(plight._replace(doses=tuple(waned(plight.doses))).losing(sum(ticks)))

    def _in(self, plight: _Plight) -> Fighter:
        paralysis = 1 if plight.paralysed else 0
        state = replace(self.me.state, doses=list(plight.doses), paralysis=paralysis)
        return in_state(self.me, state)


def _needs_melee(fighter: Fighter) -> bool:
    shoots = any(weapon.ranged for weapon in fighter.sheet.weapons.values())
    return not (shoots or any(spell.does == "harm" for spell in fighter.sheet.spells.values()))


def _after(fight: Fight, me: Fighter, choice: Action) -> Fight:
    if choice.action not in ("cast", "remedy"):
        return fight
    # That a spell would fell a foe is among his secrets.
    if choice.action == "cast" and me.sheet.spells[choice.spell].does == "harm":
        return fight
    touched = {fight.fighters[id_] for id_ in (me.id, choice.target)}
    copies = {fighter.id: in_state(fighter, copy(fighter.state)) for fighter in touched}
    later = Fight(fight.house, fight.fighters | copies, fight.round, fight.queue, truce=fight.truce)
    table, me, target = ForecastTable(later, Random(0)), copies[me.id], copies[choice.target]
    if choice.action == "cast":
        cast(table, me, target, me.sheet.spells[choice.spell])
    else:
        give_remedy(table, me, target, choice.remedy)
    return later
