"""The d20 roll behind every attack, Heal and save."""

from combat.rules.core.dice import D20
from combat.rules.core.workings import rolled
from combat.rules.systems.chimera.fighter import Fighter, Table
from combat.rules.systems.chimera.sheet import Ability

ROLLS = {"Attack": "Attack roll", "Heal": "Heal roll", "Knock-out save": "Knock-out save roll"}


def boosts_of(
    table: Table,
    who: Fighter,
    ability: Ability,
    penalty: int,
    against: int = 0,
    patient: int = 0,
    face: int | None = None,
) -> int | None:
    """The boosts that his roll earns, or None if it fails.

    `patient` is what another's wounds add, and `face` a real die that was thrown beforehand.
    """
    target = table.sum("Target number", who, {ability.attribute: who.target_number(ability)})
    margin = who.house.boost_margin
    thrown = rolled(ROLLS[ability.label], who.id, D20, [face]) if face else 0
    return table.subrule(_boosts, who, ability, penalty, patient, target, margin, against, thrown)


def _boosts(
    table: Table,
    who: Fighter,
    ability: Ability,
    penalty: int,
    patient: int,
    target: int,
    margin: int,
    against: int,
    thrown: int,
) -> int | None:
    label = ability.label
    roll = thrown or table.roll(who, D20, ROLLS[label], against)
    total = table.sum(label, who, roll=roll, skill=ability.rank, wounds=-penalty, patient=patient)
    return (total - target) // margin if total >= target else None
