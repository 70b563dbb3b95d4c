"""Streamlined hit locations, as the kernel sees it."""

from collections.abc import Sequence

from combat.rules import Slot, TurnSystem
from combat.rules.systems.stance import deeds, items
from combat.rules.systems.stance.attack import Blow
from combat.rules.systems.stance.fighter import Fighter, State
from combat.rules.systems.stance.house_rules import House
from combat.rules.systems.stance.items import CATALOGUE
from combat.rules.systems.stance.placing import DAMAGE_TIER, TIER_TAKEN, Aim, Defend
from combat.rules.systems.stance.pool import DICE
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
        "Strong shields": {"small_pool": "keep_lowest"},
        "Stance is everything": {"stance_advantage": True},
    }
    items = {"weapon": items.Weapon, "armour": items.Armour, "shield": items.Shield}
    catalogue = CATALOGUE
    samples = SAMPLES
    deeds = (deeds.Wound, deeds.Heal, deeds.Judge, deeds.Rest)
    standing_orders = (Defend, Aim)
    modifiable = (DICE, DAMAGE_TIER, TIER_TAKEN)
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

    def rank(self, fighter: Fighter) -> tuple[int, ...]:
        return (fighter.stance,)

    def defences(self, fighter: Fighter) -> tuple[int, ...]:
        """His barest and his best armour, and all that takes dice or tiers from an attacker."""
        condition, armour = fighter.condition, fighter.sheet.body.armour
        return (
            min(armour.values()),
            max(armour[key] for key in condition.guards()),
            -fighter.modifier(TIER_TAKEN),
            fighter.shielded,
            not fighter.state.hampered,
            fighter.stance if fighter.house.stance_advantage else not condition.injured,
        )
