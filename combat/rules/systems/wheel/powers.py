"""Harm, healing, checks and hits that need no weapon: for powers, conditions and stunts."""

from dataclasses import replace

from combat.rules import Outcome
from combat.rules.systems.wheel.attack import FIVE_DICE, Attack
from combat.rules.systems.wheel.blows import FIRST_BLOW, Blow, armour_of, margin_of
from combat.rules.systems.wheel.events import Damaged, Falls, Healed, force_of
from combat.rules.systems.wheel.fighter import Fighter, Table

PASSES = 22
EACH_STEP = 3
"""What each step of difficulty takes off a check."""


def harm(
    table: Table, victim: Fighter, amount: int, meets: str, cause: str, by: int = 0
) -> Outcome:
    if meets == "armour":
        armour = armour_of(table, victim)
        amount = max(0, table.sum("Damage taken", victim, dealt=amount, Armour=-armour))
    health = victim.health
    damage = table.tell(Damaged(victim.id, amount, cause, by, force_of(victim, amount))).damage
    if falls := 0 < health <= damage:
        table.tell(Falls(victim.id))
    return Outcome(str(damage), hit=True, wound=damage > 0, drop=falls)


def heal(table: Table, patient: Fighter, amount: int, cause: str, by: int = 0) -> None:
    if amount := min(amount, patient.full_health - patient.health):
        table.tell(Healed(patient.id, amount, patient.down, cause, by))


def check(table: Table, fighter: Fighter, test: str, difficulty: int = 0, against: int = 0) -> bool:
    skills = fighter.sheet.by_skill(fighter.sheet.skills)
    skill = skills.get(test.casefold(), max(skills.values(), default=0))
    terms = {
        "roll": table.roll(fighter, FIVE_DICE, "Check roll", against),
        "a fifth of the skill": skill // 5,
        "difficulty": -EACH_STEP * difficulty,
    }
    return table.sum("Check", fighter, terms) >= PASSES


def hits(table: Table, attacker: Fighter, defender: Fighter, paces: int) -> bool:
    """Each gives half his points: the attacker of his best skill, with no weapon to help."""
    points = max(attacker.sheet.skills.values(), default=0)
    arm = replace(attacker.arm, points=points, attack=0, range=paces or None, melee=not paces)
    attack = Attack(attacker, defender, arm, defender.arm).take_ground(table.fight)
    attack.defence = defender.arm.points // 2 if attack.can_be_met else 0
    total = attack.roll_attack(table, Blow("", defender.id, 1, FIRST_BLOW, points // 2))
    return margin_of(table, defender, total, attack.roll_defence(table)) > 0
