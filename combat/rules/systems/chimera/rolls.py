"""The d20 roll behind every attack, Heal and save."""

from collections.abc import Mapping

from combat.rules import Dice, rolled
from combat.rules.systems.chimera.fighter import Fight, Fighter, Table
from combat.rules.systems.chimera.sheet import Ability

D20 = Dice(1, 20)
CHECK, HARDER = "Check", 2

AGAINST = "Attacks against"
POSITION = 4
"""What cover, being beset and an unforeseen attack are each worth."""
COVER, BESET = "foe in cover", "shooting while beset"
FROM_BEHIND, FROM_HIDING = "from behind", "out of hiding"


def action_roll(
    table: Table,
    who: Fighter,
    ability: Ability,
    against: int = 0,
    terms: Mapping[str, int] | None = None,
    *,
    face: int | None = None,
) -> int | None:
    """A d20 plus his skill, less his wounds: the boosts that it earns, or None if it fails.

    `terms` are whatever else counts, and `face` is a real die that was thrown beforehand.
    """
    target = table.sum("Target number", who, {ability.attribute: who.target_number(ability)})
    label, what = ability.label, f"{ability.label} roll"
    roll = rolled(what, who.id, D20, [face]) if face else table.roll(who, D20, what, against)
    wounds = -who.penalty if ability.hindered else 0
    own = {"roll": roll, "skill": ability.rank, "wounds": wounds}
    total = table.sum(label, who, {**own, **terms} if terms else own)
    return boosts_for(who, total - target)


def check(table: Table, who: Fighter, attribute: str, difficulty: int, against: int) -> bool:
    ability, terms = who.sheet.ability(CHECK, 0, attribute), {"difficulty": -HARDER * difficulty}
    return action_roll(table, who, ability, against, terms) is not None


def attack_roll(
    table: Table, attacker: Fighter, defender: Fighter, ability: Ability, paces: int
) -> int | None:
    fight = table.fight
    terms = position_terms(fight, attacker, defender, paces) if fight.field else {}
    if defender.effects and defender.modifier(AGAINST):
        terms[AGAINST] = table.sum(AGAINST, defender)
    return action_roll(table, attacker, ability, defender.id, terms)


def position_terms(
    fight: Fight, attacker: Fighter, defender: Fighter, paces: int
) -> dict[str, int]:
    relation, terms = fight.relation(attacker, defender, paces), {}
    if relation.unforeseen:
        terms[FROM_BEHIND if relation.from_behind else FROM_HIDING] = POSITION
    if relation.in_cover:
        terms[COVER] = -POSITION
    if relation.beset:
        terms[BESET] = -POSITION
    return terms


def boosts_for(who: Fighter, over_target: int) -> int | None:
    return over_target // who.house.boost_margin if over_target >= 0 else None
