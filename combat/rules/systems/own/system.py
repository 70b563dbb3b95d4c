"""Your own game, as the kernel sees it."""

from typing import Any, Literal

from combat.rules import Outcome, TurnSystem, stock_conditions, throw, written_dice
from combat.rules.systems.own import rolls, turn
from combat.rules.systems.own.events import Healed, HitDiceRolled
from combat.rules.systems.own.fighter import MOST, Fighter, State, Table
from combat.rules.systems.own.house_rules import FURTHER, PRESETS, House
from combat.rules.systems.own.reference import REFERENCE
from combat.rules.systems.own.samples import SAMPLES, STUDIES
from combat.rules.systems.own.sheet import CATALOGUE, Power, Sheet, Weapon, sheet_notes


class OwnGame(TurnSystem[Fighter, House]):
    key, name, credit = "own", "Your own game", "You"
    blurb = "Set it up with no code: d20, percentile, 2d6, dice pools, or a mix of your own."
    homemade = True

    fighter, sheet, state = Fighter, Sheet, State
    house_rules, presets = House, PRESETS
    items, catalogue = {"weapon": Weapon, "power": Power}, CATALOGUE
    samples, studies, reference = SAMPLES, STUDIES, REFERENCE
    attack, question, sealed_question = turn.Blow, turn.TakeTurn, turn.Declare
    modifiable = ("Attack", "Defence", "Advantage", "Foes’ advantage", "Damage", "Armour", "Check")
    conditions = stock_conditions(
        attack=("Advantage", -1),
        defence=("Foes’ advantage", 1),
        strength=FURTHER[0],
        agility=FURTHER[1],
        nerve=FURTHER[2],
        burn=2,
        mend=2,
    )

    def is_simultaneous(self, house: House) -> bool:
        return house.order == "simultaneous"

    def checks(self, house: House) -> list[str]:
        return [*house.checks]

    def field_notes(self, house: House, declared: type) -> dict[str, dict[str, Any]]:
        if declared is Power:
            return {"check": {"examples": self.checks(house)}}
        return sheet_notes(house) if declared is Sheet else {}

    def harm(
        self, table: Table, victim: Fighter, amount: int, meets: str, cause: str, by: int = 0
    ) -> Outcome:
        amount = amount if meets == "nothing" else rolls.through_armour(table, victim, amount)
        return rolls.hurt(table, victim, amount, cause, by)

    def heal(self, table: Table, patient: Fighter, amount: int, cause: str, by: int = 0) -> None:
        if patient.state.lost:
            table.tell(Healed(patient.id, min(amount, patient.state.lost, patient.full), cause, by))

    def check(
        self, table: Table, fighter: Fighter, test: str, difficulty: int = 0, against: int = 0
    ) -> bool:
        return rolls.check(table, fighter, test, difficulty)

    def hits(self, table: Table, attacker: Fighter, defender: Fighter, paces: int) -> bool:
        return table.as_one(rolls.to_hit, attacker, defender, None, paces) in ("hit", "critical")

    def initiative(self, table: Table, fighter: Fighter) -> int | None:
        house = fighter.house
        if house.order == "figure":
            return None
        roll = throw(table, fighter, written_dice(house.initiative_dice), "Initiative roll")
        figure = 0 if house.order == "sides" else fighter.sheet.initiative
        return table.sum("Initiative", fighter, {"roll": roll, house.initiative_name: figure})

    def rolls_each_round(self, house: House) -> Literal["", "fighters", "sides"]:
        return "sides" if house.order == "sides" else "fighters" if house.order == "each" else ""

    def begin_round(self, table: Table) -> None:
        if table.fight.house.rolled_health:
            fresh = (f for f in table.fight.active() if not (f.state.rolled or f.state.lost))
            if copies := [f for f in fresh if f.sheet.hit_dice and not f.character]:
                table.together(_roll_health, copies)

    def rank(self, fighter: Fighter) -> tuple[int, ...]:
        order, figure = fighter.house.order, fighter.sheet.initiative
        rolled = 0 if order == "figure" else fighter.initiative
        return rolled, -fighter.side if order == "sides" else figure


def _roll_health(table: Table, fighter: Fighter) -> None:
    dice = written_dice(fighter.sheet.hit_dice)
    roll = throw(table, fighter, dice, "Hit dice")
    total = table.sum("Hit points", fighter, dice=roll, added=dice.constant)
    table.tell(HitDiceRolled(fighter.id, max(1, min(int(total), MOST))))
