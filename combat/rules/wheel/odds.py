"""The exact odds of one fighter's blows at another."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from functools import cache, reduce
from operator import neg
from typing import Annotated

from pydantic import Field

from combat.rules.odds import IllegalChoiceError, Odds, opponents
from combat.rules.questions import Chances
from combat.rules.sheets import Declared
from combat.rules.spreads import Spread
from combat.rules.tables.exact import ExactTable
from combat.rules.wheel.blows import attack_total, blow_damage, defence_total
from combat.rules.wheel.fighter import Fight, Fighter, State
from combat.rules.wheel.house_rules import House
from combat.rules.wheel.parts import MISSILES, MOST_BLOWS, Declaration, Part
from combat.rules.wheel.sheet import Sheet


class Attacks(Declared):
    attacks: Annotated[list[int], Field(min_length=1, max_length=MOST_BLOWS)] | None = Field(
        default=None,
        title="Points of each blow",
        description="Leave empty for one blow with the whole skill.",
    )
    first: bool = Field(default=False, title="Acts first")


class Defence(Declared):
    defence: Annotated[int, Field(ge=0, le=999)] = Field(default=0, title="Points of defence")


class Side(Declared):
    sheet: Sheet = Sheet()
    state: State = State()


class Attacker(Side):
    choices: Attacks = Attacks()


class Defender(Side):
    choices: Defence = Defence()


class Clash:
    """One fighter's blows at another, which all meet the same defence total."""

    def __init__(self, attacker: Part, defender: Part, blows: Sequence[int]) -> None:
        me, victim = attacker.fighter, defender.fighter
        table: ExactTable[Fighter, House] = ExactTable(Fight(me.house, {}), {})
        self._ids, self._health = (me.id, victim.id), victim.health
        self._attacks = [table.spread(attack_total, attacker, p, victim.id) for p in blows]
        self._defence = table.spread(defence_total, defender, attacker)
        self._by_margin = cache(lambda margin: blow_damage(table, attacker, victim, margin, 0))

    def damage(self) -> Spread:
        return self._total(lambda margin: self._by_margin(margin) or 0)

    def chances(self, assumed: str) -> Chances:
        hits = self._total(lambda margin: int(self._by_margin(margin) is not None))
        damage = self.damage()
        wound, drop = damage.at_least(1), damage.at_least(self._health)
        return Chances(*self._ids, hits.at_least(1), wound, drop, assumed)

    def _total(self, worth: Callable[[int], int]) -> Spread:
        if len(self._attacks) == 1:
            return self._attacks[0].plus(self._defence.mapped(neg)).mapped(worth)
        worth = cache(worth)

        def against(defence: int) -> Spread:
            blows = [blow.mapped(lambda attack: worth(attack - defence)) for blow in self._attacks]
            return reduce(Spread.plus, blows)

        return self._defence.then(against)


def _holding(fighter: Fighter, attacker: Part, defence: int) -> Part:
    part = Part(fighter, Declaration())
    part.points = {attacker.key: defence, MISSILES: defence}
    return part


def can_harm(attacker: Fighter, defender: Fighter) -> bool:
    arms = [arm for arm in attacker.sheet.arms.values() if arm.points]
    parts = [Part(attacker, Declaration(weapon=arm.name)) for arm in arms]
    clashes = (Clash(part, _holding(defender, part, 0), [part.arm.points]) for part in parts)
    return any(clash.damage().at_least(1) for clash in clashes)


def _fault(attacker: Part, blows: Sequence[int], defender: Fighter, defence: int) -> str:
    me, arm = attacker.fighter, attacker.arm
    if me.state.helpless:
        return "helpless: a helpless attacker strikes no blow"
    if attacker.declared.first and attacker.penalty is None:
        return "first: acting first needs a first_penalty in the attacker’s state"
    if not arm.points:
        return f"attacks: the attacker has no points in the skill for {arm.name}"
    for earlier, points in enumerate(blows):
        if points < (least := me.house.further_blow if earlier else 1):
            return f"attacks: blow {earlier + 1} has {points} points, and needs at least {least}"
    if sum(blows) > arm.points:
        return f"attacks: {sum(blows)} points is more than the skill of {arm.points}"
    if defence > defender.arm.points:
        return f"defence: {defence} points is more than the skill of {defender.arm.points}"
    return ""


def _outcomes(house: House, attacker: Attacker, defender: Defender) -> Mapping[str, Fraction]:
    one, other = opponents(Fighter, house, attacker, defender)
    part = Part(one, Declaration(first=attacker.choices.first))
    blows, defence = attacker.choices.attacks or [one.arm.points], defender.choices.defence
    if fault := _fault(part, blows, other, defence):
        raise IllegalChoiceError(fault)
    odds = Clash(part, _holding(other, part, defence), blows).damage().chances()
    return {str(damage): odds[damage] for damage in sorted(odds)}


def _wording(outcome: str) -> str:
    return "No damage" if outcome == "0" else f"{outcome} damage"


def _effort(house: House, attacker: Attacker) -> int:
    return 1 + len(attacker.choices.attacks or ()) ** 3 // 3


ODDS = Odds(Attacker, Defender, _outcomes, _wording, _effort)
