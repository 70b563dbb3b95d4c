"""The d20 roll behind every attack, Heal and save."""

from combat.rules import Dice, rolled
from combat.rules.systems.chimera.fighter import Fighter, Table
from combat.rules.systems.chimera.sheet import Ability

D20 = Dice(1, 20)
ROLLS = {"Attack": "Attack roll", "Heal": "Heal roll", "Knock-out save": "Knock-out save roll"}


def action_roll(
    table: Table,
    who: Fighter,
    ability: Ability,
    against: int = 0,
    *,
    patient: int = 0,
    face: int | None = None,
) -> int | None:
    """A d20 plus his skill, less his wounds: the boosts that it earns, or None if it fails.

    `patient` is what another's wounds add, and `face` a real die that was thrown beforehand.
    """
    target = table.sum("Target number", who, {ability.attribute: who.target_number(ability)})
    label, what = ability.label, ROLLS[ability.label]
    roll = rolled(what, who.id, D20, [face]) if face else table.roll(who, D20, what, against)
    wounds = -who.penalty if ability.hindered else 0
    total = table.sum(label, who, roll=roll, skill=ability.rank, wounds=wounds, patient=patient)
    return boosts_for(who, total - target)


def boosts_for(who: Fighter, over_target: int) -> int | None:
    return over_target // who.house.boost_margin if over_target >= 0 else None
