"""Chimera, as the kernel sees it."""

from operator import attrgetter

from combat.rules import Deed, Outcome, TurnSystem, stock_conditions
from combat.rules.systems.chimera import deeds, harm, healing, items, rolls
from combat.rules.systems.chimera.aftermath import settle_the_fallen
from combat.rules.systems.chimera.attack import Blow
from combat.rules.systems.chimera.fighter import CONDITIONS, Fight, Fighter, State, Table
from combat.rules.systems.chimera.house_rules import House
from combat.rules.systems.chimera.items import CATALOGUE
from combat.rules.systems.chimera.reference import REFERENCE
from combat.rules.systems.chimera.rolls import AGAINST, D20
from combat.rules.systems.chimera.samples import SAMPLES
from combat.rules.systems.chimera.sheet import Sheet
from combat.rules.systems.chimera.studies import STUDIES
from combat.rules.systems.chimera.turn import TakeTurn

_FELLED = attrgetter("felled")
_STANDARD = {"severity_stops": True}


class Chimera(TurnSystem[Fighter, House]):
    key = "chimera"
    name = "Chimera 2.0"
    credit = "Erin Smale"
    blurb = "Turns and no hit points: every wound makes the next one worse."

    fighter = Fighter
    sheet = Sheet
    state = State
    house_rules = House
    presets = {
        "Standard": _STANDARD,
        "As in the author’s example": {**_STANDARD, "knock_out": "reaches"},
        "The earlier draft": {**_STANDARD, "target_numbers": [12, 16, 20]},
    }
    items = {
        "weapon": items.Weapon,
        "armour": items.Armour,
        "shield": items.Shield,
        "power": items.Power,
    }
    catalogue = CATALOGUE
    samples = SAMPLES
    deeds = (
        deeds.Wound,
        deeds.Mishap,
        deeds.Heal,
        deeds.Cure,
        deeds.NextDay,
        deeds.Rest,
        deeds.RestWound,
    )
    modifiable = (
        "Attack",
        "Damage",
        "Damage resistance",
        "Knock-out save",
        "Heal",
        "Movement",
        AGAINST,
        rolls.CHECK,
    )
    conditions = stock_conditions(
        attack=("Attack", -2),
        defence=(AGAINST, 2),
        strength="STR",
        agility="DEX",
        nerve="WIL",
        burn=1,
        mend=1,
    )
    reference = REFERENCE
    attack = Blow
    question = TakeTurn
    studies = STUDIES

    def initiative(self, table: Table, fighter: Fighter) -> int:
        return table.roll(fighter, D20, "Initiative roll")

    def harm(
        self, table: Table, victim: Fighter, amount: int, meets: str, cause: str, by: int = 0
    ) -> Outcome:
        return harm.harm(table, victim, amount, meets, cause, by).outcome()

    def heal(self, table: Table, patient: Fighter, amount: int, cause: str, by: int = 0) -> None:
        healing.heal(table, patient, amount, cause, by)

    def check(
        self, table: Table, fighter: Fighter, test: str, difficulty: int = 0, against: int = 0
    ) -> bool:
        return rolls.check(table, fighter, test, difficulty, against)

    def hits(self, table: Table, attacker: Fighter, defender: Fighter, paces: int) -> bool:
        ability = attacker.sheet.attacking(paces)
        return rolls.attack_roll(table, attacker, defender, ability, paces) is not None

    def exchange(self, table: Table) -> None:
        # Saves are rolled here, so that the victim rolls his own whoever dealt the wound.
        if table.fight.those(_FELLED):
            for fighter in filter(_FELLED, tuple(table.fight.fighters.values())):
                harm.roll_save(table, fighter)
            if table.fight.in_lull:
                return
        if table.fight.decided:
            settle_the_fallen(table, self.lingering(table.fight))
        else:
            super().exchange(table)

    def unsettled(self, fighter: Fighter) -> str:
        condition = fighter.state.condition
        pending = condition in ("felled", "stunned", "dying", "doomed")
        return CONDITIONS[condition][0] if pending else ""

    def cut_short(self) -> Deed:
        return deeds.Settle()

    def plays_on(self, fight: Fight) -> bool:
        return bool(fight.those(_FELLED))

    def defences(self, fighter: Fighter) -> tuple[int, ...]:
        return (
            fighter.total("Damage resistance", **fighter.resistance_terms),
            -fighter.modifier(AGAINST),
        )
