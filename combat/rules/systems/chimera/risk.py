"""What the foes on a Chimera fighter may do to him before he next chooses."""

from dataclasses import replace
from functools import partial
from typing import NamedTuple

from combat.rules.odds.distributions import Distribution, certain
from combat.rules.odds.exact import ExactTable
from combat.rules.odds.risk import (
    ASSUMED,
    MOST_STEPS,
    STEPS_FOR_A_BLOW,
    Onslaught,
    in_state,
    in_turn,
)
from combat.rules.prompts.questions import Chances, Risk, TooLargeError
from combat.rules.systems.chimera.fighter import Fight, Fighter
from combat.rules.systems.chimera.harm import knocks_out, resistance_of
from combat.rules.systems.chimera.healing import roll_heal
from combat.rules.systems.chimera.odds import blow_chances, effort_of, severities
from combat.rules.systems.chimera.tactics import Action, likely_weapon


class _Plight(NamedTuple):
    him: Fighter | None
    """With the wounds that he has so far, or None once he is knocked out."""
    hit: bool = False
    hurt: bool = False

    @property
    def down(self) -> bool:
        return self.him is None


_KNOCKED_OUT = _Plight(None, hit=True, hurt=True)


class Peril:
    def __init__(self, fight: Fight, me: Fighter, choice: Action) -> None:
        self.fight, self.me, self.choice = fight, me, choice
        gives_up = choice.action in ("yield", "flee")
        on_him = [] if gives_up else fight.foes_on(me, choice.target, _needs_melee)
        self.threats = {foe: weapon for foe in on_him if (weapon := likely_weapon(fight, foe, me))}
        self._table = ExactTable(fight, {})
        self._alike: dict[tuple[int, int, bool], Fighter] = {}
        self._blows: dict[object, Distribution] = {}

    def chances(self) -> list[Chances]:
        if sum(map(_steps, self.threats)) > MOST_STEPS:
            raise TooLargeError
        return [
            blow_chances(self.fight, foe, self.me, weapon, ASSUMED)
            for foe, weapon in self.threats.items()
        ]

    def risk(self) -> Risk | None:
        if not (foes := list(self.threats)):
            return None
        onslaught = Onslaught(self._start())
        this_round, next_round = in_turn(self.fight, foes)
        for foe in (*this_round, *next_round):
            onslaught.then(partial(self._attack, onslaught, foe))
        return onslaught.risk(foes)

    def _start(self) -> Distribution:
        me, choice = self.me, self.choice
        if choice.action != "heal" or choice.target != me.id:
            return certain(_Plight(me))

        def treated(points: int) -> _Plight:
            wounds = list(me.state.wounds)
            wounds[choice.wound - 1] -= points
            return _Plight(self._with([severity for severity in wounds if severity > 0]))

        return self._table.distribution(roll_heal, me, me).mapped(treated)

    def _attack(self, onslaught: Onslaught, foe: Fighter, plight: _Plight) -> Distribution:
        if (him := plight.him) is None:
            return certain(plight)
        weapon = self.threats[foe]
        key = foe.sheet.attack(weapon), weapon.die, foe.penalty, foe.effects, plight
        if key not in self._blows:
            blow = severities(self.fight, foe, him, weapon)
            onslaught.spend(_steps(foe) + len(blow.outcomes))
            self._blows[key] = blow.mapped(partial(self._struck, plight, him))
        return self._blows[key]

    def _struck(self, plight: _Plight, him: Fighter, severity: int | None) -> _Plight:
        if not severity:
            return plight if severity is None else plight._replace(hit=True)
        if knocks_out(him, severity):
            return _KNOCKED_OUT
        return _Plight(self._with([*him.state.wounds, severity]), hit=True, hurt=True)

    def _with(self, wounds: list[int]) -> Fighter:
        """One fighter stands for all whom any further blow would treat alike."""
        him = in_state(self.me, replace(self.me.state, wounds=wounds))
        key = len(wounds), resistance_of(self._table, him), knocks_out(him, 1)
        return self._alike.setdefault(key, him)


def _steps(foe: Fighter) -> int:
    return STEPS_FOR_A_BLOW * effort_of(foe.house, foe.sheet)


def _needs_melee(fighter: Fighter) -> bool:
    return not any(weapon.ranged for weapon in fighter.sheet.weapons.values())
