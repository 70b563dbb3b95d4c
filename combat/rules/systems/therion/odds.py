"""The exact odds of one Therion attack."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from combat.rules.core.fighter import Effect
from combat.rules.core.sheets import StrictModel
from combat.rules.odds.calculator import NoChoices, Odds, opponents
from combat.rules.odds.distributions import Distribution
from combat.rules.odds.exact import ExactTable
from combat.rules.prompts.questions import Chances
from combat.rules.systems.therion.fighter import Fight, Fighter, State, Table
from combat.rules.systems.therion.harm import blast, strike
from combat.rules.systems.therion.house_rules import House
from combat.rules.systems.therion.items import Spell, Weapon
from combat.rules.systems.therion.sheet import Sheet


class Side(StrictModel):
    sheet: Sheet = Sheet()
    state: State = State()
    choices: NoChoices = NoChoices()


def damage_distribution(
    fight: Fight, attacker: Fighter, defender: Fighter, means: Weapon | Spell
) -> Distribution:
    """Each amount of damage, and None for a miss."""

    def damage(table: Table) -> int | None:
        if isinstance(means, Spell):
            return blast(table, attacker, defender, means).damage
        blow = strike(table, attacker, defender, means)
        return blow.damage if blow else None

    return ExactTable(fight, {}).distribution(damage)


def damage_odds(
    fight: Fight, attacker: Fighter, defender: Fighter, means: Weapon | Spell
) -> dict[int | None, Fraction]:
    return damage_distribution(fight, attacker, defender, means).chances()


def can_hurt(attacker: Fighter, defender: Fighter) -> bool:
    """With any weapon or spell, once he has blessed himself and cursed his foe."""
    spells = attacker.sheet.spells.values()
    attacker = _under(attacker, [spell for spell in spells if spell.does == "bless"])
    defender = _under(defender, [spell for spell in spells if spell.does == "curse"])
    duel = Fight(attacker.house, {attacker.id: attacker, defender.id: defender})
    blasts = [spell for spell in spells if spell.does == "harm"]
    arsenal: list[Weapon | Spell] = [*attacker.sheet.weapons.values(), *blasts]
    return any(any(damage_odds(duel, attacker, defender, means)) for means in arsenal)


def _under(fighter: Fighter, spells: Sequence[Spell]) -> Fighter:
    cast = {effect.name for effect in fighter.effects}
    new = [Effect(s.name, s.figure, s.modifier) for s in spells if s.name not in cast]
    return replace(fighter, effects=(*fighter.effects, *new))


def blow_chances(
    fight: Fight, attacker: Fighter, defender: Fighter, means: Weapon | Spell, assumed: str = ""
) -> Chances:
    odds = damage_odds(fight, attacker, defender, means)

    def at_least(least: int) -> Fraction:
        return sum((p for d, p in odds.items() if d is not None and d >= least), Fraction())

    drop = at_least(defender.hit_points)
    return Chances(attacker.id, defender.id, at_least(0), at_least(1), drop, assumed)


def _outcomes(house: House, attacker: Side, defender: Side) -> Mapping[str, Fraction]:
    one, other = opponents(Fighter, house, attacker, defender)
    odds = damage_odds(Fight(house, {1: one, 2: other}), one, other, one.weapon)
    return {"miss" if damage is None else f"hit:{damage}": p for damage, p in odds.items()}


def _wording(outcome: str) -> str:
    return "Miss" if outcome == "miss" else f"Hit for {outcome.removeprefix('hit:')}"


ODDS = Odds(Side, Side, _outcomes, _wording)
