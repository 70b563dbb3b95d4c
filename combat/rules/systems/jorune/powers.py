"""Harm, healing, checks and hits that need no weapon: for powers, conditions and stunts."""

from operator import attrgetter

from combat.rules import Outcome
from combat.rules.systems.jorune.attack import LANDED, Attack
from combat.rules.systems.jorune.blow import dropped, protection_of, roll_location
from combat.rules.systems.jorune.charts import D10, DISABLING, SEVERITIES, Grade, eased, grade_of
from combat.rules.systems.jorune.choices import outcome_of
from combat.rules.systems.jorune.events import Heals, Wounded
from combat.rules.systems.jorune.fighter import Fighter, Table
from combat.rules.systems.jorune.round_state import Declaration, RoundState, throw
from combat.rules.systems.jorune.sheet import UNTRAINED
from combat.rules.systems.jorune.state import Wound

DAMAGE_OF = dict(zip(SEVERITIES, (3, 7, 10, 13, 16), strict=True))
"""The top of each grade, from which armour is taken."""
PASSES = 11
EACH_STEP = 2
"""What each step of difficulty takes off a check."""


def harm(
    table: Table, victim: Fighter, amount: int, meets: str, cause: str, by: int = 0
) -> Outcome:
    location, severity = any_location(table, victim), SEVERITIES[amount - 1]
    grade: Grade = severity
    if meets == "armour":
        protection = protection_of(table, victim, location)
        dealt = DAMAGE_OF[severity]
        grade = grade_of(table.sum("Damage taken", victim, dealt=dealt, Armour=-protection))
    if by and table.fight.brawl and grade == "death":
        grade = "critical"
    return outcome_of(inflict(table, victim, location, grade, cause, by))


def any_location(table: Table, victim: Fighter) -> str:
    chart = RoundState(victim, Declaration(stance="face_on")).chart(attacker=-1)
    if len(chart.locations) == 1:
        return chart.locations[0]
    return roll_location(table, victim, chart, on_himself=True)


def inflict(
    table: Table, victim: Fighter, location: str, grade: Grade, cause: str, by: int = 0
) -> Wounded:
    drops = dropped(victim, location, grade)
    return table.tell(Wounded(victim.id, location, grade, cause, drops, by))


def heal(table: Table, patient: Fighter, amount: int, cause: str, by: int = 0) -> None:
    """Each grade of healing eases whichever wound is then the worst."""
    wounds = list(patient.state.wounds)
    left = dict(enumerate(wounds))
    for _ in range(amount):
        if not left:
            break
        worst = max(left, key=lambda place: SEVERITIES.index(left[place].severity))
        to = eased(left[worst].severity, 1)
        if to == "none":
            del left[worst]
        else:
            left[worst] = Wound(left[worst].location, to)
    stands = patient.down and not any(wound.severity in DISABLING for wound in left.values())
    changed = [place for place, wound in enumerate(wounds) if left.get(place) != wound]
    for place in changed:
        now: Grade = left[place].severity if place in left else "none"
        rises = stands and place == changed[-1]
        table.tell(Heals(patient.id, wounds[place], now, cause, rises, by))


def check(table: Table, fighter: Fighter, test: str, difficulty: int = 0, against: int = 0) -> bool:
    sheet = fighter.sheet
    nerve = (
        sheet.creature.attack if sheet.creature else max(sheet.skills.values(), default=UNTRAINED)
    )
    score = {"Strength": sheet.strength, "Agility": sheet.agility}.get(test, nerve)
    terms = {
        "roll": table.roll(fighter, D10, "Check roll", against),
        "half the score": score // 2,
        "wounds": -fighter.hurt,
        "difficulty": -EACH_STEP * difficulty,
    }
    return table.sum("Check", fighter, terms) >= PASSES


def hits(table: Table, attacker: Fighter, defender: Fighter, paces: int) -> bool:
    """With his best ATT, at any reach, against one who does nothing special."""
    arsenal = attacker.arsenal
    best = max(arsenal.profiles.values(), key=attrgetter("attack"), default=arsenal.held)
    mine = RoundState(attacker, Declaration("attack", weapon=best.name))
    attack = Attack(mine, RoundState(defender, Declaration()), None)
    attack.paces = paces
    attack.take_ground(table.fight)
    roll, confirming = throw(table, attacker)
    foes_roll = table.roll(defender, D10, "Combat roll", attacker.id)
    return attack.contest(table, roll, confirming, foes_roll) in LANDED
