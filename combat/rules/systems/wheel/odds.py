"""The exact odds of one fighter's blows at another."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Annotated

from pydantic import Field

from combat.rules.core.dice import Dice
from combat.rules.core.fighter import modifier
from combat.rules.core.sheets import StrictModel
from combat.rules.odds.calculator import IllegalChoiceError, Odds, opponents
from combat.rules.odds.exact import ExactTable
from combat.rules.systems.wheel.blows import FIVE_DICE, attack_total, blow_damage, defence_total
from combat.rules.systems.wheel.fighter import Fight, Fighter, State
from combat.rules.systems.wheel.house_rules import House
from combat.rules.systems.wheel.parts import MOST_BLOWS, Declaration, Part
from combat.rules.systems.wheel.sheet import Sheet
from combat.rules.systems.wheel.volleys import Volley


class Attacks(StrictModel):
    attacks: Annotated[list[int], Field(min_length=1, max_length=MOST_BLOWS)] | None = Field(
        default=None,
        title="Points of each blow",
        description="Leave empty for one blow with the whole skill.",
    )
    first: bool = Field(default=False, title="Acts first")


class Defence(StrictModel):
    defence: Annotated[int, Field(ge=0, le=999)] = Field(default=0, title="Points of defence")


class Side(StrictModel):
    sheet: Sheet = Sheet()
    state: State = State()


class Attacker(Side):
    choices: Attacks = Attacks()


class Defender(Side):
    choices: Defence = Defence()


def _holding(fighter: Fighter, attacker: Part, defence: int) -> Part:
    part = Part(fighter, Declaration())
    part.points = {attacker.key: defence}
    return part


def can_harm(attacker: Fighter, defender: Fighter) -> bool:
    """With all his points and the best of dice, against no points and the worst."""
    table = _Lucky(attacker)
    for arm in attacker.arms.values():
        if arm.points:
            part = Part(attacker, Declaration(weapon=arm.name))
            attack = attack_total(table, part, arm.points, defender.id)
            defence = defence_total(table, _holding(defender, part, 0), part)
            if blow_damage(table, part, defender, attack, defence):
                return True
    return False


def least_defences(fighter: Fighter) -> tuple[int, ...]:
    """His lowest defence totals in melee and against missiles, and his armour."""
    armour = fighter.armour + modifier(fighter.effects, "Armour")
    if fighter.defenceless:
        return 0, 0, armour
    least = FIVE_DICE.number + modifier(fighter.effects, "Defence")
    return least + fighter.arm.defence, least, armour


class _Lucky(ExactTable[Fighter, House]):
    """One fighter throws the highest that he can, and all others the lowest."""

    def __init__(self, fighter: Fighter) -> None:
        super().__init__(Fight(fighter.house, {}), {})
        self._fighter = fighter

    def roll(self, who: Fighter, dice: Dice, what: str, against: int = 0) -> int:
        return dice.number * dice.sides if who is self._fighter else dice.number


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
    if defence and defender.arm.range and not arm.range:
        return f"defence: {defender.arm.name} is a missile weapon, and does not parry"
    if defence > defender.arm.points:
        return f"defence: {defence} points is more than the skill of {defender.arm.points}"
    return ""


def _outcomes(house: House, attacker: Attacker, defender: Defender) -> Mapping[str, Fraction]:
    one, other = opponents(Fighter, house, attacker, defender)
    part = Part(one, Declaration(first=attacker.choices.first))
    blows, defence = attacker.choices.attacks or [one.arm.points], defender.choices.defence
    if fault := _fault(part, blows, other, defence):
        raise IllegalChoiceError(fault)
    odds = Volley.of(part, _holding(other, part, defence), blows).damage().chances()
    return {str(damage): odds[damage] for damage in sorted(odds)}


def _wording(outcome: str) -> str:
    return "No damage" if outcome == "0" else f"{outcome} damage"


def _effort(house: House, attacker: Attacker) -> int:
    return 1 + len(attacker.choices.attacks or ()) ** 3 // 3


ODDS = Odds(Attacker, Defender, _outcomes, _wording, _effort)
