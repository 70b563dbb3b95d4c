"""The exact odds of one Chimera attack."""

from collections.abc import Mapping
from fractions import Fraction

from combat.rules.core.sheets import StrictModel
from combat.rules.odds.calculator import IllegalChoiceError, NoChoices, Odds, opponents
from combat.rules.odds.distributions import Distribution, certain, totals
from combat.rules.odds.exact import ExactTable
from combat.rules.prompts.questions import Chances
from combat.rules.systems.chimera.fighter import Fight, Fighter, State
from combat.rules.systems.chimera.harm import (
    damage_dice,
    damage_of,
    knocks_out,
    resistance_of,
    roll_attack,
    severity_of,
)
from combat.rules.systems.chimera.house_rules import House
from combat.rules.systems.chimera.items import Weapon
from combat.rules.systems.chimera.sheet import Sheet

_MISS = certain(None)


class Side(StrictModel):
    sheet: Sheet = Sheet()
    state: State = State()
    choices: NoChoices = NoChoices()


def severities(fight: Fight, attacker: Fighter, defender: Fighter, weapon: Weapon) -> Distribution:
    """None is a miss. It takes the steps of `strike` one by one, to follow like results as one."""
    table: ExactTable[Fighter, House] = ExactTable(fight, {})
    resistance = resistance_of(table, defender)

    def damage_rolls(boosts: int | None) -> Distribution:
        return _MISS if boosts is None else totals(damage_dice(weapon.die, boosts))

    def severity(roll: int | None) -> int | None:
        return None if roll is None else severity_of(damage_of(table, attacker, roll), resistance)

    attacks = table.distribution(roll_attack, attacker, defender, weapon)
    return attacks.then(damage_rolls).mapped(severity)


def blow_odds(
    fight: Fight, attacker: Fighter, defender: Fighter, weapon: Weapon
) -> dict[str, Fraction]:
    def outcome(severity: int | None) -> str:
        if not severity:
            return "miss" if severity is None else "no_wound"
        return "knocked_out" if knocks_out(defender, severity) else f"wound:{severity}"

    return severities(fight, attacker, defender, weapon).mapped(outcome).chances()


def blow_chances(
    fight: Fight, attacker: Fighter, defender: Fighter, weapon: Weapon, assumed: str = ""
) -> Chances:
    odds, never = blow_odds(fight, attacker, defender, weapon), Fraction()
    hit = 1 - odds.get("miss", never)
    wound = hit - odds.get("no_wound", never)
    return Chances(attacker.id, defender.id, hit, wound, odds.get("knocked_out", never), assumed)


def _outcomes(house: House, attacker: Side, defender: Side) -> Mapping[str, Fraction]:
    one, other = opponents(Fighter, house, attacker, defender)
    if one.down or other.down:
        message = "condition: nobody who is knocked out can attack or be attacked"
        raise IllegalChoiceError(message)
    return blow_odds(Fight(house, {1: one, 2: other}), one, other, one.weapon)


def _wording(outcome: str) -> str:
    words = {"miss": "Miss", "no_wound": "Hit, but no wound", "knocked_out": "Knocked out"}
    return words.get(outcome) or f"Wound of severity {outcome.removeprefix('wound:')}"


def effort_of(house: House, sheet: Sheet) -> int:
    """It grows with the most that the damage dice could come to."""
    dice = 1 + (20 + max(sheet.skills.fight, sheet.skills.shoot)) // house.boost_margin
    return 1 + (dice * max(weapon.die for weapon in sheet.weapons.values())) ** 2 // 4000


ODDS = Odds(Side, Side, _outcomes, _wording, lambda house, side: effort_of(house, side.sheet))
