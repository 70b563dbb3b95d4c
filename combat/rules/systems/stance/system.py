"""Streamlined hit locations, as the kernel sees it."""

from collections.abc import Sequence

from combat.rules import Condition, Outcome, Slot, TurnSystem, stock_conditions
from combat.rules.systems.stance import checks, deeds, harm, items
from combat.rules.systems.stance.attack import Blow
from combat.rules.systems.stance.fighter import Fighter, State, Table
from combat.rules.systems.stance.house_rules import House
from combat.rules.systems.stance.items import CATALOGUE
from combat.rules.systems.stance.placing import DAMAGE_TIER, TIER_TAKEN, Aim, Defend
from combat.rules.systems.stance.pool import AGAINST, DICE
from combat.rules.systems.stance.reference import REFERENCE
from combat.rules.systems.stance.samples import SAMPLES
from combat.rules.systems.stance.sheet import Sheet
from combat.rules.systems.stance.studies import STUDIES
from combat.rules.systems.stance.turn import TakeTurn


class Stance(TurnSystem[Fighter, House]):
    key = "stance"
    name = "Streamlined hit locations"
    credit = "Zak H., Bommyknocker Press"
    blurb = "Turns by Stance. No attack misses, and the defender directs the blow."

    fighter = Fighter
    sheet = Sheet
    state = State
    house_rules = House
    presets = {
        "Standard": {},
        # Unless Stance can win a die back, a duel of two shields never ends.
        "Strong shields": {"small_pool": "keep_lower", "stance_advantage": True},
        "Stance is everything": {"stance_advantage": True},
    }
    items = {
        "weapon": items.Weapon,
        "armour": items.Armour,
        "shield": items.Shield,
        "power": items.Power,
    }
    catalogue = CATALOGUE
    samples = SAMPLES
    deeds = (deeds.Wound, deeds.Heal, deeds.Judge, deeds.Rest)
    standing_orders = (Defend, Aim)
    modifiable = (DICE, DAMAGE_TIER, TIER_TAKEN, AGAINST, checks.CHECK)
    conditions = stock_conditions(
        # Not a die fewer: by the usual ruling, one die rolls higher than the lower of two.
        attack=(DAMAGE_TIER, -1),
        defence=(AGAINST, 1),
        strength="Toughness",
        agility="Footwork",
        nerve="Nerve",
        burn=1,
        mend=1,
        own=[Condition(name="Hampered", sets="hampered")],
    )
    reference = REFERENCE
    attack = Blow
    question = TakeTurn
    studies = STUDIES

    def slots(self, sheet: Sheet) -> Sequence[Slot]:
        return [
            Slot("weapon", "Weapon", "weapon"),
            Slot("shield", "Shield", "shield"),
            *(Slot(f"armour.{key}", name, "armour") for key, name in sheet.body.names.items()),
        ]

    def harm(
        self, table: Table, victim: Fighter, amount: int, meets: str, cause: str, by: int = 0
    ) -> Outcome:
        location, armour = harm.roll_location(table, victim), meets == "armour"
        return harm.harm(table, victim, location, amount, cause, by, armour=armour).outcome()

    def heal(self, table: Table, patient: Fighter, amount: int, cause: str, by: int = 0) -> None:
        harm.heal(table, patient, amount, cause, by)

    def check(
        self, table: Table, fighter: Fighter, test: str, difficulty: int = 0, against: int = 0
    ) -> bool:
        return checks.check(table, fighter, test, difficulty, against)

    def hits(self, table: Table, attacker: Fighter, defender: Fighter, paces: int) -> bool:
        return checks.hits(table, attacker, defender, paces)

    def rank(self, fighter: Fighter) -> tuple[int, ...]:
        return (fighter.stance,)

    def defences(self, fighter: Fighter) -> tuple[int, ...]:
        """His barest and his best armour, and all that takes dice or tiers from an attacker."""
        body_state, armour = fighter.body_state, fighter.sheet.body.armour
        return (
            min(armour[key] for key in body_state.remaining()),
            max(armour[key] for key in body_state.guards()),
            -fighter.modifier(TIER_TAKEN),
            -fighter.modifier(AGAINST),
            fighter.shielded,
            not fighter.state.hampered,
            fighter.stance if fighter.house.stance_advantage else not body_state.injured,
        )
